"""Telling a file's format from its content."""

import re
from collections.abc import Collection
from enum import StrEnum
from functools import cache
from pathlib import Path

from corpus.core.files.opening import plain_name, read_head
from corpus.core.files.tables import Columns, NoHeader, open_table, read_rows
from corpus.core.files.xml import root_tag
from jobs.core.errors import FileError
from linguistics.messages import joined, message
from terminology.core.readers import (
    babelon,
    cui_table,
    headings,
    icd,
    icd_alphabet,
    language_table,
    sssom,
    term_table,
    word_list,
)
from terminology.core.readers.headerless import Top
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
    LANGUAGE_TABLE = "language-table"
    ICD_CODES = "icd-codes"
    ICD_GROUPS = "icd-groups"
    ICD_CHAPTERS = "icd-chapters"
    ICD_ALPHABET = "icd-alphabet"
    ALPHA_ID = "alpha-id"
    WORD_LIST = "word-list"
    FORMULARY = "formulary"
    SSSOM = "sssom"
    CUI_TABLE = "cui-table"
    COINDEXING = "coindexing"
    COOCCURRENCES = "cooccurrences"
    MRCOC = "mrcoc"


PAIR_FORMATS = (ReleaseFormat.COOCCURRENCES, ReleaseFormat.MRCOC)
COINDEXING_FORMATS = (ReleaseFormat.COINDEXING, *PAIR_FORMATS)
ICD_FORMATS = (
    ReleaseFormat.ICD_CODES,
    ReleaseFormat.ICD_GROUPS,
    ReleaseFormat.ICD_CHAPTERS,
    ReleaseFormat.ICD_ALPHABET,
    ReleaseFormat.ALPHA_ID,
)
# These join the ids of other files, and have no terms.
LINK_FORMATS = (ReleaseFormat.SSSOM, ReleaseFormat.CUI_TABLE)
# These have words, but no concepts of their own.
WORDING_FORMATS = (
    ReleaseFormat.ICD_ALPHABET,
    ReleaseFormat.ALPHA_ID,
    ReleaseFormat.WORD_LIST,
    ReleaseFormat.FORMULARY,
)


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
_SHAPES = {
    ReleaseFormat.ICD_CODES: icd.is_code_row,
    ReleaseFormat.ICD_GROUPS: icd.is_group_row,
    ReleaseFormat.ICD_ALPHABET: icd_alphabet.is_alphabet_row,
    ReleaseFormat.ALPHA_ID: icd_alphabet.is_alpha_id_row,
}
_CHAPTER_TITLE = re.compile("krankheiten|neubildungen", re.IGNORECASE)
_TABLES = (
    (ReleaseFormat.TERM_TABLE, term_table.COLUMNS, term_table.REQUIRED),
    (ReleaseFormat.BABELON, babelon.COLUMNS, babelon.REQUIRED),
    (ReleaseFormat.SSSOM, sssom.COLUMNS, sssom.REQUIRED),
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
    return _format_of_lines(path, head) or _format_of_shape(path) or _table_format(path)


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


def _format_of_shape(path: Path) -> ReleaseFormat | None:
    top = Top(path)
    for format, shape in _SHAPES.items():
        if top.separator_for(shape) is not None:
            return format
    # Any numbered list has the chapters' shape.
    if top.separator_for(icd.is_chapter_row) is not None and _CHAPTER_TITLE.search(top.text):
        return ReleaseFormat.ICD_CHAPTERS
    return None


def _table_format(path: Path) -> ReleaseFormat:
    text_of = cache(sssom.without_metadata)

    def header(columns: Columns, required: Collection[str] = ()) -> dict[str, str]:
        return open_table(path, columns, required, text_of=text_of).matched

    for format, columns, required in _TABLES:
        if header(columns, required).keys() >= {*required}:
            return format
    if language_table.has_languages(path, text_of):
        return ReleaseFormat.LANGUAGE_TABLE
    # A table with ids is a term table that lacks a column, whatever else it has.
    has_ids = header(term_table.COLUMNS).keys() >= {"concept", "term"}
    if layout := word_list.layout_of(header(word_list.COLUMNS)):
        if layout.is_formulary:
            return ReleaseFormat.FORMULARY
        if not (has_ids and layout.word in ("word", "synonym")):
            return ReleaseFormat.WORD_LIST
    lack = _lack(path, term_table.COLUMNS, term_table.REQUIRED)
    cause = message("its format is not known; for a term table, {cause}", cause=lack)
    if not _lack(path, headings.COLUMNS, headings.REQUIRED):
        advice = message("if it lists the headings of records, import it as co-indexing")
    else:
        advice = message("a word list needs a header such as “Abkürzung, Bedeutung”")
    raise UnknownFormat(path.name, joined("; ", [cause, advice]))


def _lack(path: Path, columns: Columns, required: Collection[str]) -> str:
    """Why the file is not such a table, or nothing if it is."""
    try:
        next(read_rows(path, columns, required), None)
    except NoHeader as error:
        return error.cause
    return ""
