"""Scoring the concepts that queries are read as."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evaluation.core.gold.items import GoldQuery
from evaluation.core.measures.tallies import Case, Tally

READ_RIGHT, MISREAD = "read-right", "misread"
# A slice is named like "kind:abbreviation" or "lang:de".
BY_KIND, BY_LANGUAGE = "kind:", "lang:"
# These queries need a vocabulary that is not shipped, so a slice leaves them out.
CODES, WITHOUT_CODES = "icd10", "without-icd10"


@dataclass(frozen=True)
class Reading:
    """What the search made of one gold query."""

    # The query's place in its set, from 1.
    item: str
    gold: GoldQuery
    concepts: Sequence[str]
    # None where there is no corpus to search.
    full_matches: int | None


def score(readings: Iterable[Reading]) -> Tally:
    """Counts the queries that have a concept of each part. Further concepts cost nothing.

    Each query gets a case, the misread ones first.
    """
    tally = Tally()
    for reading in readings:
        right = all(set(part) & set(reading.concepts) for part in reading.gold.parts)
        counts = {READ_RIGHT: int(right), "with-concept": int(bool(reading.concepts))}
        if reading.full_matches is not None:
            counts["with-match"] = int(reading.full_matches > 0)
        tally.add(reading.item, counts)
        case = Case(
            READ_RIGHT if right else MISREAD,
            reading.item,
            read=tuple(reading.concepts),
            count=reading.full_matches or 0,
        )
        tally.cases.append(case)
    tally.cases.sort(key=lambda case: case.kind == READ_RIGHT)
    return tally


def slices(readings: Sequence[Reading]) -> dict[str, list[Reading]]:
    """All readings under "", then those without codes, of each kind and in each language."""
    found = defaultdict(list, {"": list(readings)})
    if 0 < len(others := [one for one in readings if one.gold.kind != CODES]) < len(readings):
        found[WITHOUT_CODES] = others
    for reading in readings:
        if reading.gold.kind:
            found[BY_KIND + reading.gold.kind].append(reading)
    for reading in readings:
        if reading.gold.lang:
            found[BY_LANGUAGE + reading.gold.lang].append(reading)
    return found
