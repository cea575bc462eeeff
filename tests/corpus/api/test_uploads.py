from django.core.files.uploadedfile import SimpleUploadedFile

from jobs.models import Job
from tests.browsing import visit

# No detector can tell this € of ISO 8859-15 from the ¤ of Windows-1252.
TITLE = "Gebühren von 10 € für Ärzte"
LATIN9_TABLE = f"id;Titel\n1;{TITLE}\n".encode("iso8859-15")
API = "/api/v1/corpora/"
TABLE = b"Kennung;Thema\n1;Die <b>Gicht</b>\n2;\n3;The liver\n"


def upload(data=TABLE, **fields):
    return {"name": "ward", "files": SimpleUploadedFile("a.csv", data), **fields}


def stored_files(home):
    return list(home.glob("uploads/*/*"))


def test_the_api_reports_and_takes_encodings(importer):
    def post(**fields):
        given = {"name": "w", "files": SimpleUploadedFile("a.csv", LATIN9_TABLE), **fields}
        return importer.client.post("/api/v1/corpora/", given)

    assert post(preview=True).json()["encodings"] == {"a.csv": "cp1252"}
    assert post(encodings="klingon").status_code == 400
    assert post(encodings="a.csv=iso8859-15").status_code == 202
    importer.run(visit(importer.client, "/corpora/"))
    assert importer.texts() == {"1": [["de", TITLE, ""]]}


def test_the_api_previews_without_storing(admin, home):
    found = admin.post(API, upload(preview=True, columns=["text=thema"])).json()
    assert (found["records"], found["documents"], found["skipped"]) == (3, 2, 1)
    assert (found["formats"], found["languages"]) == ({"CSV": 1}, {"de": 1, "en": 1})
    assert found["columns"] == {"id": "Kennung", "text": "Thema"}
    assert (Job.objects.count(), stored_files(home)) == (0, [])
    assert "FIELD=HEADER" in admin.post(API, upload(columns=["txt=Thema"])).json()["detail"]
