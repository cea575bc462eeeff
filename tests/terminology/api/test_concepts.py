from django.test import Client

from terminology.services import local_terms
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
