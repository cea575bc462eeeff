"""Co-indexing tables: the concepts that indexers gave each record."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from corpus.core.files.tables import read_table
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.fields import clean_text, concept_id

REQUIRED = ("record", "concepts")
COLUMNS = {
    "record": ("record", "pmid", "id", "datensatz"),
    "concepts": ("concepts", "concept", "headings", "konzepte", "schlagwörter"),
}
_SEPARATOR = re.compile(r"[|;,]")
# What spreadsheets make of a PMID: 10 051 933, 10051933.0 and 1.01E+07.
_FORMATTED_NUMBER = re.compile(r"(\d{1,3}(?:[ .,']\d{3})+|\d+)(?:[.,]00?)?")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+[eE]\+?\d+")


def read_headings(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each record once, with the concepts of all its rows. Records without any are left out."""
    records: dict[str, list[str]] = {}
    # One string per concept, however often it occurs.
    shared_id = cache(concept_id)
    for row in read_table(path, COLUMNS, REQUIRED):
        try:
            record = _record_id(row.cells["record"])
            for part in filter(str.strip, _SEPARATOR.split(row.cells["concepts"])):
                records.setdefault(record, []).append(shared_id(part))
        except ValueError as error:
            raise FileError(path.name, str(error), row.position) from None
    for record, concepts in records.items():
        yield record, sorted(set(concepts))


def _record_id(cell: str) -> str:
    id = clean_text(cell)
    if not id:
        raise ValueError(message("the record id is missing"))
    if _ROUNDED_NUMBER.fullmatch(id):
        raise ValueError(
            message("the record id “{id}” may have lost digits; save the column as text", id=id)
        )
    if number := _FORMATTED_NUMBER.fullmatch(id):
        return "".join(str(int(sign)) for sign in number[1] if sign.isdecimal())
    return id
