"""Rows of cells from separated text and from workbooks, before any column has a meaning."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from corpus.core import limits
from corpus.core.office import checked_package
from jobs.core.errors import FileError

SEPARATORS = ("\t", ",", ";", "|")
_WORKBOOK = "XLSX workbook"

csv.field_size_limit(limits.TEXT_BYTES)

# A cell is quoted only if its quotes close before the next tab, so that a term which merely
# starts with a quote cannot swallow the rows after it.
_TAB_CELL = re.compile(r'(?:"((?:[^"\t]|"")*+)"|([^\t\r\n]*))(\t|\r\n|\r|\n|\Z)')
_TAB_CELL_WITH_TABS = re.compile(r'(?:"((?:[^"]|"")*+)"|([^\t\r\n]*))(\t|\r\n|\r|\n|\Z)')
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")


@dataclass(frozen=True, slots=True)
class GridRow:
    position: str
    cells: list[str]
    fault: str = ""


def separated_rows(text: str, separator: str) -> Iterator[GridRow]:
    """With a space after the separator, as in ", ", spaces before a cell are not part of it."""
    return _tab_rows(text) if separator == "\t" else _quoted_rows(text, separator)


def _quoted_rows(text: str, separator: str) -> Iterator[GridRow]:
    stream = io.StringIO(text, newline="")
    rows = partial(
        csv.reader, delimiter=separator[0], skipinitialspace=" " in separator, strict=True
    )
    reader = rows(iter(stream.readline, ""))
    number = 1
    while (start := stream.tell()) < len(text):
        lines_before = reader.line_num
        try:
            yield GridRow(f"line {number}", next(reader))
            number += reader.line_num - lines_before
        except csv.Error:
            fault = 'a quoted cell is not closed; inside one, write each " twice'
            yield GridRow(f"line {number}", [], fault)
            # Only this line is lost, not those that its open quote ran over.
            stream.seek(start)
            stream.readline()
            reader = rows(iter(stream.readline, ""))
            number += 1


def _tab_rows(text: str) -> Iterator[GridRow]:
    offset, number, width = 0, 1, 0
    while offset < len(text) and (line := _LINE.match(text, offset)):
        cells, end, lines = line[1].split("\t"), line.end(), 1
        if '"' in line[1]:
            cells, end = _tab_cells(text, offset, _TAB_CELL)
            if len(cells) != width:
                with_tabs = _tab_cells(text, offset, _TAB_CELL_WITH_TABS)
                if len(with_tabs[0]) == width and _has_stray_cells(cells, width):
                    cells, end = with_tabs
            lines = max(text.count("\n", offset, end), 1)
        yield GridRow(f"line {number}", cells)
        offset, number, width = end, number + lines, max(width, len(cells))


def _has_stray_cells(cells: list[str], width: int) -> bool:
    return len(cells) > width or cells[-1].startswith('"')


def _tab_cells(text: str, offset: int, pattern: re.Pattern[str]) -> tuple[list[str], int]:
    cells = []
    while cell := pattern.match(text, offset):
        cells.append(cell[2] if cell[1] is None else cell[1].replace('""', '"'))
        offset = cell.end()
        if cell[3] != "\t":
            break
    return cells, offset


def workbook_sheets(path: Path) -> list[Iterator[GridRow]]:
    # Importing openpyxl takes a quarter of a second, which most commands can do without.
    import openpyxl

    data = checked_package(path, _WORKBOOK)
    with _reading_workbook(path), warnings.catch_warnings(action="ignore"):
        sheets = openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets
    cells = 0

    def rows(sheet: Any) -> Iterator[GridRow]:
        nonlocal cells
        with _reading_workbook(path):
            # Some writers state a sheet's size wrongly, which would cut off rows.
            sheet.reset_dimensions()
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                # A few bytes can place a cell far out, and all before it are then made up.
                cells += len(values)
                if cells > limits.WORKBOOK_CELLS or number > limits.SHEET_ROWS:
                    limit = f"{limits.WORKBOOK_CELLS:,} cells or {limits.SHEET_ROWS:,} rows a sheet"
                    raise FileError(path.name, f"it is over the limit of {limit}; split it")
                yield GridRow(f"sheet {sheet.title}, row {number}", list(map(_cell_text, values)))

    return list(map(rows, sheets))


@contextmanager
def _reading_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged workbook.
        raise FileError(path.name, f"it is not a readable {_WORKBOOK}") from error


def _cell_text(value: object) -> str:
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    return "" if value is None else str(value)
