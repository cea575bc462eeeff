import csv
import gzip
import io
import random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.core import limits
from corpus.core.files.opening import read_text
from corpus.core.files.tables import read_table
from corpus.core.readers.documents import read_documents
from corpus.core.records.record import Skipped, Version
from jobs.core.errors import FileError
from tests.corpus.test_pubmed import article, pubmed

BODY = ' Große "Gefäße";\r\nja, so\n'
ROWS = [["Export"], [], ["ID", "Sprache", "TITEL", "Abstract"], [], [7, "Deutsch", "Ödem", BODY]]


@pytest.fixture
def read(tmp_path):
    def entries(files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read_documents(tmp_path / name for name in files))

    return entries


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_tables_read_the_same_however_they_were_saved(read, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(ROWS)
    record, *_above_header = read({"list.txt": text.getvalue().encode(encoding)})
    assert (record.id, record.versions) == ("7", (Version("de", "Ödem", BODY),))


def test_a_space_after_each_separator_is_not_text(read):
    [record] = read({"a.csv": 'id, lang, title, text\n1, en, Gout, "Red, hot."'})
    assert record.versions == (Version("en", "Gout", "Red, hot."),)


def test_a_workbooks_table_is_found_on_any_sheet(read):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    sheet = workbook.create_sheet()
    for row in ROWS:
        sheet.append(row)
    workbook.save(data)
    record, *_passed_over = read({"list.xlsx": data.getvalue()})
    assert (record.id, record.versions[0].title) == ("7", "Ödem")


def test_bare_quotes_in_tab_separated_cells_lose_no_row(tmp_path):
    terms = ['"Stiff man', '"Floppy" infant', 'disk 5"', "plain"]
    path = tmp_path / "terms.tsv"
    path.write_text("id\tterm\n" + "".join(f"1\t{term}\n" for term in terms))
    assert [row.cells["term"] for row in read_table(path, {"id": (), "term": ()}, ())] == terms


def test_broken_rows_are_named_and_the_rest_is_read(read):
    entries = read({"a.csv": 'id,text\n1,"open\n2,one,too many\n3,Die Leber ist groß\n'})
    assert [entry.position for entry in entries[:2]] == ["line 2", "line 3"]
    assert entries[2].versions == (Version("de", "", "Die Leber ist groß"),)


def test_only_unstorable_characters_are_replaced(read):
    [record] = read({"a.jsonl": r'{"id": 1, "lang": "en", "text": " a\u0000b\ud800\r\nc"}'})
    assert record.versions[0].body == " a\ufffdb\ufffd\r\nc"


def test_an_overlong_document_is_skipped(read, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 5)
    assert "limit" in read({"a.csv": "id,text\n1,too long\n2,fine"})[0].reason


def test_parallel_lines_end_at_line_feeds_only(read):
    pair, half = read({"s.en-de.en": "a\u2028b\x0cc\r\n\r\nd\r\n", "s.en-de.de": "x\n\n\n"})
    assert pair.id == "s.en-de-1"
    assert pair.versions == (Version("de", "", "x"), Version("en", "", "a\u2028b\x0cc"))
    assert (half.file, half.position) == ("s.en-de.de", "line 3")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"s.en-de.en": "a\nb\n", "s.en-de.de": "a\n"}, "s.en-de.de has 1, s.en-de.en has 2"),
        ({"s.en-de.en": "a\n"}, "translation is missing"),
        ({"a.jsonl": "\n"}, "empty"),
        ({"a.jsonl": "{\n"}, "line 1: it is not valid JSON"),
        ({"a.jsonl": '[\n{"text": "a"}\n]'}, "one JSON list"),
        ({"a.csv": "x,y\n1,2"}, "no header row"),
        ({"a.xml": "<html/>"}, "<html>"),
        ({"a.xml": pubmed(article())[:-9]}, "cut off"),
        ({"a.gz": gzip.compress(b'{"text": "a"}\n' * 9)[:-9]}, "cut off"),
        ({"a.xlsx": b"PK\x03\x04"}, "workbook"),
        ({"notes": "Just prose."}, "not recognised"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(read, files, cause):
    with pytest.raises(FileError, match=cause):
        read(files)


def test_damage_gives_records_or_a_clear_error(read):
    chance = random.Random(1)
    samples = [pubmed(article()), '{"id": 1, "text": "a"}\n' * 3, 'id\ttext\n1\t"a"\n', "text\na"]
    for sample in samples * 60:
        data = bytearray(sample.encode())
        data[chance.randrange(len(data))] = chance.choice(b'\0\t\n\r"<>&{[,\x81\xff')
        try:
            assert not all(isinstance(entry, Skipped) for entry in read({"file": bytes(data)}))
        except FileError as error:
            assert error.file == "file"


@settings(max_examples=150)
@given(st.text(st.characters(codec="utf-8")))
def test_utf8_is_never_misread(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "text"
    path.write_bytes(f"id {text}".encode())
    assert read_text(path) == f"id {text}"
