import gzip
import random

import pytest

from corpus.core import limits
from corpus.core.records.choices import Choices
from corpus.core.records.preview import preview_files
from corpus.core.records.record import DocumentRecord
from jobs.core.errors import FileError, UserError
from tests.corpus import samples
from tests.corpus.core.readers.test_pubmed import article, pubmed
from tests.corpus.samples import (
    pdf,
    read_documents,
    repacked,
    saved,
    tarred,
    word_file,
    workbook,
    zipped,
)

PARAGRAPH = "<w:p><w:r><w:t>{}</w:t></w:r></w:p>"
TABLE = workbook([["id", "text"], [1, "Gout"]])
SHEET = "xl/worksheets/sheet1.xml"
TMX = '<tmx><tu><tuv lang="de"><seg>{}</seg></tuv><tuv lang="en"><seg>b</seg></tuv></tu></tmx>'
SOUND = {
    "a.xml": pubmed(article()).encode(),
    "a.nbib": samples.MEDLINE.encode(),
    "a.ris": samples.RIS.encode(),
    "a.csv": b'id;text\n1;"a"\n2;b\n',
    "a.jsonl": b'{"id": 1, "text": "a"}\n' * 2,
    "a.tmx": TMX.format("a").encode(),
    "a.txt": "Übelkeit\nund mehr".encode("utf-16"),
    "J.1.ger.abstr": "Übelkeit".encode("latin-1"),
    "a.pdf": pdf(["Gout", "of the toe"]),
    "a.docx": word_file(PARAGRAPH.format("Gout")),
    "a.xlsx": TABLE,
    "a.zip": zipped({"s.de-en.de": "a\n", "s.de-en.en": "b\n", "d/ü.txt": "c"}),
    "a.tar": tarred({"ü" * 60 + ".txt": b"a", "b.txt": b"b"}, "w").rstrip(b"\0") + bytes(1535),
    "a.tar.gz": tarred({"a.txt": b"a"}),
    "a.tar.xz": tarred({"a.txt": b"a"}, "w:xz"),
}
ROUNDS = 25


def read(folder, name, data):
    return list(read_documents(saved(folder, {name: data})))


def damaged(data, chance):
    start = chance.randrange(len(data))
    end = start + chance.choice([0, 1, 1, 4, 40, len(data)])
    noise = chance.choice([b"", chance.randbytes(min(end - start, 40)), b"\0", b"\n", b'"', b"<"])
    return data[:start] + noise + data[end:]


@pytest.mark.parametrize("name", SOUND)
def test_damage_gives_records_or_a_clear_error(tmp_path, name):
    chance, sound = random.Random(name), SOUND[name]
    assert isinstance(read(tmp_path, name, sound)[-1], DocumentRecord)
    part = {"a.docx": "word/document.xml", "a.xlsx": SHEET}.get(name)
    for round in range(ROUNDS):
        if part and round % 2:
            data = repacked(sound, part, lambda xml: damaged(xml, chance))
        else:
            data = damaged(sound, chance)
        try:
            entries, message = read(tmp_path, name, data), ""
            assert any(isinstance(entry, DocumentRecord) for entry in entries)
        except UserError as error:
            message = str(error)
        assert preview_files([tmp_path / name], Choices()).error == message


@pytest.mark.parametrize(
    ("limit", "value", "name", "data"),
    [
        ("TEXT_BYTES", 10**5, "a.xlsx", repacked(TABLE, SHEET, lambda xml: xml + b" " * 10**5)),
        ("TEXT_BYTES", 10**5, "a.docx", word_file(" " * 10**5)),
        ("TEXT_BYTES", 10**5, "a.ris.gz", gzip.compress(SOUND["a.ris"] + b" " * 10**5)),
        ("UNPACKED_BYTES", 10**5, "a.xml.gz", gzip.compress(SOUND["a.xml"] + b" " * 10**5)),
        ("DOCX_BYTES", 50, "a.docx", SOUND["a.docx"]),
        ("WORKBOOK_CELLS", 10**4, "a.xlsx", workbook([["text"], {"XFD": "far out"}])),
        ("SHEET_ROWS", 1, "a.xlsx", TABLE),
        ("PDF_PAGES", 1, "a.pdf", pdf(["a"], ["b"])),
        ("LINE_BYTES", 10, "a.jsonl", SOUND["a.jsonl"]),
        ("ID_CHARACTERS", 3, "long.txt", b"Gout"),
        *(("DOCUMENT_CHARACTERS", 3, name, SOUND[name]) for name in ("a.pdf", "a.docx", "a.ris")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_past_a_limit_comes_a_refusal(tmp_path, monkeypatch, limit, value, name, data):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(FileError, match="over the limit"):
        read(tmp_path, name, data)


@pytest.mark.parametrize("name", ["a.xml", "a.tmx", "a.docx", "a.xlsx"])
@pytest.mark.parametrize("is_external", [True, False])
def test_xml_loads_no_entity(tmp_path, name, is_external):
    (own,) = saved(tmp_path, {"own.txt": "private"})
    value = f'SYSTEM "{own.as_uri()}"' if is_external else '"private"'
    prolog = f'<?xml version="1.0"?><!--{" " * 9000}--><!DOCTYPE x [<!ENTITY e {value}>]>'
    data = {
        "a.xml": f"{prolog}<PubmedArticleSet>&e;</PubmedArticleSet>",
        "a.tmx": prolog + TMX.format("&e;"),
        "a.docx": word_file(PARAGRAPH.format("&e;"), prolog),
        "a.xlsx": repacked(TABLE, SHEET, lambda xml: prolog.encode() + xml),
    }
    with pytest.raises(FileError, match="declares XML entities"):
        read(tmp_path, name, data[name])


def test_an_outside_dtd_is_not_loaded(tmp_path):
    (dtd,) = saved(tmp_path, {"own.dtd": '<!ENTITY e "private">'})
    prolog = f'<!DOCTYPE tmx SYSTEM "{dtd.as_uri()}">'
    files = {"a.tmx": prolog + TMX.format("a&e;")}
    files["a.docx"] = word_file(PARAGRAPH.format("a&e;"), prolog)
    records = read_documents(saved(tmp_path, files))
    assert [record.versions[0].text for record in records] == ["a", "a"]
