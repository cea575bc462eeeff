import io
import random

import pytest
from openpyxl import Workbook

from jobs.core.errors import FileError
from terminology.core.contents import Contents
from terminology.core.readers import read_concepts
from terminology.core.readers.formats import terminology_format
from terminology.core.readers.notices import notice_of
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import find_sources
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus import Thesaurus
from tests.terminology import files
from tests.terminology.files import FAILURE, HEART, archive, write

GERMAN_MESH = files.mesh(
    files.descriptor("D004487", "Edema", terms=files.term("Ödem", True, "ger0004487"))
)
TABLES = {
    "MRCONSO.RRF": files.MRCONSO,
    "MRREL.RRF": files.relation(FAILURE, "PAR", HEART) * 2,
    "MRSTY.RRF": f"{FAILURE}|T047|B2.2.1.2.1|Disease|AT1||\n",
    "MRDEF.RRF": f"{FAILURE}|A1|AT1||NCI|Weak.|N||\n",
    "MRHIER.RRF": f"{FAILURE}|A20|1|A30|MSH||A1.A30|||\n",
    "MRCXT.RRF": f"{FAILURE}|S1|A20|MSH|X|1|ANC|1|Heart|{HEART}|A30|||||\n",
    "MRCOC.RRF": f"{FAILURE}|A1|{HEART}|A2|MED|L|5|||\n",
    "MRFILES.RRF": "MRSTY.RRF|Types|CUI,TUI,STN,STY,ATUI,CVF|6|1|20|\n",
    "MRDOC.RRF": "RELEASE|umls.release.name|release_info|2026AA|\n",
}


@pytest.fixture
def read(tmp_path):
    return lambda content: list(read_concepts(write(tmp_path, "upload", content)))


def workbook(*rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_supplementary_record_lies_below_its_heading(read):
    assert read(files.SUPPLEMENT) == [
        ConceptRecord(
            "C000657245",
            (TermRecord("en", "Stiff heart", True),),
            parents=("D006333",),
            category="disorder",
            definitions=(("en", "A rare form."),),
        )
    ]


def test_an_ontology_and_its_translation_make_one_concept(read, tmp_path):
    thesaurus = Thesaurus.build(read(files.BABELON) + read(files.OBO), tmp_path / "built")
    assert thesaurus.ids == ("HP:0000118", "HP:0000200")
    assert thesaurus.names("HP:0000118") == {"en": "Abnormality"}
    assert thesaurus.record("HP:0000200") == ConceptRecord(
        "HP:0000200",
        (
            TermRecord("en", "Failing heart", True),
            TermRecord("en", "Cardiac Failure"),
            TermRecord("en", "Right heart failure", narrower=True),
            TermRecord("de", "Herzschwäche", True),
        ),
        parents=("HP:0000118",),
        category="disorder",
        definitions=(("de", "Die Pumpe ist schwach."), ("en", 'The "pump" is weak!')),
    )


def test_a_class_has_its_long_title_and_inclusions_but_no_exclusions(read):
    assert read(files.CLAML)[1] == ConceptRecord(
        "ICD-10-GM:I50.8",
        (
            TermRecord("de", "Sonstige Herzleiden", True),
            TermRecord("de", "Stauung kardial", narrower=True),
        ),
        parents=("ICD-10-GM:I50",),
        category="disorder",
    )


def test_a_workbook_is_a_term_table_and_not_an_archive(read):
    content = workbook(["Unsere Liste"], ["Konzept", "Sprache", "Begriff"], ["L1", "de", "Herz"])
    assert read(content) == [ConceptRecord("L1", (TermRecord("de", "Herz"),))]


def test_german_mesh_is_found_in_its_zip(tmp_path):
    members = {"de/German_MeSH_2026.xml": GERMAN_MESH, "Terms.pdf": "%PDF", "notes.txt": "Hello"}
    with find_sources([archive(tmp_path, "data", members)], terminology_format) as found:
        (source,), (note,) = found.sources, found.passed_over
        notice = notice_of(source, ["en", "de"])
    assert "notes.txt" in note
    assert notice.version == "2026"
    assert "ZB MED" in notice.licence
    (record,) = read_concepts(tmp_path / "data", selection=Selection.parse("de"))
    assert record.terms == (TermRecord("de", "Ödem", True),)


@pytest.mark.parametrize(
    ("members", "version", "licence"),
    [
        ({"hp2020.obo": files.OBO}, "2026-01-02", "https://example.org/licence"),
        ({"icd.xml": files.CLAML}, "2026", "Amt"),
        (TABLES, "2026AA", "UMLS: U.S."),
        ({"summary_CoOccurs_2024.txt": files.SUMMARY}, "2024", "MEDLINE counts"),
        ({"terms.tsv": files.GERMAN}, "", "The file states no licence"),
    ],
)
def test_version_and_licence_come_from_the_file_or_its_format(tmp_path, members, version, licence):
    with find_sources([archive(tmp_path, "a.zip", members)], terminology_format) as found:
        notice = notice_of(found.sources[0], [])
    assert notice.version == version
    assert notice.licence.startswith(licence)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (files.OBO.partition("is weak")[0], "line 9: .* lacks a quotation mark"),
        (files.OBO.partition("118 !")[0], "seems cut off"),
        (files.CLAML.replace(' code="I50.8"', ""), "line 4: the concept id is missing"),
        (files.CUI_TABLE[:-3], "line 2: “D0063” is not a MeSH id"),
        ("", "it is empty"),
        ("<!DOCTYPE html><p>Sign in", "a web page"),
    ],
)
def test_a_fault_is_named_with_its_place(read, content, message):
    with pytest.raises(FileError, match=message):
        read(content)


def damaged(content, chance):
    start = chance.randrange(len(content))
    noise = chance.choice([b"", chance.randbytes(2), *(bytes([sign]) for sign in b'|\n"<\\:\0')])
    return content[:start] + noise + content[start + chance.choice([0, 1, 9, len(content)]) :]


SINGLE_FILES = {
    "supplement": files.SUPPLEMENT,
    "obo": files.OBO,
    "babelon": files.BABELON,
    "claml": files.CLAML,
    "cuis": files.CUI_TABLE,
    "summary": files.SUMMARY,
}


@pytest.mark.parametrize("name", [*SINGLE_FILES, *TABLES, "xlsx", "zip"])
def test_damage_gives_entries_or_an_error_that_names_a_file(tmp_path, name):
    samples = {name: text.encode() for name, text in (SINGLE_FILES | TABLES).items()} | {
        "xlsx": workbook(["concept", "lang", "term"], ["L1", "de", "Herz"]),
        "zip": archive(tmp_path, "sound", {"mesh.xml": GERMAN_MESH}).read_bytes(),
    }
    paths = [
        write(tmp_path, each, samples[each]) for each in (TABLES if name in TABLES else [name])
    ]
    chance = random.Random(name)
    for _ in range(30):
        write(tmp_path, name, damaged(samples[name], chance))
        try:
            with find_sources(paths, terminology_format) as found:
                for source in found.sources:
                    contents = Contents()
                    list(contents.entries(source, Selection()))
                    notice_of(source, contents.terms)
                    assert len(contents.ids) <= 6
        except FileError as error:
            assert error.file in (*samples, "mesh.xml")


def test_files_beside_umls_are_not_left_out_in_silence(tmp_path):
    packed = archive(tmp_path, "all.zip", {"META/MRCONSO.RRF": files.MRCONSO, "hp.obo": files.OBO})
    with find_sources([packed], terminology_format) as found:
        assert [source.name for source in found.sources] == ["UMLS"]
        assert "Other files left out: 1" in found.passed_over[0]
