"""The likely translations of single words, for search."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from marisa_trie import BytesTrie
from scipy.sparse import coo_array

from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from mining.core.alignment.bitext import Bitext, Integers, Links, Side
from mining.core.word_translations.confirmation import PairEvidence
from mining.core.word_translations.translation import Translation
from mining.core.word_translations.word_links import WordLinks
from terminology.core.gazetteer import Gazetteer

_FILE = "words.marisa"
_MOST_TRANSLATIONS = 8
_LEAST_PROBABILITY = 0.03
# Added to a word's count, so that one occurrence is no certainty.
_DOUBT = 0.5
# Unless a pair has this much weight of links, the way back must be this likely for full trust.
_NO_ACCIDENT = 1.5
_LEAST_BACKWARD = 0.1
_FORMS_COMPARED = 12
# The numbers of source norms and of their targets.
_Pairs = tuple[Integers, Integers]


class WordTable:
    """A memory-mapped table of lexical translation probabilities, to and from English."""

    def __init__(self, folder: Path) -> None:
        self._entries = BytesTrie()
        self._entries.mmap(str(folder / _FILE))

    def lookup(self, norm: str, source_lang: str) -> list[Translation]:
        """A norm's translations: the confirmed ones first, and within each kind the likeliest."""
        entries = self._entries.get(f"{source_lang} {norm}", ())
        return [_translation(*row) for entry in entries for row in json.loads(entry)]

    def norms(self, source_lang: str) -> list[str]:
        """The norms of a language that have a translation."""
        return [key.partition(" ")[2] for key in self._entries.keys(f"{source_lang} ")]

    @staticmethod
    def build(bitext: Bitext, links: Links, gazetteer: Gazetteer, folder: Path) -> None:
        """Estimates the probabilities from weighted links, and writes the table to `folder`.

        The gazetteer's terms help to confirm pairs.
        """
        english, foreign = bitext.english, bitext.foreign
        linked = WordLinks.of(bitext, links)
        evidence = PairEvidence.of(bitext, linked)
        sure = evidence.confirmed(bitext, gazetteer)
        pairs = evidence.english[sure], evidence.foreign[sure]
        ours, theirs, words = linked.english, linked.foreign, linked.foreign_words
        to_foreign = _estimates(ours, theirs, ours, linked, pairs)
        to_english = _estimates(theirs, ours, words, linked, pairs[::-1])
        entries = [
            *_entries(english, foreign, to_foreign, pairs, [p.foreign for p in bitext.pairs]),
            *_entries(foreign, english, to_english, pairs[::-1], [p.english for p in bitext.pairs]),
        ]
        BytesTrie(entries).save(str(folder / _FILE))


def _translation(
    norm: str, probability: float, word: str = "", confirmed: bool = False
) -> Translation:
    """A row leaves out a word that is spelled as its norm, and says nothing if it is unsure."""
    return Translation(norm, word or norm, probability, confirmed)


def _estimates(
    sources: Integers, targets: Integers, words: Integers, linked: WordLinks, confirmed: _Pairs
) -> coo_array:
    """The probability of each target given a source, from links with these ends.

    A compound, as `words` names it, is listed too, with the translations of all its parts.
    """
    weights = linked.weights
    size = int(max(each.max(initial=0) for each in (sources, targets, words))) + 1
    codes = sources.astype(np.int64) * size + targets
    pairs = np.unique(codes, return_inverse=True)[1]
    counts = np.bincount(pairs, weights)[pairs]
    # A rare word collects whatever is left over in its sentence, and that is mostly a common one.
    trust = np.minimum(1, counts / np.bincount(targets, weights)[targets] / _LEAST_BACKWARD)
    trust[linked.loose] /= 2
    trust[np.isin(sources, confirmed[0])] = 0
    trust[(counts >= _NO_ACCIDENT) | np.isin(codes, confirmed[0] * size + confirmed[1])] = 1
    links = np.append(np.arange(len(sources)), np.flatnonzero(sources != words))
    rows = np.append(sources, words[sources != words])
    shares = (weights * trust)[links] / (np.bincount(rows, weights[links])[rows] + _DOUBT)
    estimates = coo_array((shares, (rows, targets[links])), (size, size))
    estimates.sum_duplicates()
    return estimates


def _entries(
    source: Side, target: Side, estimates: coo_array, pairs: _Pairs, texts: Sequence[str]
) -> Iterator[tuple[str, bytes]]:
    confirmed = set(zip(pairs[0].tolist(), pairs[1].tolist(), strict=True))
    written = _written(target, texts)
    stops, own_stops = stop_norms(target.lang), stop_norms(source.lang)
    order = np.argsort(-estimates.data, kind="stable")
    found: defaultdict[str, list[tuple[str, float, str, bool]]] = defaultdict(list)
    columns = (each[order].tolist() for each in (estimates.row, estimates.col, estimates.data))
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
        forms = [texts[sentence][start:end] for sentence, start, end in seen.tolist()]
        # A word with a capital may have opened a sentence or stood in a heading.
        form = min(forms, key=lambda form: (len(form), form.swapcase()))
        return form.lower() if side.lang != "de" and form.istitle() and form[2:] else form

    return Memo(written)
