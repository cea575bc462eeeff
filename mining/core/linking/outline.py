"""Our own outline of ICD-10 and ATC: the MeSH heading that everything in a range falls under.

Titles of groups ("Episodische und paroxysmale Krankheiten") often name no concept, and thousands
of codes depend on each. The table is model-labelled.
"""

import csv
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from mining.core.linking.subjects import icd_code
from terminology.core.codes import ATC
from terminology.core.thesaurus import Thesaurus

_CATEGORIES = re.compile(r"([A-Z]\d\d)(?:\.\d*)?(?:-([A-Z]\d\d))?")
_CHAPTERS = dict(
    chapter.split(":")
    for chapter in [
        "I:A00-B99",
        "II:C00-D48",
        "III:D50-D90",
        "IV:E00-E90",
        "V:F00-F99",
        "VI:G00-G99",
        "VII:H00-H59",
        "VIII:H60-H95",
        "IX:I00-I99",
        "X:J00-J99",
        "XI:K00-K93",
        "XII:L00-L99",
        "XIII:M00-M99",
        "XIV:N00-N99",
        "XV:O00-O99",
        "XVI:P00-P96",
        "XVII:Q00-Q99",
        "XVIII:R00-R99",
        "XIX:S00-T98",
        "XX:V01-Y98",
        "XXI:Z00-Z99",
        "XXII:U00-U99",
    ]
)
# Their codes are for events, encounters and germs, whatever diseases their titles name.
_NO_DIAGNOSES = (("B95", "B98"), ("O80", "O84"), ("U00", "Z99"))


class Row(NamedTuple):
    """A range of ICD-10 or an ATC group, with its heading."""

    system: str
    codes: str
    concept: str
    name: str


@cache
def rows() -> tuple[Row, ...]:
    """The whole table."""
    with Path(__file__).with_name("outline.tsv").open(encoding="utf-8", newline="") as file:
        return tuple(Row(**row) for row in csv.DictReader(file, delimiter="\t"))


def heading_of(id: str, loaded: Thesaurus) -> str | None:
    """The heading of the smallest range that holds this code or group, among the loaded ones."""
    group = id.removeprefix(ATC)[:5]
    found = _atc_headings(group) if id.startswith(ATC) else _icd_headings(*_span(id))
    return next((concept for concept in found if concept in loaded), None)


def has_row(id: str) -> bool:
    """Whether the table has this very range or group."""
    codes = id.removeprefix(ATC) if id.startswith(ATC) else "-".join(_span(id))
    return "." not in id and any(row.codes == codes for row in rows())


@lru_cache(maxsize=20_000)
def is_diagnosis(id: str) -> bool:
    """Whether an ICD code stands for a disorder."""
    first, last = _span(id)
    return not any(start <= first and last <= end for start, end in _NO_DIAGNOSES)


def _span(id: str) -> tuple[str, str]:
    code = icd_code(id)
    found = _CATEGORIES.fullmatch(_CHAPTERS.get(code, code))
    return (found[1], found[2] or found[1]) if found else ("", "")


@cache
def _icd_headings(first: str, last: str) -> list[str]:
    ranges = [(row.codes[:3], row.codes[4:], row.concept) for row in rows() if row.system != "ATC"]
    holding = sorted((r for r in ranges if r[0] <= first and last <= r[1]), key=lambda r: r[1])
    return [concept for *_, concept in sorted(holding, key=lambda r: r[0], reverse=True)]


@cache
def _atc_headings(code: str) -> list[str]:
    holding = [row for row in rows() if row.system == "ATC" and code.startswith(row.codes)]
    return [row.concept for row in sorted(holding, key=lambda row: -len(row.codes))]
