"""The links of an alignment, taken from compound parts to words."""

from dataclasses import dataclass

import numpy as np

from linguistics.stopwords import stop_norms
from mining.core.alignment.bitext import Bitext, Floats, Integers, Links, Side
from mining.core.candidates.spans import Flags, positions_in

_LONG = 8


@dataclass(frozen=True)
class WordLinks:
    """For each link, the norms at its ends by their numbers in the vocabularies."""

    sentences: Integers
    english: Integers
    # The whole word if the English one is linked to all its parts, and else the part.
    foreign: Integers
    foreign_words: Integers
    # The links to the parts of one word share its weight.
    weights: Floats
    # Whether both are whole words that are linked to no other, function words aside.
    exclusive: Flags
    # Whether a word beside either has no link, so that it may belong to the translation.
    loose: Flags

    @classmethod
    def of(cls, bitext: Bitext, links: Links) -> "WordLinks":
        """Joins the links to the parts of each compound."""
        english, foreign = bitext.english, bitext.foreign
        word_numbers = np.cumsum(foreign.opens) - 1
        links = _with_cognates(bitext, links, word_numbers)
        linked = word_numbers[links.foreign]
        _, first, group, parts = np.unique(
            links.english * len(word_numbers) + linked,
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        # "headache" is "Kopfschmerz", but "bone" is only a part of "Knochenmetastase".
        whole = parts[group] == np.bincount(word_numbers)[linked]
        our_content, their_content = _content(english), _content(foreign)
        counted = first[(our_content[links.english] & their_content[links.foreign])[first]]
        ours = np.bincount(links.english[counted], minlength=len(english.units))
        theirs = np.bincount(linked[counted], minlength=len(word_numbers))
        words = foreign.words[links.foreign]
        return cls(
            _sentences(english)[links.english],
            english.units[links.english],
            np.where(whole, words, foreign.units[links.foreign]),
            words,
            links.weights / np.where(whole, parts[group], 1),
            whole & (ours[links.english] == 1) & (theirs[linked] == 1),
            _beside(our_content & (ours == 0), english)[links.english]
            | _beside(their_content & (theirs[word_numbers] == 0), foreign)[links.foreign],
        )


def _with_cognates(bitext: Bitext, links: Links, word_numbers: Integers) -> Links:
    """Links each long word to its only cognate in the sentence, and to nothing else.

    The aligner sees only "mikro" and "zirkulation", of which neither is like "microcirculation".
    """
    english, foreign = bitext.english, bitext.foreign
    numbers: dict[str, int] = {}
    ours, theirs = (
        np.array([numbers.setdefault(each, len(numbers)) for each in side.skeletons])
        for side in (english, foreign)
    )
    keys, first, counts = np.unique(
        _sentences(english) * len(numbers) + ours[english.words],
        return_index=True,
        return_counts=True,
    )
    keys, first = keys[counts == 1], first[counts == 1]
    is_long = np.array([len(norm) >= _LONG for norm in foreign.vocabulary])
    parts = np.flatnonzero(is_long[foreign.words])
    wanted = _sentences(foreign)[parts] * len(numbers) + theirs[foreign.words[parts]]
    found = positions_in(keys, wanted)
    cognates, parts = first[found[found >= 0]], parts[found >= 0]
    kept = ~np.isin(links.english, cognates) & ~np.isin(links.foreign, parts)
    return Links(
        np.append(links.english[kept], cognates),
        np.append(links.foreign[kept], parts),
        np.append(links.weights[kept], np.ones(len(parts), np.float32)),
    )


def _sentences(side: Side) -> Integers:
    return np.repeat(np.arange(len(side.lengths)), side.lengths)


def _content(side: Side) -> Flags:
    stops = stop_norms(side.lang)
    content: Flags = np.array([norm not in stops for norm in side.vocabulary])[side.words]
    return content


def _beside(marked: Flags, side: Side) -> Flags:
    """For each unit, whether a marked one follows or precedes it with nothing between."""
    joined = np.isin(side.starts[1:] - side.ends[:-1], (0, 1))
    beside = np.zeros(len(marked), bool)
    beside[1:] |= marked[:-1] & joined
    beside[:-1] |= marked[1:] & joined
    return beside
