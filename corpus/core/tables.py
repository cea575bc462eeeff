"""Tables as people save them, read by column name."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from corpus.core.files import read_head, read_text
from corpus.core.grids import SEPARATORS, GridRow, separated_rows, workbook_sheets
from corpus.core.records import Skipped
from jobs.core.errors import FileError

# Each column's own name with the other names it may go by, best first.
Columns = Mapping[str, Sequence[str]]

ZIP_MAGIC = b"PK\x03\x04"
_ROWS_ABOVE_HEADER = 30
_HEAD_CHARACTERS = 20_000


class NoHeader(FileError):
    """None of the first rows names the columns that are needed."""


@dataclass(frozen=True, slots=True)
class Row:
    position: str
    # Every column that was asked for; one that the file lacks is empty.
    cells: dict[str, str]


@dataclass(frozen=True, slots=True)
class _Header:
    index: int
    cells: list[str]
    places: dict[str, int]


def read_table(path: Path, columns: Columns, required: Collection[str]) -> Iterator[Row]:
    """The rows of a CSV, TSV or XLSX file with their cells trimmed. A broken row is an error."""
    for row in read_rows(path, columns, required):
        if isinstance(row, Skipped):
            raise FileError(row.file, row.reason, row.position)
        yield Row(row.position, {name: cell.strip() for name, cell in row.cells.items()})


def read_rows(path: Path, columns: Columns, required: Collection[str]) -> Iterator[Row | Skipped]:
    """Like `read_table`, but cells stay as they are and a broken row is only skipped."""
    tables: Sequence[tuple[_Header, Iterable[GridRow]]]
    if read_head(path, 4) == ZIP_MAGIC:
        tables = [(_find_header(rows, columns), rows) for rows in workbook_sheets(path)]
    else:
        tables = [_separated_table(read_text(path), columns)]
    usable = [
        table for table in tables if table[0].places and table[0].places.keys() >= {*required}
    ]
    if not usable:
        found = max((header.places for header, _ in tables), key=len, default={})
        missing = ", ".join(name for name in required or columns if name not in found)
        raise NoHeader(path.name, f"no header row names these columns: {missing}")
    most = max(len(header.places) for header, _ in usable)
    for header, rows in usable:
        # A sheet of notes may happen to hold one column's name.
        if len(header.places) >= min(most, 2):
            yield from _rows_below(path, header, rows, columns)


def match_columns(names: Iterable[str], columns: Columns) -> dict[str, int]:
    """Where each column stands among these names, whatever their case and punctuation."""
    places: dict[str, int] = {}
    for place, name in enumerate(names):
        places.setdefault(_key(name), place)
    matches: dict[str, int] = {}
    for column, aliases in columns.items():
        for key in map(_key, (column, *aliases)):
            if key in places:
                matches.setdefault(column, places[key])
    return matches


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _separated_table(text: str, columns: Columns) -> tuple[_Header, Iterator[GridRow]]:
    headers = {
        separator: _find_header(separated_rows(text[:_HEAD_CHARACTERS], separator), columns)
        for separator in SEPARATORS
    }
    best = max(headers, key=lambda separator: len(headers[separator].places))
    is_spaced = best != "\t" and any(cell.startswith(" ") for cell in headers[best].cells[1:])
    return headers[best], separated_rows(text, f"{best} " if is_spaced else best)


def _find_header(rows: Iterable[GridRow], columns: Columns) -> _Header:
    candidates = (
        _Header(index, row.cells, match_columns(row.cells, columns))
        for index, row in enumerate(islice(rows, _ROWS_ABOVE_HEADER))
    )
    return max(candidates, key=lambda header: len(header.places), default=_Header(0, [], {}))


def _rows_below(
    path: Path, header: _Header, rows: Iterable[GridRow], columns: Columns
) -> Iterator[Row | Skipped]:
    width = len(header.cells)
    places = [(name, header.places.get(name, width)) for name in columns]
    for row in islice(rows, header.index + 1, None):
        if row.fault:
            yield Skipped(path.name, row.position, row.fault)
        elif "".join(row.cells[width:]).strip():
            cause = f"the row has {len(row.cells)} cells, but the header has {width}"
            yield Skipped(path.name, row.position, cause)
        elif row.cells != header.cells and "".join(row.cells).strip():
            cells = row.cells[:width]
            cells += [""] * (width + 1 - len(cells))
            yield Row(row.position, {name: cells[place] for name, place in places})
