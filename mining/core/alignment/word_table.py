"""The likely translations of single words, for search."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from marisa_trie import BytesTrie
from scipy.sparse import coo_array

from linguistics.stopwords import stop_norms
from mining.core.alignment.bitext import Bitext, Floats, Integers, Links, Side

_FILE = "words.marisa"
_MOST_TRANSLATIONS = 8
_LEAST_PROBABILITY = 0.03
# Added to a word's count, so that one occurrence is no certainty.
_DOUBT = 0.5


class WordTable:
    """A memory-mapped table of lexical translation probabilities, to and from English."""

    def __init__(self, folder: Path) -> None:
        self._entries = BytesTrie()
        self._entries.mmap(str(folder / _FILE))

    def translate(self, norm: str, source_lang: str) -> list[tuple[str, float]]:
        """The norms that translate a norm, each with its probability, the likeliest first."""
        entries = self._entries.get(f"{source_lang} {norm}", ())
        return [(word, probability) for e in entries for word, probability in json.loads(e)]

    @staticmethod
    def build(bitext: Bitext, links: Links, folder: Path) -> None:
        """Estimates the probabilities from weighted links, and writes the table to `folder`."""
        english, foreign = bitext.english, bitext.foreign
        ours = english.units[links.english]
        parts, words = foreign.units[links.foreign], foreign.words[links.foreign]
        # "headache" is "Kopfschmerz", but "bone" is only a part of "Knochenmetastase".
        word_numbers = np.cumsum(foreign.opens) - 1
        linked_words = word_numbers[links.foreign]
        _, group, linked_parts = np.unique(
            links.english * len(word_numbers) + linked_words,
            return_inverse=True,
            return_counts=True,
        )
        whole = linked_parts[group] == np.bincount(word_numbers)[linked_words]
        theirs = np.where(whole, words, parts)
        weights = links.weights / np.where(whole, linked_parts[group], 1)
        # A compound is listed too, with the translations of all its parts.
        split = theirs != words
        entries = [
            *_entries(english, foreign, ours, theirs, weights),
            *_entries(
                foreign,
                english,
                np.append(theirs, words[split]),
                np.append(ours, ours[split]),
                np.append(weights, weights[split]),
            ),
        ]
        BytesTrie(entries).save(str(folder / _FILE))


def _entries(
    source: Side, target: Side, sources: Integers, targets: Integers, weights: Floats
) -> Iterator[tuple[str, bytes]]:
    counts = coo_array(
        (weights, (sources, targets)), (len(source.vocabulary), len(target.vocabulary))
    )
    counts.sum_duplicates()
    probabilities = counts.data / (counts.sum(axis=1)[counts.row] + _DOUBT)
    stops, own_stops = stop_norms(target.lang), stop_norms(source.lang)
    found = defaultdict(list)
    for n in np.argsort(-probabilities, kind="stable").tolist():
        if probabilities[n] < _LEAST_PROBABILITY:
            break
        norm, translation = source.vocabulary[counts.row[n]], target.vocabulary[counts.col[n]]
        if translation not in stops or norm in own_stops:
            found[norm].append((translation, round(float(probabilities[n]), 3)))
    for norm, translations in found.items():
        yield f"{source.lang} {norm}", json.dumps(translations[:_MOST_TRANSLATIONS]).encode()
