from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from terminology import coindexing
from terminology.models import BlockedTerm, LocalTerm
from terminology.services import local_terms
from terminology.services.concepts import describe
from tests.terminology.files import write


def test_concepts_are_looked_up_by_id_name_or_local_term(imported):
    def found(**query):
        return [c["id"] for c in Client().get("/api/v1/concepts/", query).json()["results"]]

    local_terms.add_term(None, "D005665", "de", "Wassertablette")
    assert found(q="d006333") == found(q="herzins") == ["D006333"]
    assert found(q="heart") == ["D006333", "D006331"]
    assert found(q="wassertab") == ["D005665"]
    assert found(q='"%') == []
    assert len(found()) == 4


def test_a_concept_comes_with_provenance_and_neighbours(imported, cli, tmp_path):
    cli("import_coindexing", write(tmp_path, "h.tsv", "record\tconcepts\n1\tD006333|D005665|X\n"))
    local_terms.add_term(None, "D006333", "de", "HI", origin="mined")
    local_terms.block_term(None, "de", "herzinsuffizienz")
    concept = Client().get("/api/v1/concepts/D006333/?lang=de").json()
    assert (concept["name"], concept["category"]) == ("Herzinsuffizienz", "disorder")
    assert concept["tree_numbers"] == ["C14.280.434"]
    assert concept["parents"][0]["tree_numbers"] == ["C14.280"]
    assert concept["definition"] == {"lang": "en", "text": "The heart pumps too little."}
    assert [(t["text"], t["origin"], t["file"], t["blocked"]) for t in concept["terms"][-2:]] == [
        ("Herzinsuffizienz", "imported", "german.tsv", True),
        ("HI", "mined", "", False),
    ]
    assert [other["name"] for other in concept["parents"]] == ["Heart Diseases"]
    assert [other["name"] for other in concept["related"]] == ["Ödem"]
    assert [(p["concept"]["id"], p["records"]) for p in concept["coindexed"]] == [("D005665", 1)]
    assert Client().get("/api/v1/concepts/D000000/").status_code == 404


def test_the_card_shows_both_names_and_keeps_terms_as_text(imported):
    local_terms.add_term(None, "D006333", "en", "<b>weak</b> heart")
    card = render_to_string("terminology/concept_card.html", {"concept": describe("D006333", "en")})
    for part in "cat-disorder", "Herzinsuffizienz", "Heart Diseases":
        assert part in card
    assert "/?q=concept%3AD006333%5BHeart%20Failure%5D" in card
    assert "&lt;b&gt;weak" in card
    assert card.count("Cardiac Failure") == 1
    assert "Failure, Heart" not in card


def test_only_admins_see_or_change_the_terminology(sign_in):
    pages = ["terminology", "terminology-upload", "synonym-add", "block-add"]
    urls = [reverse(name) for name in pages] + [
        *(reverse(n, args=[1]) for n in ("release-roll-back", "synonym-remove", "block-remove")),
        *(f"/api/v1/{name}/" for name in ("releases", "local-terms", "blocked-terms")),
    ]
    curator = sign_in("curator")
    for url in urls:
        assert curator.get(url).status_code == curator.post(url).status_code == 403
        assert Client().post(url).status_code in (302, 401, 403)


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


def test_concepts_are_offered_while_a_name_is_typed(imported, sign_in):
    options = sign_in("curator").get(reverse("concept-options"), {"concept": "öd"})
    assert 'value="D004487"' in options.text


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
