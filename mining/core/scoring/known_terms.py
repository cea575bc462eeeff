"""The translations that are known already, which filters learn from and are measured by."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mining.core.alignment.bitext import Integers
from mining.core.candidates.english_mentions import EnglishMentions
from mining.core.candidates.spans import Factors, Flags, PhraseSpans, positions_in, stems
from mining.core.candidates.translation_candidates import TranslationCandidates
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.term_variants import Rank, variants_of
from terminology.core.records import ConceptTerm


@dataclass(frozen=True)
class KnownTerms:
    """Terms of the mentioned concepts, as signatures that can be compared with candidates'."""

    # One for each variant of each term: the place of the concept among the mentions' ids.
    concepts: Integers
    signatures: Integers

    @classmethod
    def of(
        cls,
        terms: Iterable[ConceptTerm],
        mentions: EnglishMentions,
        lang: str,
        gazetteer: Gazetteer,
    ) -> "KnownTerms":
        """Takes the terms of mentioned concepts, split into units as the bitext's words are."""
        numbers = {id: number for number, id in enumerate(mentions.ids)}
        worded = [
            (numbers[term.concept], variant.norms)
            for term in terms
            if term.concept in numbers
            for variant in variants_of(term.concept, lang, term.text, Rank.SYNONYM)
        ]
        units = [
            [unit for norm in norms for unit in gazetteer.compound_parts(norm, lang) or (norm,)]
            for _, norms in worded
        ]
        lengths = np.array([len(each) for each in units], int)
        last = np.cumsum(lengths)
        signatures = PhraseSpans(last - lengths, last).signatures(
            stems([unit for each in units for unit in each], lang)
        )
        return cls(np.array([concept for concept, _ in worded], int), signatures)

    def matches(self, candidates: TranslationCandidates) -> Flags:
        """For each candidate, whether it is one of these terms."""
        phrases = positions_in(candidates.signatures, self.signatures)
        width = len(candidates.signatures)
        codes = (self.concepts * width + phrases)[phrases >= 0]
        return np.isin(candidates.concepts * width + candidates.phrases, codes)

    def traceable(self, mentions: EnglishMentions, factors: Factors) -> "KnownTerms":
        """The terms that stand, in whole words, opposite an English mention of their concept."""
        signatures, columns = np.unique(self.signatures, return_inverse=True)
        found = occurrences(signatures, factors)
        whole = factors.whole(found[1])
        together = co_occurrences(
            mentions, factors, len(signatures), found[0][whole], found[1][whole]
        )
        seen = together[self.concepts, columns] if len(columns) else np.zeros(0)
        return KnownTerms(self.concepts[seen > 0], self.signatures[seen > 0])

    def per_concept(self, mentions: EnglishMentions) -> Integers:
        """The number of terms of each concept. Those that differ only in inflection are one."""
        distinct = set(zip(self.concepts.tolist(), self.signatures.tolist(), strict=True))
        concepts = np.array([concept for concept, _ in distinct], int)
        return np.bincount(concepts, minlength=len(mentions.ids))


def occurrences(signatures: Integers, factors: Factors) -> tuple[Integers, PhraseSpans]:
    """Every span with one of the sorted signatures, and which one it has."""
    found = []
    for spans in factors.all_spans():
        numbers = positions_in(signatures, spans.signatures(factors.stems))
        found.append(np.array([numbers, spans.first, spans.last])[:, numbers >= 0])
    numbers, first, last = np.concatenate(found, axis=1)
    return numbers, PhraseSpans(first, last)


def co_occurrences(
    mentions: EnglishMentions, factors: Factors, size: int, phrases: Integers, spans: PhraseSpans
) -> csr_array:
    """By concept and phrase, the number of sentence pairs that have both."""
    pairs = len(factors.side.lengths)

    def incidence(rows: Integers, sentences: Integers, height: int) -> csr_array:
        matrix = csr_array((np.ones(len(rows), np.float32), (rows, sentences)), (height, pairs))
        return matrix.sign()

    concepts = incidence(mentions.concepts, mentions.sentences, len(mentions.ids))
    together = concepts @ incidence(phrases, factors.sentences[spans.first], size).T
    together.sort_indices()
    return together
