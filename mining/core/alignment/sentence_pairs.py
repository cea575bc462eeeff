"""Pairs of sentences that translate each other, and finding them in translated documents.

The aligner follows Gale and Church (1993) in comparing lengths. Medical texts share many numbers
and learned words across languages, so those count too.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from corpus.core.records.record import Version
from linguistics.languages import FUNCTION_WORDS
from linguistics.sentences import split_sentences
from linguistics.spelling import fold

LONGEST_SENTENCE = 100
_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"\d+")
# How many sentences of each side form a bead, and what that costs.
_BEADS = {(1, 1): 0.0, (1, 2): 2.5, (2, 1): 2.5, (2, 2): 5.0, (1, 0): 4.5, (0, 1): 4.5}
_LENGTH_VARIANCE = 6.8
_ANCHOR_WEIGHT = 10.0
_BAND = 60


@dataclass(frozen=True, slots=True)
class SentencePair:
    """An English sentence and its translation, with the primary keys of where they stand."""

    english: str
    foreign: str
    document: int = 0
    corpus: int = 0


def sentence_pairs(english: Version, foreign: Version) -> Iterator[tuple[str, str]]:
    """The titles and the aligned sentences of two versions, as far as they are translations."""
    lang = foreign.lang
    pairs = [(english.title, foreign.title)]
    is_line = "\n" not in english.body and len(english.body) < 300
    if is_line and not english.title:
        pairs.append((english.body, foreign.body))
    elif english.body and foreign.body:
        pairs += align_sentences(_sentences(english), _sentences(foreign))
    return ((ours, theirs) for ours, theirs in pairs if is_translation(ours, theirs, lang))


def is_translation(english: str, foreign: str, lang: str) -> bool:
    """Whether two texts may be translations: no copy, and right in language, length and numbers."""
    ours, theirs = _WORD.findall(english.lower()), _WORD.findall(foreign.lower())
    if not (0 < len(ours) <= LONGEST_SENTENCE and 0 < len(theirs) <= LONGEST_SENTENCE):
        return False
    shorter, longer = sorted((len(english), len(foreign)))
    words = {word for word in theirs if word.isalpha()}
    if longer > 2 * shorter + 20 or not words or ours == theirs:
        return False
    if len(words) > 4 and len(words.intersection(ours)) > 0.8 * len(words):
        return False
    if _english_lead(theirs, lang) > 2 or _english_lead(ours, lang) < -2:
        return False
    numbers = [set(_NUMBER.findall(text)) for text in (english, foreign)]
    return min(map(len, numbers)) < 2 or not numbers[0].isdisjoint(numbers[1])


def align_sentences(english: list[str], foreign: list[str]) -> list[tuple[str, str]]:
    """Pairs the sentences of two texts by dynamic programming (Gale and Church 1993).

    Sentences that were split or merged are joined, and those without a counterpart left out.
    """
    if not english or not foreign:
        return []
    if len(english) == len(foreign) == 1:
        return [(english[0], foreign[0])]
    ratio = sum(map(len, english)) / sum(map(len, foreign))
    ours, theirs = _stretches(english, 1.0), _stretches(foreign, min(max(ratio, 0.7), 1.2))
    slope = len(foreign) / len(english)
    band = _BAND + math.ceil(slope)
    best = {(0, 0): (0.0, 0, 0)}
    for i in range(len(english) + 1):
        middle = round(i * slope)
        for j in range(max(0, middle - band), min(len(foreign), middle + band) + 1):
            ways = [
                (before[0] + cost + (_mismatch(ours[i, a], theirs[j, b]) if a and b else 0), a, b)
                for (a, b), cost in _BEADS.items()
                if (before := best.get((i - a, j - b)))
            ]
            if ways:
                best[i, j] = min(ways)
    pairs = []
    i, j = len(english), len(foreign)
    while i or j:
        _, a, b = best[i, j]
        if a and b:
            pairs.append((" ".join(english[i - a : i]), " ".join(foreign[j - b : j])))
        i, j = i - a, j - b
    return pairs[::-1]


def _sentences(version: Version) -> list[str]:
    return [version.body[start:end] for start, end in split_sentences(version.body, version.lang)]


def _english_lead(words: list[str], lang: str) -> int:
    """By how many function words a text is more English than it is `lang`."""
    english, other = FUNCTION_WORDS["en"], FUNCTION_WORDS.get(lang, frozenset())
    return len(english.intersection(words)) - len(other.intersection(words))


def _stretches(sentences: list[str], scale: float) -> dict[tuple[int, int], tuple[float, set[str]]]:
    """The length and the anchors of the one or two sentences before each position."""
    anchors = [
        {fold(word)[:4] for word in _WORD.findall(sentence) if len(word) > 3 or not word.islower()}
        for sentence in sentences
    ]
    return {
        (end, size): (
            scale * sum(map(len, sentences[end - size : end])),
            set().union(*anchors[end - size : end]),
        )
        for size in (1, 2)
        for end in range(size, len(sentences) + 1)
    }


def _mismatch(ours: tuple[float, set[str]], theirs: tuple[float, set[str]]) -> float:
    deviation = (ours[0] - theirs[0]) ** 2 / (_LENGTH_VARIANCE * (ours[0] + theirs[0]))
    shared = 2 * len(ours[1] & theirs[1]) / (len(ours[1]) + len(theirs[1]) + 2)
    return deviation - _ANCHOR_WEIGHT * shared
