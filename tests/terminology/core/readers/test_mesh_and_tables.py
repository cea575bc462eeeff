import gzip
import random

import pytest

from jobs.core.errors import FileError
from terminology.core.readers import read_concepts
from terminology.core.readers.headings import read_headings
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.categories import category_of_trees
from tests.terminology.files import GERMAN, MESH, TERMS_HEADER, descriptor, mesh, term, write

HEADINGS = "record\tconcepts\n1\tD006333|D004487\n2\tD005665\n"


def test_a_descriptor_gives_its_own_id_terms_and_relations(read):
    _, failure, _, furosemide = read(gzip.compress(MESH.encode()))
    assert failure == ConceptRecord(
        "D006333",
        terms=(
            TermRecord("en", "Heart Failure", preferred=True),
            TermRecord("en", "Failure, Heart"),
            TermRecord("en", "Cardiac Failure"),
            TermRecord("en", "Cardiac Failures"),
            TermRecord("en", "Left-Sided Heart Failure", narrower=True),
        ),
        tree_numbers=("C14.280.434",),
        related=("D004487",),
        category="disorder",
        definitions=(("en", "The heart pumps too little."),),
    )
    assert (furosemide.actions, furosemide.category) == (("D004232",), "drug")


def test_the_bilingual_layout_has_a_name_in_each_language(read):
    german = term("Benzo[a]pyren", preferred=True, id="ger0001")
    (record,) = read(descriptor("D001564", "Benzo[a]pyrene", terms=german))
    assert record.terms == (
        TermRecord("en", "Benzo[a]pyrene", True),
        TermRecord("de", "Benzo[a]pyren", True),
    )


@pytest.mark.parametrize(
    ("trees", "category"),
    [
        (["F03.600"], "disorder"),
        (["E01.370", "G09.330"], "physiology"),
        (["E04.100", "G01.200"], "procedure"),
        (["B03.300"], "organism"),
        (["A07.541"], "anatomy"),
        (["Z01.542"], "other"),
        ([], ""),
    ],
)
def test_the_category_comes_from_the_trees(trees, category):
    assert category_of_trees(trees) == category


@pytest.mark.parametrize(
    "content",
    [
        GERMAN.replace("\t", ";").replace("\n", "\r\n").encode("cp1252"),
        GERMAN.encode("utf-16"),
        GERMAN.replace("Ö", "O\u0308").replace("D00", "d00"),
        "Our list\n\nBegriff,Sprache,Code,Bevorzugt\nHerzinsuffizienz,DE,D006333,WAHR\n,,,\n"
        " Ödem ,Deutsch,D004487,ja",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, content):
    assert read(content) == [
        ConceptRecord("D006333", (TermRecord("de", "Herzinsuffizienz", True),)),
        ConceptRecord("D004487", (TermRecord("de", "Ödem", True),)),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{TERMS_HEADER}D1\tde\tHerz\t1\nD2\tde\n", "3: the term is missing"),
        (f"{TERMS_HEADER}D1\tElvish\tHerz\t1\n", "2: “Elvish” is not a language"),
        (f"{TERMS_HEADER}D1\tde\tHerz\tmaybe\n", "holds “maybe”"),
        (f"{TERMS_HEADER}Heart failure\tde\tHerz\t1\n", "is not a concept id"),
        (GERMAN.removesuffix("em\t1\n"), "3: the file seems cut off"),
        ("concept\tterm\nD1\tHerz\n", "columns: lang"),
        ("<PubmedArticleSet/>", "starts with <PubmedArticleSet>"),
        (mesh(descriptor("", "Heart")), "line 4: the concept id is missing"),
        (MESH[: len(MESH) // 2], "cut off"),
    ],
)
def test_a_fault_is_named_with_its_place(read, content, message):
    with pytest.raises(FileError, match=message):
        read(content)


def test_headings_are_gathered_by_record(tmp_path):
    path = write(tmp_path, "h.csv", "PMID,Concepts\n7,B| A|\n8,\n9,C\n7,A|C\n")
    assert list(read_headings(path)) == [("7", ["A", "B", "C"]), ("9", ["C"])]


def test_a_pmid_survives_a_spreadsheets_number_format(tmp_path):
    rows = "record;concepts\n10 051 933;A\n10.051.933;B\n10051933.0;C\n"
    assert list(read_headings(write(tmp_path, "h.csv", rows))) == [("10051933", ["A", "B", "C"])]
    with pytest.raises(FileError, match=r"line 5.*lost digits"):
        list(read_headings(write(tmp_path, "h.csv", f"{rows}1,01E+07;D\n")))


@pytest.mark.parametrize(
    ("reader", "content"),
    [
        (read_concepts, MESH.encode()),
        (read_concepts, GERMAN.encode()),
        (read_concepts, gzip.compress(GERMAN.encode(), mtime=0)),
        (read_headings, HEADINGS.encode()),
    ],
    ids=["mesh", "table", "gzip", "headings"],
)
def test_damage_gives_records_or_an_error_that_names_the_file(tmp_path, reader, content):
    chance = random.Random(1)
    for _ in range(40):
        start = chance.randrange(len(content))
        rest = content[start + chance.choice([0, 1, 9, len(content)]) :]
        path = write(tmp_path, "damaged", content[:start] + chance.randbytes(2) + rest)
        try:
            assert len(list(reader(path))) <= 5
        except FileError as error:
            assert error.file == "damaged"


def test_a_prefix_does_not_make_a_mesh_id_another_concept(read):
    [record] = read("Begriff;Sprache;MeSH\nHI;de;MeSH:D006333\nHS;de;d006333\n")
    assert (record.id, len(record.terms)) == ("D006333", 2)
