import pytest

from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.name_index import NameIndex

RECORDS = [
    ConceptRecord("top", (TermRecord("en", "Diseases", True),), ("C01",), category="disorder"),
    ConceptRecord(
        "heart", (TermRecord("en", "Heart", True, "a"), TermRecord("de", "Cor")), ("C01.1",)
    ),
    ConceptRecord(
        "valve", (TermRecord("fr", "Valvule"),), ("C01.1.2.3",), related=("top", "absent")
    ),
    ConceptRecord(
        "heart", (TermRecord("en", "Cardia", True, "b"), TermRecord("de", "Herz", True, "b"))
    ),
    ConceptRecord(
        "heart", (TermRecord("en", "Heart", source="c"), TermRecord("de", "Pumpe", True, "c"))
    ),
    ConceptRecord(
        "edema", (TermRecord("de", "Ödem", True), TermRecord("en", "Heart Water")), parents=("top",)
    ),
]


@pytest.fixture
def thesaurus(tmp_path):
    Thesaurus.build(RECORDS, tmp_path)
    return Thesaurus.open(tmp_path)


def test_the_earliest_source_names_a_concept_and_keeps_the_credit(thesaurus):
    assert thesaurus.names("heart") == {"en": "Heart", "de": "Herz"}
    assert [(t.text, t.preferred, t.source) for t in thesaurus.record("heart").terms] == [
        ("Heart", True, "a"),
        ("Cor", False, ""),
        ("Cardia", False, "b"),
        ("Herz", True, "b"),
        ("Pumpe", False, "c"),
    ]


def test_a_name_falls_back_to_english_and_then_to_any(thesaurus):
    assert [thesaurus.name(id, "nl") for id in ("edema", "valve")] == ["Heart Water", "Valvule"]


def test_the_hierarchy_bridges_missing_levels_and_lists_the_nearest_first(thesaurus):
    assert thesaurus.record("valve").parents == ("heart",)
    assert thesaurus.ancestors("valve") == ("heart", "top")
    assert thesaurus.descendants("top") == ("edema", "heart", "valve")
    assert thesaurus.descendants("top", limit=2) == thesaurus.children("top")


def test_relations_hold_both_ways_between_known_concepts(thesaurus):
    assert (thesaurus.related("valve"), thesaurus.related("top")) == (("top",), ("valve",))


def test_a_cycle_in_the_hierarchy_ends(tmp_path):
    both = [ConceptRecord("a", (), ("F1", "K1.1")), ConceptRecord("b", (), ("F1.1", "K1"))]
    assert Thesaurus.build(both, tmp_path).ancestors("a") == ("b",)


def test_unknown_ids_give_empty_answers(thesaurus, tmp_path):
    for t in thesaurus, Thesaurus.empty(), Thesaurus.build([], tmp_path / "none"):
        assert "x" not in t
        assert (t.name("x", "en"), t.category("x"), t.descendants("x")) == ("", "", ())
        assert t.record("x") == ConceptRecord("x")


def test_names_are_found_by_their_beginning_in_any_spelling(thesaurus, tmp_path):
    NameIndex.build(thesaurus.records(), tmp_path)
    names = NameIndex.open(tmp_path)
    assert names.find("HEA") == ["heart", "edema"]
    assert names.find("oed") == names.find("Öd") == names.named("heart-water") == ["edema"]
    assert names.find("?") == names.named("hea") == []
