"""Terminology files, recognised by their content."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path

from corpus.core.files import read_head
from corpus.core.xml import root_tag
from jobs.core.errors import FileError
from terminology.core.readers.mesh import ROOT_TAGS, read_mesh
from terminology.core.readers.term_table import read_term_table
from terminology.core.records import ConceptRecord


class Format(StrEnum):
    MESH = "mesh"
    TERM_TABLE = "term-table"
    COINDEXING = "coindexing"


_READERS: dict[Format, Callable[[Path], Iterator[ConceptRecord]]] = {
    Format.MESH: read_mesh,
    Format.TERM_TABLE: read_term_table,
}
# White space, byte order marks and the zero bytes of UTF-16.
_BEFORE_MARKUP = b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"


def terminology_format(path: Path) -> Format:
    if not read_head(path).lstrip(_BEFORE_MARKUP).startswith(b"<"):
        return Format.TERM_TABLE
    if (root := root_tag(path)) not in ROOT_TAGS:
        raise FileError(
            path.name,
            f"this XML starts with <{root}>; MeSH descriptors start with <{ROOT_TAGS[0]}>",
        )
    return Format.MESH


def read_concepts(path: Path) -> Iterator[ConceptRecord]:
    """A concept may come in several records."""
    return _READERS[terminology_format(path)](path)
