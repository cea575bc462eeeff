"""Runs of units, and signatures that are equal for all inflections of the same words."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from linguistics.stopwords import stop_norms
from mining.core.alignment.bitext import Floats, Integers, Side

Flags = NDArray[np.bool_]
Number = TypeVar("Number", bound=np.number)
LONGEST_PHRASE = 7
# What the lemmas leave of the endings of rare words.
_ENDINGS = {
    "de": re.compile(r"(?<=\w{4})(?:e[nmrs]?|(?<![iu])s)$"),
    "nl": re.compile(r"(?<=\w{4})(?:en?|(?<![iu])s)$"),
    "fr": re.compile(r"(?<=\w{4})e?s?$"),
    "es": re.compile(r"(?<=\w{4})[aeo]s?$"),
}
_BREAK = re.compile(r"[^\s'’\-‐‑–]|\s[-–]|[-–]\s")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class PhraseSpans:
    """Many phrases, as the positions of their units in a side; `last` is exclusive."""

    first: Integers
    last: Integers

    def __getitem__(self, chosen: Integers | Flags) -> "PhraseSpans":
        return PhraseSpans(self.first[chosen], self.last[chosen])

    def total(self, values: Floats | Integers | Flags) -> Floats:
        """For each phrase, the sum of its units' values."""
        sums = np.append(0, np.cumsum(values, dtype=np.float64))
        totals: Floats = sums[self.last] - sums[self.first]
        return totals

    def least(self, values: NDArray[Number]) -> NDArray[Number]:
        """For each phrase, the lowest of its units' values."""
        least = values[self.first]
        for step in range(1, LONGEST_PHRASE):
            least = np.minimum(least, values[np.minimum(self.first + step, self.last - 1)])
        return least

    def signatures(self, stems: Integers) -> Integers:
        """For each phrase, a hash of its stems, which all its inflections share."""
        signatures = stems[self.first]
        for step in range(1, int((self.last - self.first).max(initial=0))):
            longer = np.flatnonzero(self.first + step < self.last)
            signatures[longer] = signatures[longer] * _MULTIPLIER + stems[self.first[longer] + step]
        return signatures


@dataclass(frozen=True)
class Factors:
    """The attributes of a side's units beside their norms: stem, case and word boundaries.

    Factored translation models give such attributes this name.
    """

    side: Side
    sentences: Integers
    stems: Integers
    # Whether it ends its word, is a function word, has a capital, follows punctuation.
    closes: Flags
    function_word: Flags
    capitalised: Flags
    after_punctuation: Flags

    @classmethod
    def of(cls, side: Side, texts: list[str]) -> "Factors":
        """Derives the attributes from a side and the sentences that it was encoded from."""
        stops = stop_norms(side.lang)
        capitalised, after_punctuation = [], []
        for text, (begin, stop) in zip(texts, pairwise(side.offsets.tolist()), strict=True):
            starts, ends = side.starts[begin:stop].tolist(), side.ends[begin:stop].tolist()
            capitalised += [text[start : start + 1].isupper() for start in starts]
            gaps = (text[end:start] for end, start in zip([0, *ends], starts, strict=False))
            after_punctuation += [gap != " " and bool(_BREAK.search(gap)) for gap in gaps]
        sentences = np.repeat(np.arange(len(texts)), side.lengths)
        opening = np.diff(sentences, prepend=-1) > 0
        capitals, opens = np.array(capitalised, bool), side.opens > 0
        breaks = np.array(after_punctuation, bool) & opens | opening
        # The "D" of "vitamine D" is a label.
        label = capitals & ~breaks & (side.ends - side.starts == 1)
        function_word = np.array([norm in stops for norm in side.vocabulary])[side.words] & ~label
        numbers = stems(side.vocabulary, side.lang)[side.units]
        return cls(side, sentences, numbers, np.roll(opens, -1), function_word, capitals, breaks)

    def whole(self, spans: PhraseSpans) -> Flags:
        """For each phrase, whether it consists of whole words and so cuts no compound."""
        whole: Flags = (self.side.opens[spans.first] > 0) & self.closes[spans.last - 1]
        return whole

    def all_spans(self) -> Iterator[PhraseSpans]:
        """Every phrase of every sentence, in batches of bounded size."""
        size = len(self.sentences)
        for start in range(0, size, 500_000):
            first = np.arange(start, min(size, start + 500_000))
            for length in range(1, LONGEST_PHRASE + 1):
                first = first[first + length <= self.side.offsets[self.sentences[first] + 1]]
                yield PhraseSpans(first, first + length)


def stems(norms: list[str], lang: str) -> Integers:
    """A 64-bit hash of each norm without its inflectional ending."""
    ending = _ENDINGS.get(lang)
    bare = (ending.sub("", norm, 1) if ending else norm for norm in norms)
    digests = b"".join(hashlib.blake2b(stem.encode(), digest_size=8).digest() for stem in bare)
    return np.frombuffer(digests, "<u8")


def positions_in(wanted: Integers, values: Integers) -> Integers:
    """Where each value stands in the sorted `wanted`, or -1."""
    if not len(wanted):
        return np.full(len(values), -1)
    found = np.searchsorted(wanted, values) % len(wanted)
    return np.where(wanted[found] == values, found, -1)
