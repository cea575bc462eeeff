"""Candidates: the phrases that stand where the English side names a concept."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mining.core.alignment.bitext import Floats, Integers
from mining.core.candidates.english_mentions import EnglishMentions
from mining.core.candidates.phrase_extraction import PhraseExtractor
from mining.core.candidates.spans import LONGEST_PHRASE, Factors, Flags, PhraseSpans


@dataclass(frozen=True)
class PhrasePairs:
    """Every occurrence of a foreign phrase opposite an English mention, sorted by candidate."""

    mentions: Integers
    spans: PhraseSpans
    candidates: Integers
    # Whether it is a phrase pair of whole words, as the paper's are.
    extracted: Flags
    # Whether it is just what the links cover, without function words at its edges.
    tight: Flags


@dataclass(frozen=True)
class TranslationCandidates:
    """The phrase pairs grouped by concept and foreign phrase, whatever its inflection."""

    concepts: Integers
    # The place of the phrase in `signatures`, which are sorted.
    phrases: Integers
    signatures: Integers
    phrase_pairs: PhrasePairs

    def __len__(self) -> int:
        return len(self.concepts)

    @cached_property
    def counts(self) -> Integers:
        """The number of phrase pairs of each candidate."""
        return np.bincount(self.phrase_pairs.candidates, minlength=len(self))

    @cached_property
    def firsts(self) -> Integers:
        """The number of each candidate's first phrase pair."""
        return np.cumsum(self.counts) - self.counts

    def total(self, by_phrase_pair: Floats | Integers | Flags) -> Floats:
        """For each candidate, the sum over its phrase pairs."""
        return np.bincount(self.phrase_pairs.candidates, by_phrase_pair, len(self)).astype(float)

    def mean(self, by_phrase_pair: Floats | Integers | Flags) -> Floats:
        """For each candidate, the mean over its phrase pairs."""
        return self.total(by_phrase_pair) / self.counts

    def best(self, by_phrase_pair: Floats | Integers) -> Integers:
        """For each candidate, the number of its phrase pair with the highest value."""
        return np.lexsort((-by_phrase_pair, self.phrase_pairs.candidates))[self.firsts]


def find_candidates(mentions: EnglishMentions, extractor: PhraseExtractor) -> TranslationCandidates:
    """Collects the phrases opposite each English mention, and groups them into candidates.

    Beside the paper's consistent phrase pairs, it takes compound parts and near misses of the
    links.
    """
    factors = extractor.foreign.factors
    found, projections = extractor.projections(mentions.spans)
    tight = _trimmed(projections, factors)
    # Rows of mention, first, last and kind. The lowest kind of equal rows is the one kept.
    extracted, plain = 0, 1
    batches = [
        (numbers, spans, np.where(factors.whole(spans), extracted, plain))
        for numbers, spans in extractor.phrase_pairs(mentions.spans)
    ]
    batches += [(found, spans, np.full(len(found), plain)) for spans in _variants(tight, factors)]
    columns = zip(*((m, s.first, s.last, kind) for m, s, kind in batches), strict=True)
    numbers, first, last, kinds = map(np.concatenate, columns)
    codes = (numbers * len(factors.sentences) + first) * (LONGEST_PHRASE + 1) + last - first
    order = np.lexsort((kinds, codes))
    order = order[(last - first <= LONGEST_PHRASE)[order] & (last > first)[order]]
    order = order[np.diff(codes[order], prepend=-1) > 0]
    signatures, phrases = np.unique(
        PhraseSpans(first, last)[order].signatures(factors.stems), return_inverse=True
    )
    pairs, candidates = np.unique(
        mentions.concepts[numbers[order]] * len(signatures) + phrases, return_inverse=True
    )
    by_candidate = np.argsort(candidates, kind="stable")
    order = order[by_candidate]
    numbers, spans = numbers[order], PhraseSpans(first, last)[order]
    own = tight[np.searchsorted(found, numbers)]
    is_tight = (own.first == spans.first) & (own.last == spans.last)
    phrase_pairs = PhrasePairs(
        numbers, spans, candidates[by_candidate], kinds[order] == extracted, is_tight
    )
    return TranslationCandidates(
        *np.divmod(pairs, max(1, len(signatures))), signatures, phrase_pairs
    )


def _trimmed(spans: PhraseSpans, factors: Factors) -> PhraseSpans:
    first, last = spans.first, spans.last
    for _ in range(LONGEST_PHRASE):
        first = first + (factors.function_word[first] & (last - first > 1))
        last = last - (factors.function_word[last - 1] & (last - first > 1))
    return PhraseSpans(first, last)


def _variants(tight: PhraseSpans, factors: Factors) -> list[PhraseSpans]:
    """The projections, also widened to whole words and shortened by a unit, as links often err."""
    first, last = tight.first, tight.last
    for _ in range(LONGEST_PHRASE):
        first = first - (factors.side.opens[first] == 0)
        last = last + ~factors.closes[last - 1]
    longer = tight.last - tight.first > 1
    return [
        tight,
        PhraseSpans(first, last),
        _trimmed(PhraseSpans(tight.first + longer, tight.last), factors),
        _trimmed(PhraseSpans(tight.first, tight.last - longer), factors),
    ]
