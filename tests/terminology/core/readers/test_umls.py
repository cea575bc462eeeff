import gzip

import pytest

from jobs.core.errors import UserError
from terminology.core.readers import read_concepts
from terminology.core.readers.selection import Selection
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.categories import category_of_semantic_types
from tests.terminology.files import FAILURE, HEART, LEFT, MRCONSO, STORM, archive, relation, write


@pytest.fixture
def build(tmp_path):
    def thesaurus(languages="", sources="", **tables):
        for name, content in ({"MRCONSO": MRCONSO} | tables).items():
            write(tmp_path / "META", f"{name}.RRF", content)
        records = read_concepts(tmp_path / "META", selection=Selection.parse(languages, sources))
        return Thesaurus.build(records, tmp_path / "built")

    return thesaurus


def texts(thesaurus, id):
    return [term.text for term in thesaurus.record(id).terms]


def test_a_term_that_starts_with_a_quotation_mark_loses_no_row(build):
    assert texts(build(), STORM) == ['"Electrical storm', "Arrhythmic storm"]


def test_umls_alone_keeps_its_cuis_and_drops_suppressed_terms(build):
    thesaurus = build()
    assert thesaurus.ids == (LEFT, FAILURE, HEART, STORM)
    assert thesaurus.names(FAILURE) == {"en": "Heart Failure", "de": "Herzinsuffizienz"}
    assert texts(thesaurus, FAILURE) == ["Heart Failure", "Herzinsuffizienz", "Weak heart"]
    assert thesaurus.resolve("D006333") == FAILURE


def test_languages_select_terms_and_leave_no_nameless_concept(build):
    thesaurus = build("GER", MRREL=relation(FAILURE, "PAR", HEART))
    assert thesaurus.ids == (LEFT, FAILURE)
    assert texts(thesaurus, FAILURE) == ["Herzinsuffizienz"]


def test_sources_select_terms_and_relations(build):
    thesaurus = build(sources="msh", MRREL=relation(FAILURE, "PAR", HEART, "NCI"))
    assert texts(thesaurus, FAILURE) == ["Heart Failure"]
    assert not thesaurus.parents(FAILURE)


@pytest.mark.parametrize(
    "tables",
    [
        {"MRREL": relation(HEART, "CHD", FAILURE) + relation(FAILURE, "SIB", STORM)},
        {"MRREL": relation(FAILURE, "PAR", HEART) + relation(FAILURE, "PAR", STORM, suppress="O")},
        {"MRHIER": f"{FAILURE}|A20|1|A30|MSH||A1.A30|C14.280.434||\n"},
        {
            "MRCXT": f"{FAILURE}|S1|A20|MSH|X|1|ANC|10|Heart|{HEART}|A30|||||\n"
            f"{FAILURE}|S1|A20|MSH|X|1|ANC|9|Storm|{STORM}|A40|||||\n"
        },
    ],
)
def test_each_table_of_the_hierarchy_gives_the_parent(build, tables):
    thesaurus = build(**tables)
    assert list(thesaurus.parents(FAILURE)) == [HEART]
    assert list(thesaurus.children(HEART)) == [FAILURE]
    assert not thesaurus.related(FAILURE)


def test_types_definitions_and_other_relations_are_read(build):
    thesaurus = build(
        MRSTY=f"{FAILURE}|T047|B2.2.1.2.1|Disease or Syndrome|AT1||\n",
        MRDEF=f"{FAILURE}|A1|AT1||MSHGER|Pumpschwäche.|N||\n{FAILURE}|A1|AT2||NCI|Old.|O||\n",
        MRREL=relation(FAILURE, "RO", STORM),
        MRSAT="not read",
    )
    assert thesaurus.category(FAILURE) == "disorder"
    assert thesaurus.record(FAILURE).definitions == (("de", "Pumpschwäche."),)
    assert list(thesaurus.related(STORM)) == [FAILURE]


@pytest.mark.parametrize(
    ("place", "category"),
    [("A1.2.2.1", "disorder"), ("A1.2.3.1", "anatomy"), ("B2.2.1.1", "physiology"), ("B", "other")],
)
def test_the_category_comes_from_the_semantic_type(place, category):
    assert category_of_semantic_types([place]) == category


def test_mrfiles_gives_the_order_of_columns(build):
    thesaurus = build(MRFILES="MRSTY.RRF|Types|STN,CUI|2|1|20|\n", MRSTY=f"A1.4.1.1.1|{FAILURE}|\n")
    assert thesaurus.category(FAILURE) == "drug"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"MRCONSO": MRCONSO[:-30]}, "line 9: the row has .* cut off"),
        ({"MRCONSO": MRCONSO.replace("GER", "XYZ", 1)}, "line 2: “XYZ” is not a language"),
        ({"MRCONSO": MRCONSO.replace("Weak", "Wéak").encode("cp1252")}, "not text in UTF-8"),
        ({"MRFILES": "MRSTY.RRF||CUI,STN|2|2|9|\n", "MRSTY": "C1|A|\n"}, "after 1 of the 2 rows"),
        ({"sources": "MESH"}, "no source MESH; it has MSH, MSHGER, NCI"),
        ({"languages": "Elvish"}, "“Elvish” is not a language"),
    ],
)
def test_a_fault_is_named(build, arguments, message):
    with pytest.raises(UserError, match=message):
        build(**arguments)


def test_files_a_folder_and_an_archive_read_alike(tmp_path):
    tables = {"MRCONSO.RRF": MRCONSO, "MRREL.RRF": relation(FAILURE, "PAR", HEART)}
    files = [write(tmp_path / "META", *table) for table in tables.items()]
    expected = list(read_concepts(*reversed(files)))
    saved = gzip.compress(("\ufeff" + MRCONSO.replace("\n", "\r\n\r\n")).encode())
    assert expected[-1].parents == (HEART,)
    assert list(read_concepts(tmp_path / "META")) == expected
    assert list(read_concepts(archive(tmp_path, "u.zip", tables | {"README": "Hi"}))) == expected
    assert list(read_concepts(write(tmp_path, "renamed.gz", saved), files[1])) == expected
    with pytest.raises(UserError, match=r"needs MRCONSO\.RRF"):
        list(read_concepts(files[1]))
