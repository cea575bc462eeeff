"""The translations that are known already, which filters learn from and are measured by."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mining.core.alignment.bitext import Integers
from mining.core.candidates.english_mentions import Sources
from mining.core.candidates.extraction import Candidates
from mining.core.candidates.spans import Flags, Layout, Spans, places, stems
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.term_variants import Rank, variants_of
from terminology.core.records import ConceptTerm


@dataclass(frozen=True)
class KnownTerms:
    # One for each variant of each term: the place of the concept among the sources' ids.
    concepts: Integers
    signatures: Integers

    @classmethod
    def of(
        cls, terms: Iterable[ConceptTerm], sources: Sources, lang: str, gazetteer: Gazetteer
    ) -> "KnownTerms":
        numbers = {id: number for number, id in enumerate(sources.ids)}
        worded = [
            (numbers[term.concept], variant.keys)
            for term in terms
            if term.concept in numbers
            for variant in variants_of(term.concept, lang, term.text, Rank.SYNONYM)
        ]
        units = [
            [unit for key in keys for unit in gazetteer.compound_parts(key, lang) or (key,)]
            for _, keys in worded
        ]
        lengths = np.array([len(each) for each in units], int)
        last = np.cumsum(lengths)
        signatures = Spans(last - lengths, last).signatures(
            stems([unit for each in units for unit in each], lang)
        )
        return cls(np.array([concept for concept, _ in worded], int), signatures)

    def cover(self, candidates: Candidates) -> Flags:
        """Which candidates are one of these terms."""
        phrases = places(candidates.signatures, self.signatures)
        width = len(candidates.signatures)
        codes = (self.concepts * width + phrases)[phrases >= 0]
        return np.isin(candidates.concepts * width + candidates.phrases, codes)

    def traceable(self, sources: Sources, layout: Layout) -> Flags:
        """Which concepts are named on both sides of some sentence pair, in whole words."""
        signatures, columns = np.unique(self.signatures, return_inverse=True)
        found = occurrences(signatures, layout)
        whole = layout.whole(found[1])
        together = co_occurrences(
            sources, layout, len(signatures), found[0][whole], found[1][whole]
        )
        seen = together[self.concepts, columns] if len(columns) else np.zeros(0)
        return np.bincount(self.concepts, seen, len(sources.ids)) > 0


def occurrences(signatures: Integers, layout: Layout) -> tuple[Integers, Spans]:
    """Every span with one of the sorted signatures, and which one it has."""
    found = []
    for spans in layout.all_spans():
        numbers = places(signatures, spans.signatures(layout.stems))
        found.append(np.array([numbers, spans.first, spans.last])[:, numbers >= 0])
    numbers, first, last = np.concatenate(found, axis=1)
    return numbers, Spans(first, last)


def co_occurrences(
    sources: Sources, layout: Layout, size: int, phrases: Integers, spans: Spans
) -> csr_array:
    """By concept and phrase, the number of sentence pairs that have both."""
    pairs = len(layout.side.lengths)

    def incidence(rows: Integers, sentences: Integers, height: int) -> csr_array:
        matrix = csr_array((np.ones(len(rows), np.float32), (rows, sentences)), (height, pairs))
        return matrix.sign()

    concepts = incidence(sources.concepts, sources.sentences, len(sources.ids))
    together = concepts @ incidence(phrases, layout.sentences[spans.first], size).T
    together.sort_indices()
    return together
