from django.core.files.uploadedfile import SimpleUploadedFile

from terminology import coindexing
from terminology.models import BlockedTerm, LocalTerm


def test_the_api_imports_and_rolls_back_coindexing(sign_in, work):
    admin = sign_in("admin")
    file = SimpleUploadedFile("h.tsv", b"record\tconcepts\n1\tA|B\n")
    assert admin.post("/api/v1/releases/", {"kind": "coindexing", "files": file}).status_code == 202
    work()
    (release,) = admin.get("/api/v1/releases/").json()["results"]
    assert (release["state"], release["records"], coindexing.current().records) == ("live", 1, 1)

    roll_back = f"/api/v1/releases/{release['id']}/roll-back/"
    assert admin.post(roll_back).status_code == 202
    work()
    assert coindexing.current().records == 0
    assert admin.post(roll_back).status_code == 400


def test_the_api_keeps_synonyms_and_blocks(imported, sign_in):
    admin = sign_in("admin")
    for url, model, entry in [
        ("/api/v1/local-terms/", LocalTerm, {"concept": "D004487"}),
        ("/api/v1/blocked-terms/", BlockedTerm, {}),
    ]:
        created = admin.post(url, entry | {"lang": "de", "text": "Wasser"}, "application/json")
        assert (created.status_code, created.json()["user"]) == (201, "admin")
        assert admin.get(url).json()["results"] == [created.json()]
        assert admin.delete(f"{url}{created.json()['id']}/").status_code == 204
        assert not model.objects.exists()
