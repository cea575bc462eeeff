"""Drawing occurrences of the most frequent ambiguous terms."""

import hashlib
from bisect import insort
from collections import Counter, defaultdict
from typing import NamedTuple

from wsd.core.analysis import Analysis

MAX_OCCURRENCES = 100


class AmbiguousTerm(NamedTuple):
    """The norms of a term, with the senses that it can have."""

    norms: tuple[str, ...]
    # Sorted, since the annotator puts its favourite first.
    candidates: tuple[str, ...]


class Place(NamedTuple):
    """Where a term occurs, with the random lot that decides whether it is drawn."""

    lot: bytes
    document: str
    start: int
    end: int


class Sampler:
    """Draws random occurrences of each ambiguous term, as in the MUCHMORE paper's section 2.3.

    Each place draws a lot from the seed and the lowest win, so the order of the documents does not
    matter.
    """

    def __init__(self, seed: int, per_term: int) -> None:
        self._seed = seed
        self._per_term = per_term
        self._frequencies: Counter[AmbiguousTerm] = Counter()
        self._places: defaultdict[AmbiguousTerm, list[Place]] = defaultdict(list)

    def add(self, document: str, analysis: Analysis) -> None:
        """Counts a text's ambiguous mentions, and enters them in the draw."""
        for mention in analysis.mentions:
            if len(mention.candidates) < 2 or mention.nested:
                continue
            norms = tuple(analysis.norms[mention.first : mention.last])
            term = AmbiguousTerm(norms, tuple(sorted(mention.candidates)))
            lot = hashlib.sha256(f"{self._seed} {mention.start} {document}".encode()).digest()
            self._frequencies[term] += 1
            insort(self._places[term], Place(lot, document, mention.start, mention.end))
            del self._places[term][self._per_term :]

    def most_frequent(self, terms: int) -> dict[AmbiguousTerm, list[Place]]:
        """Returns this many of the most frequent terms, each with its drawn places."""
        ranked = sorted(self._frequencies, key=lambda term: (-self._frequencies[term], term))
        return {term: self._places[term] for term in ranked[:terms]}
