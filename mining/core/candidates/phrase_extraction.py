"""Phrase pairs that are consistent with the word alignment, as in Koehn et al. (2003)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from mining.core.alignment.bitext import Floats, Integers, Links
from mining.core.candidates.spans import LONGEST_PHRASE, Factors, Flags, PhraseSpans

_NOWHERE = np.iinfo(np.int64).max
_MOST_UNALIGNED = 2


@dataclass(frozen=True)
class AlignedSide:
    """One side of a bitext, with a summary of each unit's links."""

    factors: Factors
    # The first and the last position on the other side; (_NOWHERE, -1) without a link.
    lowest: Integers
    highest: Integers
    # The logarithm of its mean probability given the units it is linked to, or given none.
    lexical: Floats
    confidence: Floats

    @classmethod
    def of(
        cls, factors: Factors, other: Factors, own: Integers, theirs: Integers, weights: Floats
    ) -> "AlignedSide":
        """Summarises the links from the positions `own` to the positions `theirs` of `other`."""
        size = len(factors.sentences)
        lowest, highest = np.full(size, _NOWHERE), np.full(size, -1)
        np.minimum.at(lowest, own, theirs)
        np.maximum.at(highest, own, theirs)
        confidence = np.zeros(size, weights.dtype)
        np.maximum.at(confidence, own, weights)
        norms, given = factors.side.units.astype(np.int64), other.side.units[theirs]
        _, pair, together = np.unique(
            norms[own] * len(other.side.vocabulary) + given, return_inverse=True, return_counts=True
        )
        links = np.bincount(own, minlength=size)
        linked = np.bincount(own, together[pair] / np.bincount(given)[given], size)
        alone = np.bincount(norms, links == 0)[norms] / max(1, (links == 0).sum())
        lexical = np.log(np.where(links, linked / np.maximum(links, 1), alone))
        return cls(factors, lowest, highest, lexical, confidence)


@dataclass(frozen=True)
class PhraseExtractor:
    """Finds the foreign phrases that the word alignment sets opposite English ones."""

    english: AlignedSide
    foreign: AlignedSide

    @classmethod
    def of(cls, english: Factors, foreign: Factors, links: Links) -> "PhraseExtractor":
        """Summarises the links from both sides."""
        return cls(
            AlignedSide.of(english, foreign, links.english, links.foreign, links.weights),
            AlignedSide.of(foreign, english, links.foreign, links.english, links.weights),
        )

    def projections(self, english: PhraseSpans) -> tuple[Integers, PhraseSpans]:
        """Projects English phrases along their links, each to the least span that holds them.

        Returns the numbers of those whose projection is short enough for a phrase, and the spans.
        """
        first = english.least(self.english.lowest).astype(np.int64)
        last = 1 - english.least(-self.english.highest).astype(np.int64)
        short = english.last - english.first <= LONGEST_PHRASE
        found = np.flatnonzero(short & (last > 0) & (last - first <= LONGEST_PHRASE))
        return found, PhraseSpans(first[found], last[found])

    def consistent(self, english: PhraseSpans, foreign: PhraseSpans) -> Flags:
        """Whether no link leads from the foreign phrase out of the English one."""
        inside: Flags = (foreign.least(self.foreign.lowest) >= english.first) & (
            -foreign.least(-self.foreign.highest) < english.last
        )
        return inside

    def phrase_pairs(self, english: PhraseSpans) -> Iterator[tuple[Integers, PhraseSpans]]:
        """Yields batches of consistent phrase pairs: numbers in `english`, and foreign spans.

        A foreign phrase may take in unaligned units at its edges.
        """
        found, projections = self.projections(english)
        kept = self.consistent(english[found], projections)
        found, projections = found[kept], projections[kept]
        factors = self.foreign.factors
        sentences = factors.sentences[projections.first]
        begin, stop = factors.side.offsets[sentences], factors.side.offsets[sentences + 1]
        aligned = np.append(0, np.cumsum(self.foreign.highest >= 0))
        for left, right in product(range(_MOST_UNALIGNED + 1), repeat=2):
            first, last = projections.first - left, projections.last + right
            fits = np.flatnonzero(
                (first >= begin) & (last <= stop) & (last - first <= LONGEST_PHRASE)
            )
            wider, inner = PhraseSpans(first, last)[fits], projections[fits]
            free = (aligned[wider.first] == aligned[inner.first]) & (
                aligned[wider.last] == aligned[inner.last]
            )
            yield found[fits[free]], wider[free]
