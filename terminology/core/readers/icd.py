"""The three files in which BfArM publishes ICD-10-GM's codes, groups and chapters."""

import re
from collections.abc import Iterator
from pathlib import Path

from terminology.core.codes import ICD, ICD_CODE, canonical_id
from terminology.core.readers.codes import code_record
from terminology.core.readers.fields import term_text
from terminology.core.readers.headerless import shaped_records, shaped_rows
from terminology.core.records import ConceptRecord, TermRecord

# ClaML numbers the chapters in this way.
_CHAPTERS = [
    "I",
    "II",
    "III",
    "IV",
    "V",
    "VI",
    "VII",
    "VIII",
    "IX",
    "X",
    "XI",
    "XII",
    "XIII",
    "XIV",
    "XV",
    "XVI",
    "XVII",
    "XVIII",
    "XIX",
    "XX",
    "XXI",
    "XXII",
]
_CATEGORY_CODE = re.compile(r"[A-Z]\d\d", re.IGNORECASE)
_CODE, _TITLE, _IS_USED = 6, 8, -3
# Since 2018, and in 2017. Earlier years may have fewer columns.
_WIDTHS = (28, 30)
_FEWEST_COLUMNS = 25
_BRACKETS = re.compile(r" \[[^\[\]]*\]")


def is_code_row(cells: list[str]) -> bool:
    """Tells whether the cells are a row of `syst_kodes`."""
    return (
        len(cells) >= _FEWEST_COLUMNS
        and cells[0] in ("3", "4", "5")
        and bool(ICD_CODE.fullmatch(cells[_CODE]))
    )


def is_group_row(cells: list[str]) -> bool:
    """Tells whether the cells are a row of `syst_gruppen`."""
    return (
        len(cells) == 4 and all(map(_CATEGORY_CODE.fullmatch, cells[:2])) and _is_chapter(cells[2])
    )


def is_chapter_row(cells: list[str]) -> bool:
    """Tells whether the cells are a row of `syst_kapitel`, or of any other short numbered list."""
    return len(cells) == 2 and _is_chapter(cells[0])


def read_codes(path: Path) -> Iterator[ConceptRecord]:
    """Yields each code that is in use, below the code that is one digit shorter."""
    return shaped_records(path, is_code_row, _code)


def read_chapters(path: Path) -> Iterator[ConceptRecord]:
    """Yields each chapter."""
    return shaped_records(path, is_chapter_row, lambda row: [_titled(_chapter(row[0]), row[1])])


def read_groups(path: Path) -> Iterator[ConceptRecord]:
    """Yields each group below its chapter, and records without terms that put codes below it.

    The file of codes names only a group's first code, which is not enough for the group's id.
    """
    group_of: dict[int, str] = {}
    # The widest first, so that a group inside another takes its codes over.
    rows = sorted((row.cells for row in shaped_rows(path, is_group_row)), key=_width, reverse=True)
    for first, last, chapter, title in rows:
        id = f"{ICD}{first}-{last}".upper()
        yield _titled(id, title, group_of.get(_number(first), _chapter(chapter)))
        group_of |= dict.fromkeys(range(_number(first), _number(last) + 1), id)
    for number, group in sorted(group_of.items()):
        yield ConceptRecord(f"{ICD}{chr(number // 100)}{number % 100:02}", parents=(group,))


def _code(cells: list[str]) -> Iterator[ConceptRecord]:
    if len(cells) not in _WIDTHS or cells[_IS_USED].upper() != "N":
        id = canonical_id(ICD + cells[_CODE])
        yield _titled(id, cells[_TITLE])


def _titled(id: str, title: str, parent: str | None = None) -> ConceptRecord:
    title = term_text(title)
    texts = dict.fromkeys((title, _BRACKETS.sub("", title)))
    return code_record(id, tuple(TermRecord("de", text, text == title) for text in texts), parent)


def _is_chapter(cell: str) -> bool:
    return cell.isdecimal() and len(cell) <= 2 and 1 <= int(cell) <= len(_CHAPTERS)


def _chapter(number: str) -> str:
    return ICD + _CHAPTERS[int(number) - 1]


def _number(code: str) -> int:
    return 100 * ord(code[0].upper()) + int(code[1:])


def _width(group: list[str]) -> int:
    return _number(group[1]) - _number(group[0])
