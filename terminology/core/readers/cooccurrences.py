"""NLM's counts of headings that occur together: today's summary, and the MRCOC of old UMLS."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from corpus.core.files.positions import at_line
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.coindexing.counts import Coindexing
from terminology.core.coindexing.pair_counts import Pair, count_pairs
from terminology.core.readers.fields import concept_id
from terminology.core.readers.piped import piped_rows, wrong_width
from terminology.core.readers.rrf import RrfTables

# Assumed for a MEDLINE record: the summary counts all headings, MRCOC only the major topics.
_HEADINGS_PER_RECORD = 13
_MAJOR_TOPICS_PER_RECORD = 4
_FEWEST_COLUMNS = 8
_LONGEST_COUNT = 9


def read_summary(path: Path) -> Coindexing:
    """Reads NLM's co-occurrence summary, adding up each pair's years."""
    return count_pairs(_summary_pairs(path), _HEADINGS_PER_RECORD)


def read_mrcoc(paths: Sequence[Path]) -> Coindexing:
    """Reads the MEDLINE rows of MRCOC, which count pairs of major topics."""
    return count_pairs(_mrcoc_pairs(RrfTables(paths)), _MAJOR_TOPICS_PER_RECORD, mirrored=True)


def _summary_pairs(path: Path) -> Iterator[Pair]:
    checked_id, width = cache(concept_id), 0
    for number, cells in piped_rows(path):
        if len(cells) != width:
            if "dui" in cells[0].lower() or (not width and len(cells) == 1):
                continue
            if width or len(cells) < _FEWEST_COLUMNS:
                raise wrong_width(path, number, len(cells), width or _FEWEST_COLUMNS)
            width = len(cells)
        try:
            yield checked_id(cells[0]), checked_id(cells[2]), _count(cells[4])
        except ValueError as error:
            # Files that were joined repeat their header.
            if "dui" not in cells[0].lower():
                raise FileError(path.name, str(error), at_line(number)) from None


def _mrcoc_pairs(tables: RrfTables) -> Iterator[Pair]:
    checked_id = cache(concept_id)
    for first, second, kind, count in tables.rows("MRCOC", "CUI1 CUI2 COT COF"):
        # Other kinds count qualifiers, or come from knowledge bases and patient records.
        if second and kind == "L":
            try:
                yield checked_id(first), checked_id(second), _count(count)
            except ValueError as error:
                raise tables.fault(str(error)) from None


def _count(cell: str) -> int:
    digits = cell.strip()
    if not digits.isdecimal() or len(digits) > _LONGEST_COUNT:
        raise ValueError(message("“{cell}” is not a number of records", cell=cell[:40]))
    return int(digits)
