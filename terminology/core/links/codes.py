"""Reading a typed code, such as "E11.9", as the MeSH concepts that it is searched as."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from terminology.core.codes import ICD, canonical_id
from terminology.core.links.decided import Links
from terminology.core.links.vocabularies import code_of, system_of
from terminology.core.records import LinkType
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.merging import names_among

MOST_CONCEPTS = 200
# After the code may stand its dagger or star, and the letters for certainty and side ("I48.0G").
_ICD = re.compile(r"([A-Z]\d\d)(?:[.,](\d{1,3})[GVZA]?[RLB]?|(\d{1,2})|\.)?-?[+*!†]?")
_ICD_RANGE = re.compile(r"([A-Z]\d\d)[-–]([A-Z]?\d\d)")
_ATC = re.compile(r"[A-Z]\d\d(?:[A-Z](?:[A-Z](?:\d\d)?)?)?")
_OPS = re.compile(r"\d-\d\d\w(?:\.\w{1,2})?")
_ATC_SUBGROUP = 5

_Parts = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class CodeReading:
    """A loaded code, and what a search for it looks for."""

    id: str
    # By language.
    titles: Mapping[str, str]
    # A hit needs a concept of every part. There is none if nothing is linked.
    parts: _Parts
    # False if the concepts say less than what was typed.
    exact: bool

    @property
    def code(self) -> str:
        return code_of(self.id)

    @property
    def system(self) -> str:
        return system_of(self.id)

    def title(self, lang: str) -> str:
        """The title in `lang`, or else in any language."""
        return self.titles.get(lang) or next(iter(self.titles.values()), "")


def is_undotted(typed: str) -> bool:
    """Whether this would be an ICD code without its dot. Cell lines, such as K562, look alike."""
    found = _ICD.fullmatch(typed.upper())
    return bool(found and found[3])


def read_code(typed: str, links: Links, thesaurus: Thesaurus) -> CodeReading | None:
    """Reads a code of ICD-10, ATC or OPS at any depth, a range, or the whole id of any code."""
    system, _, code = canonical_id(typed.strip()).upper().rpartition(":")
    reader = _Reader(links, thesaurus, system)
    if found := _ICD_RANGE.fullmatch(code):
        return reader.range(found[1], found[1][: 3 - len(found[2])] + found[2])
    attempts = []
    if found := _ICD.fullmatch(code):
        category, digits = found[1], found[2] or found[3] or ""
        depths = range(len(digits), -1, -1)
        codes = [f"{category}.{digits[:depth]}".rstrip(".") for depth in depths]
        attempts.append(("ICD", codes[:1] if found[3] else codes))
    if _ATC.fullmatch(code):
        # A substance that is newer than the file is still in a chemical subgroup, but no further.
        attempts.append(("ATC", list(dict.fromkeys((code, code[:_ATC_SUBGROUP])))))
    if _OPS.fullmatch(code):
        attempts.append(("OPS", [code[:length] for length in range(len(code), 4, -1)]))
    if system:
        attempts.append((system, [code]))
    return next(filter(None, (reader.nearest(*attempt) for attempt in attempts)), None)


@dataclass(frozen=True)
class _Reader:
    links: Links
    thesaurus: Thesaurus
    # The one that was typed, if any.
    system: str

    def nearest(self, family: str, codes: list[str]) -> CodeReading | None:
        """`codes` are the typed one and those above it."""
        levels = [self._ids(family, code) for code in codes]
        loaded = next(filter(None, levels), None)
        if loaded is None:
            return None
        for ids in filter(None, levels):
            parts, exact = self._linked(ids)
            if parts := parts or self._any_of(self.thesaurus.children(ids[0])):
                return self._reading(loaded, parts, exact and ids is levels[0])
        return self._reading(loaded, (), False)

    def range(self, first: str, last: str) -> CodeReading | None:
        group = self._ids("ICD", f"{first}-{last}")
        within = [id for id in self._ids("ICD", first, last) if len(code_of(id)) == len(first)]
        if not (group or within):
            return None
        parts, exact = self._linked(group)
        if not (parts and exact):
            parts, exact = self._any_of(within) or parts, False
        ids = group or [f"{system_of(within[0])}:{first}-{last}"]
        return self._reading(ids, parts, exact)

    def _reading(self, ids: list[str], parts: _Parts, exact: bool) -> CodeReading:
        titles: dict[str, str] = {}
        for record in filter(None, map(self.links.store.subject, ids)):
            titles = names_among(record.terms) | titles
        return CodeReading(ids[0], titles, parts, exact)

    def _ids(self, family: str, first: str, last: str = "") -> list[str]:
        ids = [
            id
            for id in self.links.store.coded(first, last)
            if id.upper().startswith(family)
            and system_of(id).upper().startswith(self.system)
            # A mapping's ICD-10-CM codes are not loaded ones: they may mean something else.
            and (id in self.thesaurus or id.startswith(ICD))
        ]
        return sorted(ids, key=lambda id: not id.startswith(ICD))

    def _linked(self, ids: Iterable[str]) -> tuple[_Parts, bool]:
        links = next(filter(None, map(self.links.of_subject, ids)), None)
        if not links:
            return (), False
        closest = links[0]
        if closest.type == LinkType.BROADER:
            kinds = (id for link in links if link.type == closest.type for id in link.targets)
            return (tuple(dict.fromkeys(kinds)),), True
        return tuple((id,) for id in closest.targets), closest.type != LinkType.NARROWER

    def _any_of(self, ids: Iterable[str]) -> _Parts:
        concepts = tuple(dict.fromkeys(self._concepts(ids)))[:MOST_CONCEPTS]
        return (concepts,) if concepts else ()

    def _concepts(self, ids: Iterable[str]) -> Iterator[str]:
        for id in ids:
            parts, _ = self._linked([id])
            # One part of a combination alone would let in too much.
            if len(parts) == 1:
                yield from parts[0]
