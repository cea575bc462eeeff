"""Queries with the concepts that they should be read as, in a table or in JSON Lines."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpus.core.files.jsonl import read_jsonl
from corpus.core.files.opening import read_head
from corpus.core.files.tables import read_rows
from corpus.core.language_codes import language_code
from corpus.core.records.record import Skipped
from evaluation.core.gold.faults import Faults
from evaluation.core.gold.items import GoldQuery
from jobs.core.errors import UserError
from linguistics.messages import message

_COLUMNS = {
    "query": ("Anfrage", "Suchanfrage"),
    "concepts": ("concept", "Konzepte", "Konzept"),
    "kind": ("Art",),
    "lang": ("language", "Sprache"),
}
_MESH_PREFIX = re.compile(r"^mesh:", re.IGNORECASE)


def queries_in(path: Path, lang: str, faults: Faults) -> Iterator[GoldQuery]:
    """Yields a file's queries. A faulty row goes to `faults` instead."""
    for row in _rows(path):
        if isinstance(row, Skipped):
            faults.add(row.file, row.reason, row.position)
            continue
        position, fields = row
        with faults.at(path.name, position):
            yield _query({name: str(fields.get(name) or "").strip() for name in _COLUMNS}, lang)


def _rows(path: Path) -> Iterator[tuple[str, dict[str, Any]] | Skipped]:
    if read_head(path).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        yield from read_jsonl(path)
        return
    for row in read_rows(path, _COLUMNS, required=("query", "concepts")):
        yield row if isinstance(row, Skipped) else (row.position, row.cells)


def _query(cells: dict[str, str], default_lang: str) -> GoldQuery:
    if not cells["query"]:
        raise UserError(message("the query is empty"))
    lang = language_code(cells["lang"]) if cells["lang"] else default_lang
    if lang is None:
        raise UserError(message("“{lang}” is not a language such as de or en", lang=cells["lang"]))
    return GoldQuery(cells["query"], required_parts(cells["concepts"]), cells["kind"].lower(), lang)


def required_parts(concepts: str) -> tuple[tuple[str, ...], ...]:
    """Reads `A/B|C`: one of A and B is required, and so is C."""
    parts = tuple(
        tuple(_MESH_PREFIX.sub("", id.strip()) for id in part.split("/"))
        for part in concepts.split("|")
    )
    if not all(re.fullmatch(r"[^\s,;\[\]]+", id) for part in parts for id in part):
        raise UserError(
            message(
                "the concepts must be ids, with | between those that are required and / between "
                "those of which one will do, as in D006333|D004232/D049994"
            )
        )
    return parts
