"""Phrase pairs that are consistent with the word alignment, as in Koehn et al. (2003)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from mining.core.alignment.bitext import Floats, Integers, Links
from mining.core.candidates.spans import LONGEST_PHRASE, Flags, Layout, Spans

_NOWHERE = np.iinfo(np.int64).max
_MOST_UNALIGNED = 2


@dataclass(frozen=True)
class LinkedSide:
    """For each unit, what its links say."""

    layout: Layout
    # The first and the last position on the other side; (_NOWHERE, -1) without a link.
    lowest: Integers
    highest: Integers
    # The logarithm of its mean probability given the units it is linked to, or given none.
    lexical: Floats
    sureness: Floats

    @classmethod
    def of(
        cls, layout: Layout, other: Layout, own: Integers, theirs: Integers, weights: Floats
    ) -> "LinkedSide":
        size = len(layout.sentences)
        lowest, highest = np.full(size, _NOWHERE), np.full(size, -1)
        np.minimum.at(lowest, own, theirs)
        np.maximum.at(highest, own, theirs)
        sureness = np.zeros(size, weights.dtype)
        np.maximum.at(sureness, own, weights)
        keys, given = layout.side.units.astype(np.int64), other.side.units[theirs]
        _, pair, together = np.unique(
            keys[own] * len(other.side.keys) + given, return_inverse=True, return_counts=True
        )
        links = np.bincount(own, minlength=size)
        linked = np.bincount(own, together[pair] / np.bincount(given)[given], size)
        alone = np.bincount(keys, links == 0)[keys] / max(1, (links == 0).sum())
        lexical = np.log(np.where(links, linked / np.maximum(links, 1), alone))
        return cls(layout, lowest, highest, lexical, sureness)


@dataclass(frozen=True)
class Extractor:
    english: LinkedSide
    foreign: LinkedSide

    @classmethod
    def of(cls, english: Layout, foreign: Layout, links: Links) -> "Extractor":
        return cls(
            LinkedSide.of(english, foreign, links.english, links.foreign, links.weights),
            LinkedSide.of(foreign, english, links.foreign, links.english, links.weights),
        )

    def hulls(self, english: Spans) -> tuple[Integers, Spans]:
        """Which of the phrases have a short counterpart, and the least span that holds it."""
        first = english.least(self.english.lowest).astype(np.int64)
        last = 1 - english.least(-self.english.highest).astype(np.int64)
        short = english.last - english.first <= LONGEST_PHRASE
        found = np.flatnonzero(short & (last > 0) & (last - first <= LONGEST_PHRASE))
        return found, Spans(first[found], last[found])

    def consistent(self, english: Spans, foreign: Spans) -> Flags:
        """Whether no link leads from the foreign phrase out of the English one."""
        inside: Flags = (foreign.least(self.foreign.lowest) >= english.first) & (
            -foreign.least(-self.foreign.highest) < english.last
        )
        return inside

    def phrase_pairs(self, english: Spans) -> Iterator[tuple[Integers, Spans]]:
        """Numbers of English phrases with their translations, which unaligned units may extend."""
        found, hulls = self.hulls(english)
        kept = self.consistent(english[found], hulls)
        found, hulls = found[kept], hulls[kept]
        layout = self.foreign.layout
        sentences = layout.sentences[hulls.first]
        begin, stop = layout.side.offsets[sentences], layout.side.offsets[sentences + 1]
        aligned = np.append(0, np.cumsum(self.foreign.highest >= 0))
        for left, right in product(range(_MOST_UNALIGNED + 1), repeat=2):
            first, last = hulls.first - left, hulls.last + right
            fits = np.flatnonzero(
                (first >= begin) & (last <= stop) & (last - first <= LONGEST_PHRASE)
            )
            wider, inner = Spans(first, last)[fits], hulls[fits]
            free = (aligned[wider.first] == aligned[inner.first]) & (
                aligned[wider.last] == aligned[inner.last]
            )
            yield found[fits[free]], wider[free]
