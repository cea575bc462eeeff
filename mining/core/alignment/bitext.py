"""Parallel text packed into arrays. Its units are words, with compounds taken apart."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linguistics.cognates import skeleton
from linguistics.compounds import COMPOUNDING, offset_in_form
from linguistics.memo import Memo
from linguistics.tokens import tokenize
from mining.core.alignment.sentence_pairs import SentencePair
from terminology.core.gazetteer import Gazetteer

Integers = NDArray[np.integer]
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Side:
    """One language's half of a bitext, with the units of all its sentences in flat arrays."""

    lang: str
    # Number 0 is the empty norm, which pads.
    vocabulary: list[str]
    # Sentence n has the units from offsets[n] to offsets[n + 1].
    offsets: Integers
    # For each unit: its norm, the norm of the whole word, whether it opens that word, and its
    # characters in the sentence.
    units: Integers
    words: Integers
    opens: Integers
    starts: Integers
    ends: Integers

    @cached_property
    def lengths(self) -> Integers:
        """The number of units in each sentence."""
        return np.diff(self.offsets)

    @cached_property
    def skeletons(self) -> list[str]:
        """For each norm, the spelling that it shares with its cognates."""
        return list(map(skeleton, self.vocabulary))

    @cached_property
    def shares(self) -> Floats:
        """The relative frequency of each norm among the units."""
        counts = np.bincount(self.units, minlength=len(self.vocabulary))
        return (counts / max(1, len(self.units))).astype(np.float32)


@dataclass(frozen=True)
class Bitext:
    """Sentence pairs, with both sides packed for alignment."""

    pairs: Sequence[SentencePair]
    english: Side
    foreign: Side


@dataclass(frozen=True)
class Links:
    """A word alignment: pairs of units by their positions in a side, sorted by the English one."""

    english: Integers
    foreign: Integers
    # How sure the aligner is of each link; all ones if it does not say.
    weights: Floats


def encode(pairs: Sequence[SentencePair], lang: str, gazetteer: Gazetteer) -> Bitext:
    """Tokenises sentence pairs and packs them. The gazetteer supplies the parts of compounds."""
    return Bitext(
        pairs,
        _side((pair.english for pair in pairs), "en", gazetteer),
        _side((pair.foreign for pair in pairs), lang, gazetteer),
    )


def _side(sentences: Iterable[str], lang: str, gazetteer: Gazetteer) -> Side:
    numbers = {"": 0}

    def units_of(word: tuple[str, str]) -> list[tuple[int, int, int, int, int]]:
        form, norm = word
        whole = numbers.setdefault(norm, len(numbers))
        parts = gazetteer.words[lang][norm].parts if lang in COMPOUNDING else ()
        return [
            (
                numbers.setdefault(part.norm, len(numbers)),
                whole,
                part is parts[0],
                _offset(form, norm, part.start, lang),
                len(form) if part is parts[-1] else _offset(form, norm, part.end, lang),
            )
            for part in parts
        ] or [(whole, whole, True, 0, len(form))]

    known = Memo(units_of)
    rows, offsets = array("i"), [0]
    for sentence in sentences:
        tokens = tokenize(sentence, lang)
        for form, norm, origin in zip(tokens.forms, tokens.norms, tokens.starts, strict=True):
            for unit, whole, opens, start, end in known[form, norm]:
                rows.extend((unit, whole, opens, origin + start, origin + end))
        offsets.append(len(rows) // 5)
    return Side(lang, list(numbers), np.array(offsets), *np.asarray(rows).reshape(-1, 5).T)


def _offset(form: str, norm: str, offset: int, lang: str) -> int:
    """Mostly, folding has changed nothing up to there, which spares a slow search."""
    unchanged = norm.startswith(form[: offset + 1].lower())
    return offset if unchanged and offset < len(form) else offset_in_form(form, offset, lang)
