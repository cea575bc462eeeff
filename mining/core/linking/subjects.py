"""The outside records, merged by id and put into an order that does not depend on their import."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from mining.core.linking.hierarchy import is_mesh
from terminology.core.records import ConceptRecord, Link

_ICD = re.compile(r"ICD-?10[\w-]*:(.+)")


class Subject(NamedTuple):
    """All that the files say about one id."""

    id: str
    # (language, text), preferred terms first.
    terms: tuple[tuple[str, str], ...] = ()
    meanings: tuple[tuple[str, str], ...] = ()
    links: tuple[Link, ...] = ()
    parents: tuple[str, ...] = ()
    category: str = ""


def gather(records: Iterable[ConceptRecord]) -> dict[str, Subject]:
    """Merges the records of each id. The order within one record is kept, as it tells the best."""
    grouped: defaultdict[str, list[ConceptRecord]] = defaultdict(list)
    for record in records:
        if not is_mesh(record.id):
            grouped[record.id].append(record)
    subjects = {}
    for id in sorted(grouped):
        own = grouped.pop(id)
        if len(own) > 1:
            own.sort(key=repr)
        terms = sorted((term for each in own for term in each.terms), key=lambda t: not t.preferred)
        subjects[id] = Subject(
            id,
            tuple(dict.fromkeys((term.lang, term.text) for term in terms)),
            tuple(dict.fromkeys(meaning for each in own for meaning in each.meanings)),
            tuple(dict.fromkeys(link for each in own for link in each.links)),
            tuple(dict.fromkeys(parent for each in own for parent in each.parents)),
            next((each.category for each in own if each.category), ""),
        )
    return subjects


def icd_code(id: str) -> str:
    """The code, range or chapter in an id of any edition of ICD-10; empty for other ids."""
    found = _ICD.fullmatch(id)
    return found[1] if found else ""
