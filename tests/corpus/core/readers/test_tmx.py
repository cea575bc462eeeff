import pytest

from corpus.core.records.record import Version
from jobs.core.errors import FileError
from tests.corpus.samples import read_documents

PAIR = (
    '<tu tuid="x"><tuv xml:lang="EN-GB"><note>no</note><seg>A <bpt i="1">&lt;b></bpt>high'
    '<ept i="1">&lt;/b></ept>\n  <hi>fever<ph>{1}</ph></hi>.</seg></tuv>'
    '<tuv xml:lang="en-US"><seg>Other</seg></tuv><tuv lang="de_DE"><seg>Übel</seg></tuv></tu>'
)


def memory(units, root="<tmx>"):
    return f'<!DOCTYPE tmx SYSTEM "tmx14.dtd">{root}<header/><body>{units}</body></tmx>'


@pytest.fixture
def read(tmp_path):
    def entries(text, encoding="utf-8"):
        (tmp_path / "Memory.en-de.TMX").write_text(text, encoding)
        return list(read_documents([tmp_path / "Memory.en-de.TMX"]))

    return entries


@pytest.mark.parametrize("root", ["<tmx>", '<tmx xmlns="http://www.lisa.org/tmx14">'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_unit_is_a_document_without_formatting_codes(read, root, encoding):
    first, second = read(memory(PAIR * 2, root), encoding)
    assert (first.id, second.id) == ("memory.en-de-1", "memory.en-de-2")
    assert first.versions == (Version("de", "", "Übel"), Version("en", "", "A high fever."))


def test_faulty_units_are_skipped_with_their_cause(read):
    faulty = PAIR.replace("Übel", " ") + PAIR.replace("de_DE", "xx")
    lonely, unknown, sound = read(memory(faulty + PAIR))
    assert (lonely.position, lonely.reason) == (
        "unit 1, line 1",
        "it has no text in a second language",
    )
    assert (unknown.reason, sound.id) == ("“xx” is not a language", "memory.en-de-3")


def test_a_memory_that_is_cut_off_is_refused(read):
    with pytest.raises(FileError, match="cut off"):
        read(memory(PAIR * 2)[:-30])
