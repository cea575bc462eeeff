"""The JSONL files that are annotated without being stored."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from corpus.core import limits
from corpus.core.files.jsonl import read_jsonl
from corpus.core.language_codes import language_code
from corpus.core.records.record import Skipped, Version
from jobs.core.errors import FileError, UserError
from linguistics.languages import detect_language
from linguistics.messages import message

T = TypeVar("T")
Fields = dict[str, Any]


@dataclass(frozen=True)
class GivenText:
    """A document from an input file, in one language."""

    id: str | int
    version: Version
    journal: str


def read_texts(path: Path) -> list[GivenText]:
    """Reads the documents of a JSONL file, or raises a FileError with the faulty line."""
    return read_rows(path, given_text)


def read_rows(path: Path, parse: Callable[[Fields], T]) -> list[T]:
    """Parses each row of a JSONL file, or raises a FileError with the faulty line.

    The whole file is read first, so that a fault leaves no half-written output.
    """
    parsed = []
    for row in read_jsonl(path):
        if isinstance(row, Skipped):
            raise FileError(row.file, row.reason, row.position)
        position, fields = row
        try:
            parsed.append(parse({name.lower(): value for name, value in fields.items()}))
        except UserError as error:
            raise FileError(path.name, str(error), position) from None
    return parsed


def given_text(fields: Fields) -> GivenText:
    """Checks a row's id, texts and language, and raises a UserError with the cause of a fault."""
    if not isinstance(fields.get("id"), str | int):
        raise UserError(message('"id" is missing'))
    return GivenText(fields["id"], given_version(fields), _text(fields, "subdomain"))


def given_version(fields: Fields) -> Version:
    """Checks a row's title, text and language; the language is detected if it has none."""
    if fields.get("title") is None and fields.get("text") is None:
        raise UserError(message('a "title" or a "text" is required'))
    title, body, named = (_text(fields, name) for name in ("title", "text", "lang"))
    if len(title) + len(body) > limits.DOCUMENT_CHARACTERS:
        raise UserError(
            message(
                "the text is over the limit of {limit:,} characters",
                limit=limits.DOCUMENT_CHARACTERS,
            )
        )
    lang = language_code(named) if named else detect_language(f"{title} {body}")
    if lang is None:
        raise UserError(
            message('"{lang}" is not a language; use a code such as de or en', lang=named)
        )
    return Version(lang, title, body)


def _text(fields: Fields, name: str) -> str:
    value = fields.get(name)
    if not isinstance(value, str | None):
        raise UserError(message('"{field}" must be text', field=name))
    return value or ""
