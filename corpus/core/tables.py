"""Tables as people save them, read by column name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from corpus.core.cut_tables import uncut_rows
from corpus.core.files import read_head, read_text
from corpus.core.grids import SEPARATORS, GridRow, separated_rows, workbook_sheets
from corpus.core.records import Skipped
from jobs.core.errors import FileError

# Each column's own name with the other names it may go by, best first.
Columns = Mapping[str, Sequence[str]]
_Matcher = Callable[[list[str]], dict[str, int]]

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
    # Counted only where no name is known: how many of the first rows are as wide as this one.
    regular_rows: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    headings: list[str]
    # The heading that each column is read from.
    matched: dict[str, str]
    rows: Iterator[Row | Skipped]


def read_table(path: Path, columns: Columns, required: Collection[str]) -> Iterator[Row]:
    """The rows of a CSV, TSV or XLSX file with their cells trimmed. A broken row is an error."""
    for row in read_rows(path, columns, required):
        if isinstance(row, Skipped):
            raise FileError(row.file, row.reason, row.position)
        yield Row(row.position, {name: cell.strip() for name, cell in row.cells.items()})


def read_rows(path: Path, columns: Columns, required: Collection[str]) -> Iterator[Row | Skipped]:
    """Like `read_table`, but cells stay as they are and a broken row is only skipped."""
    table = open_table(path, columns, required)
    missing = ", ".join(name for name in required or columns if name not in table.matched)
    if not table.matched or not table.matched.keys() >= {*required}:
        raise NoHeader(path.name, f"no header row names these columns: {missing}")
    yield from table.rows


def open_table(
    path: Path,
    columns: Columns,
    required: Collection[str] = (),
    mapped: Mapping[str, str] | None = None,
) -> Table:
    """`mapped` gives a column the heading that it is read from instead, or "" for none."""
    match = partial(match_columns, columns=columns, mapped=mapped)
    if read_head(path, 4) == ZIP_MAGIC:
        sheets = [_sheet(rows, match) for rows in workbook_sheets(path)]
    else:
        sheets = [_separated_table(read_text(path), match)]
    usable = [sheet for sheet in sheets if sheet[0].places.keys() >= {*required}]
    best = max(
        (header for header, _ in usable or sheets),
        key=lambda header: (len(header.places), header.regular_rows),
        default=_Header(0, [], {}),
    )
    rows = (
        row
        for header, rows in usable
        # A sheet of notes may happen to hold one column's name.
        if header.places and len(header.places) >= min(len(best.places), 2)
        for row in _rows_below(path, header, rows, columns)
    )
    matched = {column: best.cells[place].strip() for column, place in best.places.items()}
    headers = [best, *(header for header, _ in usable if len(header.places) > 1)]
    headings = dict.fromkeys(cell.strip() for header in headers for cell in header.cells)
    return Table(list(filter(None, headings)), matched, rows)


def match_columns(
    names: Iterable[str], columns: Columns, mapped: Mapping[str, str] | None = None
) -> dict[str, int]:
    """Where each column stands among these names, whatever their case and punctuation."""
    places: dict[str, int] = {}
    for place, name in enumerate(names):
        places.setdefault(heading_key(name), place)
    matches: dict[str, int] = {}
    for column, aliases in columns.items():
        chosen = [mapped[column]] if mapped and column in mapped else []
        for key in map(heading_key, () if chosen == [""] else (*chosen, column, *aliases)):
            if key in places:
                matches.setdefault(column, places[key])
    return matches


def heading_key(name: str) -> str:
    name = unicodedata.normalize("NFC", name).casefold()
    return re.sub(r"[\W_]+", "", name) or name.strip()


def _sheet(rows: Iterator[GridRow], match: _Matcher) -> tuple[_Header, Iterator[GridRow]]:
    top = list(islice(rows, _ROWS_ABOVE_HEADER))
    return _find_header(top, match), chain(top, rows)


def _separated_table(text: str, match: _Matcher) -> tuple[_Header, Iterator[GridRow]]:
    headers = {
        separator: _find_header(separated_rows(text[:_HEAD_CHARACTERS], separator), match)
        for separator in SEPARATORS
    }
    best = max(headers, key=lambda each: (len(headers[each].places), headers[each].regular_rows))
    is_spaced = best != "\t" and any(cell.startswith(" ") for cell in headers[best].cells[1:])
    return headers[best], separated_rows(text, f"{best} " if is_spaced else best)


def _find_header(rows: Iterable[GridRow], match: _Matcher) -> _Header:
    top = [row.cells for row in islice(rows, _ROWS_ABOVE_HEADER)]
    candidates = (_Header(index, cells, match(cells)) for index, cells in enumerate(top))
    header = max(candidates, key=lambda header: len(header.places), default=_Header(0, [], {}))
    if header.places or not top:
        return header
    # No name is known. The first full row of the usual width is offered, to choose columns from.
    widths = Counter(len(cells) for cells in top if len(cells) > 1)
    width, count = widths.most_common(1)[0] if widths else (1, 0)
    filled = [sum(map(bool, cells)) if len(cells) == width else 0 for cells in top]
    index = filled.index(max(filled))
    return _Header(index, top[index], {}, count)


def _rows_below(
    path: Path, header: _Header, rows: Iterable[GridRow], columns: Columns
) -> Iterator[Row | Skipped]:
    width = len(header.cells)
    places = [(name, header.places.get(name, width)) for name in columns]
    for row in uncut_rows(path, width, islice(rows, header.index + 1, None)):
        if row.fault:
            yield Skipped(path.name, row.position, row.fault)
        elif "".join(row.cells[width:]).strip():
            cause = f"the row has {len(row.cells)} cells, but the header has {width}"
            yield Skipped(path.name, row.position, cause)
        elif row.cells != header.cells and "".join(row.cells).strip():
            cells = row.cells[:width]
            cells += [""] * (width + 1 - len(cells))
            yield Row(row.position, {name: cells[place] for name, place in places})
