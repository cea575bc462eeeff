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
from corpus.core.files.markup import superscript
from corpus.core.files.office import checked_package
from corpus.core.files.positions import at_line
from corpus.core.files.symbol_fonts import as_drawn
from jobs.core.errors import FileError
from linguistics.messages import message

SEPARATORS = ("\t", ",", ";", "|")

csv.field_size_limit(limits.TEXT_BYTES)

# A cell is quoted only if its quotes close before the next tab, so that a term which merely
# starts with a quote cannot swallow the rows after it.
_TAB_CELL = re.compile(r'(?:"((?:[^"\t]|"")*+)"|([^\t\r\n]*))(\t|\r\n|\r|\n|\Z)')
_TAB_CELL_WITH_TABS = re.compile(r'(?:"((?:[^"]|"")*+)"|([^\t\r\n]*))(\t|\r\n|\r|\n|\Z)')
_OPEN_CELL = re.compile(r'"(?:[^"]|"")*+\Z')
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")


@dataclass(frozen=True, slots=True)
class GridRow:
    """The cells of one row, or in `fault` why they could not be read."""

    position: str
    cells: list[str]
    fault: str = ""
    # The file ends in this row, without a line break.
    unended: bool = False


def separated_rows(text: str, separator: str) -> Iterator[GridRow]:
    """The rows of CSV or TSV text.

    With a space after the separator, as in ", ", spaces before a cell are not part of it.
    """
    return _tab_rows(text) if separator == "\t" else _quoted_rows(text, separator)


def _quoted_rows(text: str, separator: str) -> Iterator[GridRow]:
    stream = io.StringIO(text, newline="")
    rows = partial(
        csv.reader, delimiter=separator[0], skipinitialspace=" " in separator, strict=True
    )
    reader = rows(iter(stream.readline, ""))
    number, unended = 1, _is_unended(text)
    while (start := stream.tell()) < len(text):
        lines_before = reader.line_num
        try:
            cells = next(reader)
            yield GridRow(at_line(number), cells, "", unended and stream.tell() == len(text))
            number += reader.line_num - lines_before
        except csv.Error as error:
            runs_to_end = unended and "end of data" in str(error)
            yield GridRow(at_line(number), [], _open_quote(), runs_to_end)
            # Only this line is lost, not those that its open quote ran over.
            stream.seek(start)
            stream.readline()
            reader = rows(iter(stream.readline, ""))
            number += 1


def _tab_rows(text: str) -> Iterator[GridRow]:
    offset, number, width, unended = 0, 1, 0, _is_unended(text)
    last_cell = text.rfind("\t") + 1
    ends_in_quote = unended and _OPEN_CELL.match(text, last_cell)
    while offset < len(text) and (line := _LINE.match(text, offset)):
        cells, end, lines = line[1].split("\t"), line.end(), 1
        if '"' in line[1]:
            cells, end = _tab_cells(text, offset, _TAB_CELL)
            if len(cells) != width:
                with_tabs = _tab_cells(text, offset, _TAB_CELL_WITH_TABS)
                if len(with_tabs[0]) == width and _has_stray_cells(cells, width):
                    cells, end = with_tabs
            lines = max(text.count("\n", offset, end), 1)
        if ends_in_quote and offset <= last_cell < end:
            yield GridRow(at_line(number), [], _open_quote(), unended=True)
            return
        yield GridRow(at_line(number), cells, "", unended and end == len(text))
        offset, number, width = end, number + lines, max(width, len(cells))


def _is_unended(text: str) -> bool:
    return not text.endswith(("\n", "\r"))


def _open_quote() -> str:
    return message('a quoted cell is not closed; inside one, write each " twice')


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
    """The rows of each sheet of an XLSX file, read as they are asked for."""
    # Importing openpyxl takes a quarter of a second, which most commands can do without.
    import openpyxl

    data = checked_package(path, _unreadable())
    with _reading_workbook(path), warnings.catch_warnings(action="ignore"):
        sheets = openpyxl.load_workbook(
            data, read_only=True, data_only=True, rich_text=True
        ).worksheets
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
                    cause = message(
                        "it is over the limit of {cells:,} cells or {rows:,} rows a sheet; "
                        "split it",
                        cells=limits.WORKBOOK_CELLS,
                        rows=limits.SHEET_ROWS,
                    )
                    raise FileError(path.name, cause)
                position = message("sheet {sheet}, row {number}", sheet=sheet.title, number=number)
                yield GridRow(position, list(map(_cell_text, values)))

    return list(map(rows, sheets))


@contextmanager
def _reading_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged workbook.
        raise FileError(path.name, _unreadable()) from error


def _unreadable() -> str:
    return message("it is not a readable XLSX workbook")


def _cell_text(value: object) -> str:
    if isinstance(value, list):
        return _unescaped(_formatted_text(value))
    if isinstance(value, str):
        return _unescaped(value)
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    return "" if value is None else str(value)


def _formatted_text(runs: list[Any]) -> str:
    """A cell with several formats, in which 10⁹ must not become 109, nor μg mg."""
    text = ""
    for run in runs:
        font = getattr(run, "font", None)
        part = as_drawn(str(run), (font and font.rFont) or "")
        text += superscript(text, part) if font and font.vertAlign == "superscript" else part
    return text


def _unescaped(text: str) -> str:
    """XLSX writes what XML cannot hold as `_x000D_`, in units of UTF-16."""
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text).replace("\r\n", "\n")
    return units.replace("\r", "\n").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
