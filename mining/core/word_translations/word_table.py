"""The likely translations of single words, for search."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from marisa_trie import BytesTrie
from scipy.sparse import coo_array

from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from mining.core.alignment.bitext import Bitext, Floats, Integers, Links, Side
from mining.core.word_translations.confirmation import PairEvidence
from mining.core.word_translations.translation import Translation
from mining.core.word_translations.word_links import WordLinks
from terminology.core.gazetteer import Gazetteer

_FILE = "words.marisa"
_MOST_TRANSLATIONS = 8
_LEAST_PROBABILITY = 0.03
# Added to a word's count, so that one occurrence is no certainty.
_DOUBT = 0.5
_FORMS_COMPARED = 12


class WordTable:
    """A memory-mapped table of lexical translation probabilities, to and from English."""

    def __init__(self, folder: Path) -> None:
        self._entries = BytesTrie()
        self._entries.mmap(str(folder / _FILE))

    def lookup(self, norm: str, source_lang: str) -> list[Translation]:
        """A norm's translations: the confirmed ones first, and within each kind the likeliest."""
        entries = self._entries.get(f"{source_lang} {norm}", ())
        return [_translation(*row) for entry in entries for row in json.loads(entry)]

    @staticmethod
    def build(bitext: Bitext, links: Links, gazetteer: Gazetteer, folder: Path) -> None:
        """Estimates the probabilities from weighted links, and writes the table to `folder`.

        The gazetteer's terms help to confirm pairs.
        """
        english, foreign = bitext.english, bitext.foreign
        linked = WordLinks.of(bitext, links)
        evidence = PairEvidence.of(bitext, linked, gazetteer)
        sure = evidence.confirmed()
        pairs = evidence.english[sure].tolist(), evidence.foreign[sure].tolist()
        ours, theirs, weights = linked.english, linked.foreign, linked.weights
        # A compound is listed too, with the translations of all its parts.
        split = theirs != linked.foreign_words
        entries = [
            *_entries(
                english,
                foreign,
                _counts(english, foreign, ours, theirs, weights),
                set(zip(*pairs, strict=True)),
                _written(foreign, [pair.foreign for pair in bitext.pairs]),
            ),
            *_entries(
                foreign,
                english,
                _counts(
                    foreign,
                    english,
                    np.append(theirs, linked.foreign_words[split]),
                    np.append(ours, ours[split]),
                    np.append(weights, weights[split]),
                ),
                set(zip(*pairs[::-1], strict=True)),
                _written(english, [pair.english for pair in bitext.pairs]),
            ),
        ]
        BytesTrie(entries).save(str(folder / _FILE))


def _translation(
    norm: str, probability: float, word: str = "", confirmed: bool = False
) -> Translation:
    """A row leaves out a word that is spelled as its norm, and says nothing if it is unsure."""
    return Translation(norm, word or norm, probability, confirmed)


def _counts(
    source: Side, target: Side, sources: Integers, targets: Integers, weights: Floats
) -> coo_array:
    counts = coo_array(
        (weights, (sources, targets)), (len(source.vocabulary), len(target.vocabulary))
    )
    counts.sum_duplicates()
    return counts


def _entries(
    source: Side,
    target: Side,
    counts: coo_array,
    confirmed: set[tuple[int, int]],
    written: Memo[int, str],
) -> Iterator[tuple[str, bytes]]:
    probabilities = counts.data / (counts.sum(axis=1)[counts.row] + _DOUBT)
    stops, own_stops = stop_norms(target.lang), stop_norms(source.lang)
    order = np.argsort(-probabilities, kind="stable")
    found: defaultdict[str, list[tuple[str, float, str, bool]]] = defaultdict(list)
    columns = (each[order].tolist() for each in (counts.row, counts.col, probabilities))
    for row, column, probability in zip(*columns, strict=True):
        sure = (row, column) in confirmed
        if probability < _LEAST_PROBABILITY and not sure:
            continue
        norm, translation = source.vocabulary[row], target.vocabulary[column]
        if translation not in stops or norm in own_stops:
            word = "" if written[column] == translation else written[column]
            found[norm].append((translation, max(0.001, round(probability, 3)), word, sure))
    for norm, rows in found.items():
        sure_rows = [row for row in rows if row[3]]
        unsure_rows = [row[:3] for row in rows[:_MOST_TRANSLATIONS] if not row[3]]
        yield f"{source.lang} {norm}", json.dumps([*sure_rows, *unsure_rows]).encode()


def _written(side: Side, texts: Sequence[str]) -> Memo[int, str]:
    """By the number of a norm, how it is written: the shortest of its first few forms."""
    opening = np.flatnonzero(side.opens)
    closing = np.append(opening, len(side.opens))[1:] - 1
    # Parts come after whole words, so that they count only where a norm never stands alone.
    parts = np.flatnonzero(~np.isin(side.units, side.words))
    norms = np.append(side.words[opening], side.units[parts])
    order = np.argsort(norms, kind="stable")
    first, last = np.append(opening, parts)[order], np.append(closing, parts)[order]
    bounds = np.searchsorted(norms[order], np.arange(len(side.vocabulary) + 1)).tolist()
    sentences = np.searchsorted(side.offsets, first, "right") - 1
    places = np.column_stack([sentences, side.starts[first], side.ends[last]])

    def written(number: int) -> str:
        seen = places[bounds[number] : min(bounds[number + 1], bounds[number] + _FORMS_COMPARED)]
        forms = Counter(texts[sentence][start:end] for sentence, start, end in seen.tolist())
        # A word with a capital may have opened a sentence or stood in a heading.
        return min(forms, key=lambda form: (len(form), sum(map(str.isupper, form)), -forms[form]))

    return Memo(written)
