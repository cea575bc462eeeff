"""Sheets that use the same ids."""

import io
import json

import openpyxl
import pytest

from corpus.core.readers.document_rows import open_document_table
from corpus.core.records.assignment import assign
from corpus.core.records.choices import Choices
from corpus.core.records.record import Skipped
from tests.corpus.samples import read_documents, saved

FIRST = """id,lang,title,authors,doi
1,en,Asthma in children,Adler A,10.5555/a
2,en,Osteoporosis after the menopause,Berg B,10.5555/b
3,en,Gout of the toe,Cole C,10.5555/c
"""
OTHERS = "id,lang,title\n1,en,Stroke in children\n2,en,Epilepsy and sleep\n3,en,Gout of the knee\n"
OTHERS_IN_GERMAN = """id,lang,title
1,de,Schlaganfall bei Kindern
2,de,Epilepsie und Schlaf
3,de,Gicht des Knies
"""
TRANSLATED = """id,lang,title
1,de,Asthma bei Kindern
2,de,Osteoporose nach der Menopause
3,de,Gicht der Zehe
"""
CORRECTED = """id,lang,title
1,en,Asthma in children: a review
2,en,Osteoporosis after menopause
3,en,Gout of the foot
"""


@pytest.fixture
def corpus(tmp_path):
    documents = {}

    def held(ids):
        return {id: documents[id] for id in ids if id in documents}

    def load(*files, **choices):
        batch = {}
        named = [each if isinstance(each, dict) else {"a.csv": each} for each in files]
        paths = []
        for number, each in enumerate(named):
            (folder := tmp_path / str(number)).mkdir(exist_ok=True)
            paths += saved(folder, each)
        for entry in read_documents(paths):
            assert not isinstance(entry, Skipped), entry
            batch.setdefault(entry.id, []).append(entry)
        documents.update((o.id, o.after) for o in assign(batch, held, Choices(**choices), {}))
        return {id: [v.title for v in each.versions] for id, each in documents.items()}

    load.documents = documents
    return load


@pytest.mark.parametrize("others", [OTHERS, OTHERS_IN_GERMAN])
@pytest.mark.parametrize("at_once", [False, True])
def test_unrelated_sheets_both_survive_unmixed(corpus, others, at_once):
    titles = corpus(FIRST, others) if at_once else corpus(FIRST) and corpus(others)
    assert sorted(titles) == ["1", "1~2", "2", "2~2", "3", "3~2"]
    assert titles["1"] == ["Asthma in children"]
    assert (corpus.documents["1~2"].authors, corpus.documents["1~2"].doi) == ((), "")
    assert corpus(others) == corpus(FIRST) == titles


def test_corrected_and_translated_sheets_find_their_own_papers(corpus):
    corpus(FIRST, OTHERS)
    corpus(OTHERS_IN_GERMAN)
    corpus(TRANSLATED)
    titles = corpus(CORRECTED)
    assert len(titles) == 6
    assert titles["3"] == ["Gout of the foot", "Gicht der Zehe"]
    assert titles["3~2"] == ["Gout of the knee", "Gicht des Knies"]
    assert corpus.documents["3"].doi == "10.5555/c"


def test_another_paper_among_corrections_is_kept_apart_unless_the_admin_vouches(corpus):
    corpus(FIRST)
    swapped = CORRECTED.replace("Gout of the foot", "Epilepsy and sleep")
    assert corpus(swapped)["3"] == ["Gout of the toe"]
    assert corpus(swapped, same_ids=True)["3"] == ["Epilepsy and sleep"]


def test_numbers_may_start_again_in_a_workbook_or_a_sheet(corpus):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for text in (FIRST, OTHERS_IN_GERMAN):
        sheet = book.create_sheet()
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(data)
    assert len(corpus({"a.xlsx": data.getvalue()})) == 6
    assert len(corpus("id,title\n7,Fever of the child\n8,Cough\n7,Renal anemia\n")) == 9


def test_two_letters_with_one_file_name_both_survive(corpus):
    first = "Discharge letter\nThe patient was admitted with acute heart failure."
    other = "Radiology report\nThere is no fracture of either wrist in these images."
    assert len(corpus({"scan.txt": first}, {"scan.txt": other})) == 2
    assert len(corpus({"scan.txt": first.replace("acute", "chronic")})) == 2
    assert "chronic" in corpus.documents["scan"].versions[0].body


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Nr;Thema;Art\n1;Gicht;Buch\n2;Leber;Zeitschrift\n", 1),
        (";Thema;Art\n1;Gicht;Buch\n2;Inhalt;Zeitschrift\n", 1),
        ("Nr;Titel;Art\n1;Inhalt;Zeitschrift\n", 1),
        ("Liste\nStand;2020\nNr;Titel;Art\n1;Gicht;Buch\n", 3),
        ("Export;Station\nTitel;Jahr\nGicht;2020\n", 2),
    ],
)
def test_a_data_cell_does_not_become_the_header(tmp_path, text, number):
    (path,) = saved(tmp_path, {"a.csv": text})
    assert open_document_table(path, {}).header_row == number


@pytest.mark.parametrize(("id", "documents"), [("d1", 1), ("1", 2)])
def test_in_json_lines_only_a_bare_number_may_stand_for_another_work(corpus, id, documents):
    for title in ("Asthma in children", "Gout of the toe"):
        titles = corpus({"a.jsonl": json.dumps({"id": id, "lang": "en", "title": title})})
    assert len(titles) == documents
    assert ["Gout of the toe"] in titles.values()
