import pytest

from terminology.core.links.codes import read_code
from terminology.core.links.decided import Links
from tests.terminology.linking import (
    BROADER,
    COMBINATION,
    DIABETES,
    FIBRILLATION,
    FLUTTER,
    HYPERTENSION,
    KIDNEY,
    NARROWER,
    OLMESARTAN,
    SAME,
    Built,
    code,
    link,
)

GM = "ICD-10-GM:"
CODES = [
    code(f"{GM}I48", "Vorhofflimmern und Vorhofflattern"),
    code(f"{GM}I48.0", "Vorhofflimmern, paroxysmal", f"{GM}I48"),
    code(f"{GM}E11", "Diabetes mellitus, Typ 2"),
    code(f"{GM}E11.2", "Mit Nierenkomplikationen", f"{GM}E11"),
    code(f"{GM}E11.9", "Ohne Komplikationen", f"{GM}E11"),
    code(f"{GM}I10-I15", "Hochdruckkrankheit"),
    code(f"{GM}I10", "Essentielle Hypertonie", f"{GM}I10-I15"),
    code(f"{GM}C09", "Bösartige Neubildung der Tonsille"),
    code("ATC:C09", "Mittel mit Wirkung auf das Renin-Angiotensin-System"),
    code("ATC:C09CA08", "Olmesartanmedoxomil", "ATC:C09"),
]
LINKS = [
    link(f"{GM}I48", BROADER, FIBRILLATION),
    link(f"{GM}I48", BROADER, FLUTTER),
    link(f"{GM}I48", NARROWER, HYPERTENSION),
    link(f"{GM}I48.0", NARROWER, FIBRILLATION),
    link(f"{GM}E11", SAME, DIABETES),
    link(f"{GM}E11.2", COMBINATION, DIABETES, KIDNEY),
    link(f"{GM}E11.9", SAME, KIDNEY, confidence=0.6),
    link(f"{GM}I10", SAME, HYPERTENSION),
    link("ATC:C09CA08", SAME, OLMESARTAN),
    link("ICD10CM:Z99", SAME, KIDNEY),
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    built = Built(tmp_path_factory.mktemp("codes"), CODES, LINKS)
    return lambda typed: read_code(typed, Links(built.layer.store), built.thesaurus)


@pytest.mark.parametrize(
    ("typed", "id", "parts", "exact"),
    [
        ("I48", f"{GM}I48", [(FIBRILLATION, FLUTTER)], True),
        ("I48.-", f"{GM}I48", [(FIBRILLATION, FLUTTER)], True),
        ("i48.0", f"{GM}I48.0", [(FIBRILLATION,)], False),
        ("I48.0G", f"{GM}I48.0", [(FIBRILLATION,)], False),
        ("I480", f"{GM}I48.0", [(FIBRILLATION,)], False),
        ("icd-10:E11", f"{GM}E11", [(DIABETES,)], True),
        ("E11.2+", f"{GM}E11.2", [(DIABETES,), (KIDNEY,)], True),
        # Its own link is doubtful.
        ("E11.9", f"{GM}E11.9", [(DIABETES,)], False),
        ("E11.20", f"{GM}E11.2", [(DIABETES,), (KIDNEY,)], False),
        ("I10-I15", f"{GM}I10-I15", [(HYPERTENSION,)], False),
        ("I10–50", f"{GM}I10-I50", [(HYPERTENSION, FIBRILLATION, FLUTTER)], False),
        ("c09ca08", "ATC:C09CA08", [(OLMESARTAN,)], True),
        ("ATC:C09", "ATC:C09", [(OLMESARTAN,)], False),
        ("C09", f"{GM}C09", [], False),
    ],
)
def test_a_code_is_searched_as_the_nearest_concepts(read, typed, id, parts, exact):
    reading = read(typed)
    assert (reading.id, list(reading.parts), reading.exact) == (id, parts, exact)


def test_a_code_has_its_title_in_whichever_language(read):
    assert read("I10-I15").title("en") == "Hochdruckkrankheit"


@pytest.mark.parametrize("typed", ["Asthma", "", ":", "K99", "E1155", "Z99", "K10-K20", "A01AA01"])
def test_what_is_no_loaded_code_is_not_read_as_one(read, typed):
    assert read(typed) is None


def test_an_unknown_substance_is_not_read_as_its_whole_class(read):
    assert read("C09XX99") is None
