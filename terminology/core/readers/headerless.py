"""Tables without a header, such as BfArM's, which are known by the shape of their rows."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, islice
from pathlib import Path

from corpus.core.files.grids import SEPARATORS, GridRow, workbook_sheets
from corpus.core.files.opening import read_head, read_text
from corpus.core.files.positions import at_line
from corpus.core.files.tables import ZIP_MAGIC
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.codes import ICD_CODE
from terminology.core.records import ConceptRecord

# Tells whether these cells are a row of the format.
Shape = Callable[[list[str]], bool]

_TOP_ROWS = 30
_HEAD_BYTES = 40_000
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


class Top:
    """A file's first rows, split at each separator that it might have."""

    def __init__(self, path: Path) -> None:
        if _is_workbook(path):
            self._splits = {"": _first(_workbook_rows(path))}
        else:
            # Shapes are told by codes and numbers, so the encoding can wait.
            text = read_head(path, _HEAD_BYTES).replace(b"\0", b"").decode(errors="ignore")
            self._splits = {each: _first(_text_rows(text, each)) for each in SEPARATORS}

    @property
    def text(self) -> str:
        return " ".join(cell for rows in self._splits.values() for row in rows for cell in row)

    def separator_for(self, shape: Shape) -> str | None:
        """The separator by which most rows, below any title, have this shape."""
        for separator, rows in self._splits.items():
            fits = list(dropwhile(lambda fit: not fit, map(shape, rows)))
            if 2 * sum(fits) > len(fits) and len(rows) - len(fits) <= len(fits) + 2:
                return separator
        return None


def shaped_rows(path: Path, shape: Shape) -> Iterator[GridRow]:
    """The rows below any title or header. One of another shape or width is an error."""
    separator = Top(path).separator_for(shape)
    rows = _workbook_rows(path) if _is_workbook(path) else _text_rows(read_text(path), separator)
    width = 0
    for row in rows:
        if shape(row.cells) and width in (0, len(row.cells)):
            width = len(row.cells)
            yield row
        # What holds a code is no title and no header.
        elif width or any(map(ICD_CODE.fullmatch, row.cells)):
            cause = message("the row is not like the others; the file is damaged or cut off")
            raise FileError(path.name, cause, row.position)


def shaped_records(
    path: Path, shape: Shape, read: Callable[[list[str]], Iterable[ConceptRecord]]
) -> Iterator[ConceptRecord]:
    """What `read` makes of each row. Its ValueError becomes an error with the row's position."""
    for row in shaped_rows(path, shape):
        try:
            yield from read(row.cells)
        except ValueError as error:
            raise FileError(path.name, str(error), row.position) from None


def _is_workbook(path: Path) -> bool:
    return read_head(path, 4) == ZIP_MAGIC


def _first(rows: Iterator[GridRow]) -> list[list[str]]:
    return [row.cells for row in islice(rows, _TOP_ROWS)]


def _workbook_rows(path: Path) -> Iterator[GridRow]:
    for sheet in workbook_sheets(path)[:1]:
        for row in sheet:
            if cells := _trimmed(row.cells):
                yield GridRow(row.position, cells)


def _text_rows(text: str, separator: str | None) -> Iterator[GridRow]:
    for number, line in enumerate(_LINE_BREAK.split(text.lstrip("\ufeff")), 1):
        if cells := _trimmed(_cells(line, separator or SEPARATORS[0])):
            yield GridRow(at_line(number), cells)


def _cells(line: str, separator: str) -> list[str]:
    """BfArM quotes nothing, and a title may begin with a quote; a spreadsheet does quote."""
    if '"' in line:
        try:
            return next(csv.reader([line], delimiter=separator, strict=True))
        except csv.Error:
            pass
    return line.split(separator)


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
