"""Telling a file's format from its content."""

import re
from collections.abc import Collection
from enum import StrEnum
from pathlib import Path

from corpus.core.files.opening import plain_name, read_head
from corpus.core.files.tables import Columns, NoHeader, read_rows
from corpus.core.files.xml import root_tag
from jobs.core.errors import FileError
from linguistics.messages import joined, message
from terminology.core.readers import babelon, cui_table, headings, term_table
from terminology.core.readers.rrf import table_named


class ReleaseFormat(StrEnum):
    """The formats of terminology and co-indexing files. Releases store the values."""

    MESH = "mesh"
    MESH_SUPPLEMENT = "mesh-supplement"
    UMLS = "umls"
    OBO = "obo"
    BABELON = "babelon"
    CLAML = "claml"
    TERM_TABLE = "term-table"
    CUI_TABLE = "cui-table"
    COINDEXING = "coindexing"
    COOCCURRENCES = "cooccurrences"
    MRCOC = "mrcoc"


PAIR_FORMATS = (ReleaseFormat.COOCCURRENCES, ReleaseFormat.MRCOC)
COINDEXING_FORMATS = (ReleaseFormat.COINDEXING, *PAIR_FORMATS)


class UnknownFormat(FileError):
    """The file may be sound, but it is none of ours."""


_ROOT_TAGS = {
    "DescriptorRecordSet": ReleaseFormat.MESH,
    "DescriptorRecord": ReleaseFormat.MESH,
    "SupplementalRecordSet": ReleaseFormat.MESH_SUPPLEMENT,
    "SupplementalRecord": ReleaseFormat.MESH_SUPPLEMENT,
    "ClaML": ReleaseFormat.CLAML,
}
_LINES = {
    ReleaseFormat.COOCCURRENCES: re.compile(
        rb"(?im)^(?:D\d+ *\|[^|\n]*\| *D\d+ *\|[^|\n]*\| *\d|DUI1\|)"
    ),
    ReleaseFormat.UMLS: re.compile(rb"(?m)^C\d{7}\|[A-Z]{3}\|[A-Za-z]\|L\d"),
    ReleaseFormat.OBO: re.compile(rb"(?im)^(?:format-version:|\[Term\]\s*$)"),
}
_TABLES = (
    (ReleaseFormat.TERM_TABLE, term_table.COLUMNS, term_table.REQUIRED),
    (ReleaseFormat.BABELON, babelon.COLUMNS, babelon.REQUIRED),
    (ReleaseFormat.CUI_TABLE, cui_table.COLUMNS, cui_table.REQUIRED),
)
# White space and byte order marks.
_BEFORE_TEXT = b" \t\r\n\xef\xbb\xbf\xfe\xff"


def terminology_format(path: Path) -> ReleaseFormat:
    """Recognises a file that was given as terminology, or raises UnknownFormat."""
    head = _head(path)
    # A subset of UMLS may have empty tables.
    if not (read_head(path, 1) or is_rrf(path)):
        raise UnknownFormat(path.name, message("it is empty"))
    if head.lower().startswith((b"<!doctype html", b"<html")):
        raise UnknownFormat(path.name, message("it is a web page, not a terminology"))
    if head.startswith(b"<"):
        if (root := root_tag(path)) not in _ROOT_TAGS:
            cause = message(
                "this XML starts with <{root}>, so it is neither MeSH nor ClaML", root=root
            )
            raise UnknownFormat(path.name, cause)
        return _ROOT_TAGS[root]
    return _format_of_lines(path, head) or _table_format(path)


def coindexing_format(path: Path) -> ReleaseFormat:
    """Recognises a file that was given as co-indexing, or raises UnknownFormat."""
    if found := _format_of_lines(path, _head(path)):
        return found
    if not (lack := _lack(path, headings.COLUMNS, headings.REQUIRED)):
        return ReleaseFormat.COINDEXING
    try:
        # The caller then says that this is a terminology.
        return terminology_format(path)
    except FileError:
        raise UnknownFormat(path.name, lack) from None


def is_rrf(path: Path) -> bool:
    """Tells whether the name is that of a table in UMLS's Rich Release Format."""
    return ".rrf" in plain_name(path)


def _head(path: Path) -> bytes:
    """Without the zero bytes of UTF-16."""
    return read_head(path).replace(b"\0", b"").replace(b"\r", b"\n").lstrip(_BEFORE_TEXT)


def _format_of_lines(path: Path, head: bytes) -> ReleaseFormat | None:
    found = next((format for format, line in _LINES.items() if line.search(head)), None)
    table = table_named(path.name)
    if table and found != ReleaseFormat.COOCCURRENCES and (is_rrf(path) or head.count(b"|") > 3):
        return ReleaseFormat.MRCOC if table == "MRCOC" else ReleaseFormat.UMLS
    if not found and is_rrf(path):
        raise UnknownFormat(path.name, message("it is not one of the UMLS tables that are read"))
    return found


def _table_format(path: Path) -> ReleaseFormat:
    causes = []
    for format, columns, required in _TABLES:
        if not (lack := _lack(path, columns, required)):
            return format
        causes.append(lack)
    cause = message("its format is not known; for a term table, {cause}", cause=causes[0])
    if not _lack(path, headings.COLUMNS, headings.REQUIRED):
        advice = message("if it lists the headings of records, import it as co-indexing")
        cause = joined("; ", [cause, advice])
    raise UnknownFormat(path.name, cause)


def _lack(path: Path, columns: Columns, required: Collection[str]) -> str:
    """Why the file is not such a table, or nothing if it is."""
    try:
        next(read_rows(path, columns, required), None)
    except NoHeader as error:
        return error.cause
    return ""
