"""What published mappings claim about a code, directly or through a hub such as Mondo."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mining.core.linking.hierarchy import is_mesh
from mining.core.linking.subjects import Subject, icd_code
from terminology.core.records import WORDING_PREFIX, Link, LinkType
from terminology.core.thesaurus import Thesaurus

_TURNED = {LinkType.NARROWER: LinkType.BROADER, LinkType.BROADER: LinkType.NARROWER}


class Claim(NamedTuple):
    """A link to MeSH that is yet to be checked."""

    type: LinkType
    targets: tuple[str, ...]
    confidence: float
    # Made for this very id, and not for a hub or another edition of ICD-10.
    is_direct: bool
    # What the mapping calls the code that it was made for.
    labels: tuple[tuple[str, str], ...] = ()


class Mappings:
    """Follows mappings from an id to MeSH, in at most two steps."""

    def __init__(self, subjects: Mapping[str, Subject], loaded: Thesaurus) -> None:
        self._subjects = subjects
        self._to_mesh: defaultdict[str, list[Link]] = defaultdict(list)
        self._to_others: defaultdict[str, list[Link]] = defaultdict(list)
        for subject in subjects.values():
            for link in subject.links:
                if all(map(is_mesh, link.targets)):
                    if all(target in loaded for target in link.targets):
                        self._to_mesh[subject.id].append(link)
                elif len(link.targets) == 1 and not subject.id.startswith(WORDING_PREFIX):
                    type = _TURNED.get(link.type, link.type)
                    turned = Link(link.targets[0], type, (subject.id,), "", link.confidence)
                    self._to_others[subject.id].append(link)
                    self._to_others[turned.subject].append(turned)
        self._editions: defaultdict[str, list[str]] = defaultdict(list)
        for id in sorted(self._to_mesh.keys() | self._to_others.keys()):
            if code := icd_code(id):
                self._editions[code].append(id)

    def claims(self, id: str) -> list[Claim]:
        """All that mappings say of an id; for an ICD code, in any edition."""
        return [
            claim
            for alias in self._editions.get(icd_code(id), (id,))
            for claim in self._claims(alias, alias == id)
        ]

    def denied(self, id: str) -> set[str]:
        """The concepts that a mapping says this id is not the same as."""
        links = self._to_mesh.get(id, ())
        return {link.targets[0] for link in links if link.type == LinkType.DIFFERENT}

    def _claims(self, id: str, is_own: bool) -> Iterator[Claim]:
        labels = self._subjects[id].meanings if id in self._subjects else ()
        for link in self._to_mesh.get(id, ()):
            if link.type != LinkType.DIFFERENT:
                yield Claim(link.type, link.targets, link.confidence, is_own, labels)
        for first in self._to_others.get(id, ()):
            for second in self._to_mesh.get(first.targets[0], ()):
                if type := _chained(first.type, second.type):
                    confidence = first.confidence * second.confidence
                    yield Claim(type, second.targets, confidence, False, labels)


def _chained(first: LinkType, second: LinkType) -> LinkType | None:
    """Nothing follows from a step up and a step down."""
    if LinkType.DIFFERENT in (first, second):
        return None
    if first == LinkType.SAME:
        return second
    return first if second in (first, LinkType.SAME) else None
