"""Codes, brands, combinations and narrower wordings in the search box."""

import shutil

import pytest

from tests.browsing import visit
from tests.conftest import run_command, using_home
from tests.retrieval.conftest import ask, found, items
from tests.terminology.files import TERMS_HEADER, descriptor, mesh, write
from tests.terminology.linking import LIST_HEADER

FIBRILLATION, DIABETES, KIDNEY, BACK_PAIN = "D001281", "D003924", "D007674", "D017116"
TORSEMIDE, UBIQUINONE, EMBOLISM, ECLAMPSIA = "D000077786", "D014451", "D011655", "D011225"
NAMES = {
    FIBRILLATION: ("Atrial Fibrillation", "Vorhofflimmern", "C01"),
    DIABETES: ("Type 2 Diabetes", "Diabetes Typ 2", "C02"),
    KIDNEY: ("Kidney Diseases", "Nierenkrankheit", "C03"),
    BACK_PAIN: ("Low Back Pain", "Kreuzschmerz", "C04"),
    EMBOLISM: ("Pulmonary Embolism", "Lungenembolie", "C05"),
    ECLAMPSIA: ("Pre-Eclampsia", "Präeklampsie", "C06"),
    TORSEMIDE: ("Torsemide", "Torasemid", "D01"),
    UBIQUINONE: ("Ubiquinone", "Ubichinon", "D02"),
}
CODES = """concept|term|lang
ICD-10-GM:I48|Vorhofflimmern|de
ICD-10-GM:I48.0|Besondere Form des Flimmerns|de
ICD-10-GM:E11|Diabetes Typ 2|de
ICD-10-GM:M54.5|Kreuzschmerz|de
ICD-10-GM:Q10|Fehlbildung des Augenlides|de
ICD-10-GM:P53|Blutung beim Neugeborenen|de
ATC:C03CA04|Torasemid|de
""".replace("|", "\t")
ALPHABET = "1|1|0|M54.5||||Hexenschuss\n1|2|0|M54.5||||Kreuzschmerz\n"
LISTED = f"""Torem|de|brand|{TORSEMIDE}|Torsemide|
Zorbalex|de,en|brand|C000001|zorbaglutide|
Zuckerniere|de|jargon|{DIABETES}+{KIDNEY}|Type 2 Diabetes + Kidney Diseases|
Flimmern|de|jargon|{FIBRILLATION}|Atrial Fibrillation|query
VHF|de|abbreviation|{FIBRILLATION}|Atrial Fibrillation|
LE|de|abbreviation|{EMBOLISM}|Pulmonary Embolism|
PE|en|abbreviation|{EMBOLISM}|Pulmonary Embolism|
PE|de|abbreviation|{ECLAMPSIA}|Pre-Eclampsia|
Q10|de,en|abbreviation|{UBIQUINONE}|Ubiquinone|
""".replace("|", "\t")
PAPERS = """id,lang,text
af,en,Atrial fibrillation and torsemide
both,en,Type 2 diabetes with kidney diseases
sugar,en,Type 2 diabetes and zorbaglutide
back,en,Low back pain
witch,de,Ein Hexenschuss
lid,de,Eine Fehlbildung am Augenlid
"""


@pytest.fixture(scope="module")
def coded_home(empty_home, tmp_path_factory, django_db_blocker):
    folder = tmp_path_factory.mktemp("coded")
    records = (descriptor(id, name, [tree]) for id, (name, _, tree) in NAMES.items())
    german = "".join(f"{id}\tde\t{name}\t1\n" for id, (_, name, _) in NAMES.items())
    files = {
        "desc.xml": mesh(*records),
        "de.tsv": TERMS_HEADER + german,
        "codes.tsv": CODES,
        "alphabet.txt": ALPHABET,
        "formulary.csv": "Handelsname;Wirkstoff;ATC\nUnatrex;Torasemid;C03CA04\n",
    }
    word_list = write(folder / "list", "own.tsv", LIST_HEADER + LISTED)
    home = shutil.copytree(empty_home, folder / "home")
    with pytest.MonkeyPatch.context() as patch, using_home(home, django_db_blocker):
        patch.setenv("MUCHMORE_WORD_LISTS", str(word_list.parent))
        run_command("import_terminology", *(write(folder, *each) for each in files.items()))
        run_command("import_corpus", "papers", write(folder, "papers.csv", PAPERS), "--public")
    return home


@pytest.fixture
def coded(coded_home, django_db_blocker, monkeypatch):
    monkeypatch.setenv("MUCHMORE_WORD_LISTS", str(coded_home.parent / "list"))
    with using_home(coded_home, django_db_blocker):
        yield


def concepts(query, **parameters):
    return [[concept["id"] for concept in item["concepts"]] for item in items(query, **parameters)]


def test_a_code_at_any_depth_is_searched_as_its_concepts(coded, client):
    for query in (
        "I48",
        "i48.0",
        "I48.09",
        "I48.-",
        "I48.0*",
        "ICD-10 I48",
        "C03CA04",
        "C03CA04 I48",
    ):
        assert found(query) == ["af"], query
    assert concepts("E11.9 bei c03ca04") == [[DIABETES], [TORSEMIDE]]
    assert sorted(found("I48 oder E11")) == ["af", "both", "sugar"]
    assert [item["query_without"] for item in items("ICD I48 Torem")] == ["Torem", "ICD I48"]

    page = visit(client, "/").submit("Search", q="I48")
    assert "I48 Vorhofflimmern ICD-10-GM → Atrial Fibrillation" in page.text
    assert "No concept means exactly" not in page.text
    assert "No concept means exactly I48.0" in page.submit("Search", q="I48.0").text


def test_a_term_wins_over_a_code_and_an_unlinked_code_gives_its_title(coded, client):
    assert concepts("Q10") == [[UBIQUINONE]]
    assert {item["code"] for item in items("p53 HLA-I48")} == {None}
    page = visit(client, "/").submit("Search", q="ICD Q10")
    assert "its title was searched: Fehlbildung des Augenlides" in page.text
    assert found("ICD Q10") == ["lid"]
    assert found(items("ICD Q10 Torem")[-1]["query_without"]) == ["lid"]


def test_an_unknown_code_is_said_to_be_one(terms, add, client):
    add(a="Diagnose E11.9", b="E11 an Tag 9")
    for code in ("I48", "E11.9", "C03CA04"):
        assert f"The code {code} is not known" in visit(client, "/").submit("Search", q=code).text
    assert found("E11.9") == ["a"]


def test_a_combination_gives_an_item_for_each_concept(coded):
    assert concepts("Zuckerniere") == [[DIABETES], [KIDNEY]]
    assert found("Zuckerniere") == ["both"]
    assert sorted(found("Zuckerniere oder Torem")) == ["af", "both"]
    assert found("Diabetes Typ 2 nicht Zuckerniere") == ["sugar"]
    without = [item["query_without"] for item in items("Zuckerniere Torem")]
    assert without == ["Torem", "Torem", "Zuckerniere"]


def test_a_narrower_wording_does_not_become_its_whole_concept(coded, client):
    assert concepts("Hexenschuss") == [[BACK_PAIN]]
    hits = ask("Hexenschuss")["results"]
    assert [(hit["id"], hit["full_match"]) for hit in hits] == [("witch", True), ("back", False)]
    page = visit(client, "/").submit("Search", q="Hexenschuss")
    whole = page.follow("Low Back Pain", near="Search for all of")
    snippets = whole.texts("//li[@class='hit']/p[@class='snippet']")
    assert sorted(snippets) == ["Ein Hexenschuss", "Low back pain"]
    assert "2 full matches" in whole.text
    assert "Search for all of" not in whole.text


def test_completion_offers_listed_and_linked_brands(coded, client):
    for typed, brand in {"Tore": "Torem", "Asthma bei unatr": "Asthma bei Unatrex"}.items():
        offered = client.get("/api/v1/search/completions/", {"q": typed}).json()
        assert [each["query"] for each in offered] == [brand]


def test_a_listed_word_without_its_concept_is_searched_by_the_english_name(coded):
    assert (
        found("Zorbalex") == found("zorbalex bei Diabetes Typ 2") == found("Zorbalx") == ["sugar"]
    )
    [item] = items("Zorbalex")
    assert (item["searched_as"], item["unknown"]) == ("zorbaglutide", False)


def test_the_language_of_the_query_hides_no_brand_or_abbreviation(coded):
    for lang in ("", "en", "fr"):
        assert concepts("Torem for the VHF", lang=lang)[0] == [TORSEMIDE], lang
        assert concepts("vhf", lang=lang) == [[FIBRILLATION]], lang
        assert concepts("LE", lang=lang) == [[EMBOLISM]], lang
    assert sorted(*concepts("PE")) == sorted([EMBOLISM, ECLAMPSIA])
    assert concepts("Flimmern") == concepts("Flimmren") == [[FIBRILLATION]]
