"""The one way in for documents: recognises each file's format and hands it to its reader."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from corpus.core import pubmed, tmx
from corpus.core.document_rows import read_jsonl_documents, read_table_documents
from corpus.core.files import plain_name, read_head
from corpus.core.parallel import read_parallel, side_of
from corpus.core.records import Entry, Skipped
from corpus.core.tables import ZIP_MAGIC, NoHeader
from corpus.core.xml import root_tag
from jobs.core.errors import FileError

Reader = Callable[[Path], Iterator[Entry]]

# Raise this when a reader gives other records than before, so that known files are read again.
EDITION = 1

_FORMATS = "PubMed XML, TMX, JSON Lines, CSV, TSV, XLSX and line-aligned parallel files are read"
_XML_READERS: dict[str, Reader] = {
    **dict.fromkeys(pubmed.ROOTS, pubmed.read_pubmed),
    tmx.ROOT: tmx.read_tmx,
}
# Byte order marks, and the zero bytes between the letters of UTF-16.
_ENCODING_BYTES = b"\xef\xbb\xbf\xff\xfe\0"


def read_documents(paths: Iterable[Path]) -> Iterator[Entry]:
    """The files' records in order. A file that is damaged or has no readable record is an error."""
    sources: list[tuple[Path, Iterator[Entry]]] = []
    parallel: dict[str, list[tuple[str, Path]]] = {}
    for path in dict.fromkeys(paths):
        head = read_head(path).translate(None, _ENCODING_BYTES).lstrip()
        if not head:
            raise FileError(path.name, "the file is empty")
        if not head.startswith((b"<?xml", b'{"')) and (side := side_of(path)):
            parallel.setdefault(side[0], []).append((side[1], path))
        else:
            sources.append((path, _reader_for(path, head)(path)))
    sources += [(sides[0][1], read_parallel(name, sides)) for name, sides in parallel.items()]
    for path, entries in sources:
        yield from _insist_on_a_record(path, entries)


def _reader_for(path: Path, head: bytes) -> Reader:
    name = plain_name(path)
    if re.match(rb"\[\s*\{", head):
        raise FileError(path.name, "it is one JSON list; write one object a line (JSON Lines)")
    if head.startswith(b"{") or name.endswith((".jsonl", ".ndjson")):
        return read_jsonl_documents
    if name.endswith((".csv", ".tsv", ".xlsx")) and not head.startswith(b"<?xml"):
        return read_table_documents
    if head.startswith(b"<"):
        root = root_tag(path)
        if root not in _XML_READERS:
            raise FileError(path.name, f"XML with the root <{root}> is not a corpus; {_FORMATS}")
        return _XML_READERS[root]
    if not head.startswith((ZIP_MAGIC, b"%PDF")):
        return _read_unnamed_table
    raise _unknown_format(path)


def _read_unnamed_table(path: Path) -> Iterator[Entry]:
    try:
        yield from read_table_documents(path)
    except NoHeader:
        raise _unknown_format(path) from None


def _unknown_format(path: Path) -> FileError:
    return FileError(path.name, f"its format is not recognised; {_FORMATS}")


def _insist_on_a_record(path: Path, entries: Iterator[Entry]) -> Iterator[Entry]:
    first_fault: Skipped | None = None
    for entry in entries:
        yield entry
        if not isinstance(entry, Skipped):
            yield from entries
            return
        first_fault = first_fault or entry
    if first_fault is None:
        raise FileError(path.name, "it holds no record")
    cause = f"{first_fault.reason}; no record of the file could be read"
    raise FileError(first_fault.file, cause, first_fault.position)
