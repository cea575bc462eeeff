"""The wordings that BfArM files under ICD-10-GM's codes: the alphabetical index and Alpha-ID."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from terminology.core.codes import ICD, ICD_CODE, ORPHA, canonical_id
from terminology.core.readers.brackets import bracketed_abbreviations, readings
from terminology.core.readers.fields import clean_text
from terminology.core.readers.headerless import shaped_records
from terminology.core.readers.wordings import wording
from terminology.core.records import ConceptRecord
from terminology.core.thesaurus.categories import Category

_ALPHA_ID = re.compile(r"I\d+", re.IGNORECASE)
_REFERENCE = re.compile(r"(?: [-–]| oder|,) s\.( ?a\.?)? ")
# These send the reader elsewhere, and are no other word for the same thing.
_DIRECTIONS = re.compile(r"\b(?:Art de[rs]|Tabelle|jeweilige\w*)\b|[,/]")
_NOT_ELSEWHERE = re.compile(r",? a\.n\.k\.?")


def is_alphabet_row(cells: list[str]) -> bool:
    """Tells whether the cells are kind, number, print flag, three or four codes, and a text."""
    return (
        len(cells) in (7, 8)
        and len(cells[0]) == 1
        and (cells[0] + cells[1]).isdecimal()
        and cells[2] in ("0", "1")
        and _are_codes(cells[3:-1])
    )


def is_alpha_id_row(cells: list[str]) -> bool:
    """Tells whether the cells are validity, Alpha-ID, codes, any Orpha number, and a text."""
    return (
        len(cells) in (6, 7, 8)
        and cells[0] in ("0", "1")
        and bool(_ALPHA_ID.fullmatch(cells[1]))
        and _are_codes(cells[2:-2] if cells[-2].isdecimal() else cells[2:-1])
    )


def read_alphabet(path: Path) -> Iterator[ConceptRecord]:
    """Yields each wording with its codes, and with what its brackets and references explain."""
    return shaped_records(path, is_alphabet_row, lambda row: _wordings(row[-1], row[3:-1]))


def read_alpha_id(path: Path) -> Iterator[ConceptRecord]:
    """Yields the wordings that are still valid, as the alphabetical index gives them."""
    return shaped_records(
        path, is_alpha_id_row, lambda row: _wordings(row[-1], row[2:-1]) if row[0] == "1" else ()
    )


def _are_codes(cells: Sequence[str]) -> bool:
    return all(not cell or ICD_CODE.fullmatch(cell) for cell in cells)


def _wordings(cell: str, code_cells: Sequence[str]) -> Iterator[ConceptRecord]:
    codes = [
        ORPHA + code if code.isdecimal() else canonical_id(ICD + code)
        for code in code_cells
        if code
    ]
    text, *references = _REFERENCE.split(_NOT_ELSEWHERE.sub("", clean_text(cell)))
    # Beside a code, "see also" names a synonym. Alone, it only suggests where else to look.
    synonyms = [
        readings(target)[0]
        for see_also, target in zip(references[::2], references[1::2], strict=True)
        if (codes or not see_also) and not _DIRECTIONS.search(target)
    ]
    texts = readings(text)
    for each in texts:
        meanings = [("de", other) for other in (*texts, *synonyms) if other != each]
        if codes or synonyms:
            yield wording("de", each, meanings, codes, Category.DISORDER.value if codes else "")
    for short, long in bracketed_abbreviations(text):
        if short not in texts:
            yield wording("de", short, [("de", long)])
