"""Documents from JSON Lines and tables, one language of one document in each row."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from corpus.core.admission import BadRecord, admit, storable, year_in
from corpus.core.jsonl import read_jsonl
from corpus.core.language_codes import language_code
from corpus.core.records import DocumentRecord, Entry, Skipped, Superseded, Version
from corpus.core.tables import match_columns, read_rows
from linguistics.languages import detect_language

COLUMNS = {
    "id": ("document id", "doc id", "record id", "Dokument-ID", "Kennung"),
    "lang": ("language", "Sprache"),
    "title": ("Titel", "article title", "Überschrift"),
    "text": ("abstract", "body", "abstract note", "Zusammenfassung", "Volltext", "Inhalt"),
    "subdomain": ("journal", "journal/book", "source title", "Zeitschrift", "Fachgebiet"),
    "year": ("publication year", "Jahr", "Erscheinungsjahr"),
    "authors": ("author", "Autoren", "Autor", "Verfasser"),
    "pmid": ("PubMed ID",),
    "doi": (),
    "publication_types": ("publication type", "Publikationstyp"),
    "headings": (),
}
_UNSTATED_LANGUAGES = {"", "und", "unknown", "unbekannt"}
_DETECTED_CHARACTERS = 2000


def read_jsonl_documents(path: Path) -> Iterator[Entry]:
    rows = (
        row if isinstance(row, Skipped) else (row[0], _named_fields(row[1]))
        for row in read_jsonl(path)
    )
    return _documents(path, rows)


def read_table_documents(path: Path) -> Iterator[Entry]:
    rows = (
        row if isinstance(row, Skipped) else (row.position, row.cells)
        for row in read_rows(path, COLUMNS, required=())
    )
    return _documents(path, rows)


def _named_fields(fields: dict[str, Any]) -> dict[str, Any]:
    values = list(fields.values())
    return {name: values[place] for name, place in _places(tuple(fields)).items()}


@lru_cache(maxsize=64)
def _places(keys: tuple[str, ...]) -> dict[str, int]:
    return match_columns(keys, COLUMNS)


def _documents(
    path: Path, rows: Iterable[tuple[str, Mapping[str, Any]] | Skipped]
) -> Iterator[Entry]:
    seen: dict[tuple[str, str], str] = {}
    for row in rows:
        if isinstance(row, Skipped):
            yield row
            continue
        position, fields = row
        try:
            record = admit(_document(fields))
        except BadRecord as error:
            yield Skipped(path.name, position, str(error))
            continue
        key = (record.id, record.versions[0].lang)
        if key in seen:
            reason = f"{position} has the same id and language ({key[0]}, {key[1]}) and replaces it"
            yield Superseded(path.name, seen[key], reason)
        seen[key] = position
        yield record


def _document(fields: Mapping[str, Any]) -> DocumentRecord:
    title, body = _text(fields, "title"), _text(fields, "text")
    pmid, doi = _label(fields, "pmid"), _label(fields, "doi")
    return DocumentRecord(
        id=_label(fields, "id") or pmid or doi or _id_from_content(title, body),
        versions=(Version(_language(_label(fields, "lang"), f"{title} {body}"), title, body),),
        subdomain=_label(fields, "subdomain"),
        year=year_in(_label(fields, "year")),
        authors=_labels(fields, "authors"),
        pmid=pmid,
        doi=doi,
        publication_types=_labels(fields, "publication_types"),
        headings=_labels(fields, "headings"),
        partial=True,
    )


def _language(stated: str, text: str) -> str:
    if stated.lower() in _UNSTATED_LANGUAGES:
        return detect_language(text[:_DETECTED_CHARACTERS])
    if code := language_code(stated):
        return code
    raise BadRecord(f"{stated[:40]!r} is not a language; use a code such as de or en")


def _id_from_content(title: str, body: str) -> str:
    return hashlib.sha256(f"{title}\n{body}".encode()).hexdigest()[:16]


def _text(fields: Mapping[str, Any], name: str) -> str:
    text = _as_text(fields.get(name), name)
    return text if text.strip() else ""


def _label(fields: Mapping[str, Any], name: str) -> str:
    return _as_text(fields.get(name), name).strip()


def _labels(fields: Mapping[str, Any], name: str) -> tuple[str, ...]:
    value = fields.get(name)
    items = value if isinstance(value, list) else re.split(r"[;|]", _as_text(value, name))
    return tuple(filter(None, (_as_text(item, name).strip() for item in items)))


def _as_text(value: object, name: str) -> str:
    # pandas writes a missing value as NaN, and whole numbers beside it as floats.
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bool | list | dict):
        raise BadRecord(f"the value of {name} is not text")
    return storable(str(value))
