"""Candidates: the phrases that stand where the English side names a concept."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mining.core.alignment.bitext import Floats, Integers
from mining.core.candidates.english_mentions import Sources
from mining.core.candidates.phrases import Extractor
from mining.core.candidates.spans import LONGEST_PHRASE, Flags, Layout, Spans


@dataclass(frozen=True)
class Sightings:
    """Each is one phrase opposite one English mention. Sorted by candidate."""

    mentions: Integers
    spans: Spans
    candidates: Integers
    # Whether it is a phrase pair of whole words, as the paper's are.
    extracted: Flags
    # Whether it is just what the links cover, without function words at its edges.
    tight: Flags


@dataclass(frozen=True)
class Candidates:
    """One for each concept and phrase, whatever the inflection."""

    concepts: Integers
    # The place of the phrase in `signatures`, which are sorted.
    phrases: Integers
    signatures: Integers
    sightings: Sightings

    def __len__(self) -> int:
        return len(self.concepts)

    @cached_property
    def counts(self) -> Integers:
        return np.bincount(self.sightings.candidates, minlength=len(self))

    @cached_property
    def firsts(self) -> Integers:
        """The first sighting of each."""
        return np.cumsum(self.counts) - self.counts

    def total(self, by_sighting: Floats | Integers | Flags) -> Floats:
        return np.bincount(self.sightings.candidates, by_sighting, len(self)).astype(float)

    def mean(self, by_sighting: Floats | Integers | Flags) -> Floats:
        return self.total(by_sighting) / self.counts

    def best(self, by_sighting: Floats | Integers) -> Integers:
        """The sighting of each with the highest value."""
        return np.lexsort((-by_sighting, self.sightings.candidates))[self.firsts]


def find_candidates(sources: Sources, extractor: Extractor) -> Candidates:
    layout = extractor.foreign.layout
    found, hulls = extractor.hulls(sources.spans)
    tight = _trimmed(hulls, layout)
    # Rows of mention, first, last and kind. The lowest kind of equal rows is the one kept.
    extracted, plain = 0, 1
    batches = [
        (mentions, spans, np.where(layout.whole(spans), extracted, plain))
        for mentions, spans in extractor.phrase_pairs(sources.spans)
    ]
    batches += [(found, spans, np.full(len(found), plain)) for spans in _variants(tight, layout)]
    columns = zip(*((m, s.first, s.last, kind) for m, s, kind in batches), strict=True)
    mentions, first, last, kinds = map(np.concatenate, columns)
    codes = (mentions * len(layout.sentences) + first) * (LONGEST_PHRASE + 1) + last - first
    order = np.lexsort((kinds, codes))
    order = order[(last - first <= LONGEST_PHRASE)[order] & (last > first)[order]]
    order = order[np.diff(codes[order], prepend=-1) > 0]
    signatures, phrases = np.unique(
        Spans(first, last)[order].signatures(layout.stems), return_inverse=True
    )
    pairs, candidates = np.unique(
        sources.concepts[mentions[order]] * len(signatures) + phrases, return_inverse=True
    )
    by_candidate = np.argsort(candidates, kind="stable")
    order = order[by_candidate]
    mentions, spans = mentions[order], Spans(first, last)[order]
    own = tight[np.searchsorted(found, mentions)]
    is_tight = (own.first == spans.first) & (own.last == spans.last)
    sightings = Sightings(
        mentions, spans, candidates[by_candidate], kinds[order] == extracted, is_tight
    )
    return Candidates(*np.divmod(pairs, max(1, len(signatures))), signatures, sightings)


def _trimmed(spans: Spans, layout: Layout) -> Spans:
    first, last = spans.first, spans.last
    for _ in range(LONGEST_PHRASE):
        first = first + (layout.small[first] & (last - first > 1))
        last = last - (layout.small[last - 1] & (last - first > 1))
    return Spans(first, last)


def _variants(tight: Spans, layout: Layout) -> list[Spans]:
    """Links are often one unit off, or cover only part of a compound."""
    first, last = tight.first, tight.last
    for _ in range(LONGEST_PHRASE):
        first = first - (layout.side.opens[first] == 0)
        last = last + ~layout.closes[last - 1]
    longer = tight.last - tight.first > 1
    return [
        tight,
        Spans(first, last),
        _trimmed(Spans(tight.first + longer, tight.last), layout),
        _trimmed(Spans(tight.first, tight.last - longer), layout),
    ]
