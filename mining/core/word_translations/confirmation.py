"""Which pairs of words the text confirms as translations of each other."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel

from linguistics.cognates import skeleton
from linguistics.memo import Memo
from mining.core.alignment.bitext import Bitext, Floats, Integers, Side
from mining.core.candidates.spans import Flags
from mining.core.word_translations.word_links import WordLinks
from terminology.core.gazetteer import Gazetteer


@dataclass(frozen=True)
class PairEvidence:
    """What speaks for each pair of words that were linked to each other and to nothing else."""

    english: Integers
    foreign: Integers
    # The documents in which they were, and those in which no loose word stood beside them.
    documents: Integers
    firm_documents: Integers
    # The share of each word's occurrences in which they were.
    english_share: Floats
    foreign_share: Floats
    # How alike they are spelled, from 0 to 1.
    likeness: Floats
    # Whether they are terms of one concept, or both terms but never of the same.
    synonyms: Flags
    rivals: Flags

    @classmethod
    def of(cls, bitext: Bitext, links: WordLinks, gazetteer: Gazetteer) -> "PairEvidence":
        """Counts the exclusive links. The gazetteer tells which words are terms."""
        english, foreign, chosen = bitext.english, bitext.foreign, links.exclusive
        width = len(foreign.vocabulary)
        codes, pairs = np.unique(
            links.english[chosen].astype(np.int64) * width + links.foreign[chosen],
            return_inverse=True,
        )
        ours, theirs = np.divmod(codes, width)
        # A document that repeats a word also repeats the aligner's error. A name stands alone.
        sources = np.array([pair.document or -n for n, pair in enumerate(bitext.pairs, 1)], int)
        documents = np.unique(sources, return_inverse=True)[1][links.sentences[chosen]]

        def count_documents(among: Flags) -> Integers:
            distinct = np.unique(pairs[among] * len(sources) + documents[among])
            return np.bincount(distinct // max(1, len(sources)), minlength=len(codes))

        weights = np.bincount(pairs, links.weights[chosen], len(codes))
        skeletons = Memo(skeleton)
        our_senses, their_senses = _senses(english, gazetteer), _senses(foreign, gazetteer)
        numbers = list(zip(ours.tolist(), theirs.tolist(), strict=True))
        likeness = [
            Indel.normalized_similarity(
                skeletons[english.vocabulary[e]], skeletons[foreign.vocabulary[f]]
            )
            for e, f in numbers
        ]
        terms = np.array([bool(our_senses[e] and their_senses[f]) for e, f in numbers], bool)
        synonyms = np.array([bool(our_senses[e] & their_senses[f]) for e, f in numbers], bool)
        return cls(
            ours,
            theirs,
            count_documents(np.ones(len(pairs), bool)),
            count_documents(~links.loose[chosen]),
            weights / _occurrences(english)[ours],
            weights / _occurrences(foreign)[theirs],
            np.array(likeness),
            synonyms,
            terms & ~synonyms,
        )

    def confirmed(self) -> Flags:
        """For each pair, whether either word may stand for the other in a full match."""
        higher = np.maximum(self.english_share, self.foreign_share)
        lower = np.minimum(self.english_share, self.foreign_share)
        counted = (self.firm_documents >= 3) & (higher >= 0.3) & (lower >= 0.03)
        confirmed: Flags = self.synonyms | (self.likeness >= 0.85) | counted
        return confirmed


def _occurrences(side: Side) -> Integers:
    return np.bincount(side.words[side.opens > 0], minlength=len(side.vocabulary))


def _senses(side: Side, gazetteer: Gazetteer) -> Memo[int, frozenset[str]]:
    def senses(number: int) -> frozenset[str]:
        phrase = gazetteer.phrases[side.lang][side.vocabulary[number]]
        return frozenset(sense.concept for sense in phrase.senses) if phrase else frozenset()

    return Memo(senses)
