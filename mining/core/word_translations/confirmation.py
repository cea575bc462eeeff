"""Which pairs of words the text confirms as translations of each other."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel

from mining.core.alignment.bitext import Bitext, Floats, Integers, Side
from mining.core.candidates.spans import Flags
from mining.core.word_translations.word_links import WordLinks
from terminology.core.gazetteer import Gazetteer

# The ways to be confirmed, each as the least of: likeness, firm documents, and the higher and the
# lower of the two words' shares. The more alike two words are spelled, the less text it takes.
_ENOUGH = np.array(
    [
        (0.85, 1, 0.4, 0.0),
        (0.72, 1, 0.5, 0.1),
        (0.72, 2, 0.25, 0.03),
        (0.0, 2, 0.5, 0.15),
        (0.0, 3, 0.3, 0.04),
        (0.0, 4, 0.5, 0.01),
        (0.0, 8, 0.2, 0.08),
    ]
)
# What it takes for terms of one concept, where a common name may be filed under its whole family.
_ENOUGH_FOR_SYNONYMS = np.array([(0.6, 1, 0.0, 0.0), (0.0, 2, 0.0, 0.0)])
# And for terms of different concepts, such as "Kreatin" and "creatinine".
_ENOUGH_FOR_RIVALS = np.array([(0.0, 4, 0.3, 0.15)])
# A prefix or a further part makes another word: "Antiandrogen" is no "androgen".
_LEAST_LENGTH_RATIO = 0.75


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

    @classmethod
    def of(cls, bitext: Bitext, links: WordLinks) -> "PairEvidence":
        """Counts the exclusive links."""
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
        likeness = [
            _likeness(english.skeletons[e], foreign.skeletons[f])
            for e, f in zip(ours.tolist(), theirs.tolist(), strict=True)
        ]
        return cls(
            ours,
            theirs,
            count_documents(np.ones(len(pairs), bool)),
            count_documents(~links.loose[chosen]),
            weights / _occurrences(english)[ours],
            weights / _occurrences(foreign)[theirs],
            np.array(likeness),
        )

    def confirmed(self, bitext: Bitext, gazetteer: Gazetteer) -> Flags:
        """For each pair, whether either word may stand for the other in a full match.

        Cognates need only translate each other once. The gazetteer tells which words are terms.
        """
        cognates = self.likeness == 1
        confirmed = self._reach(_ENOUGH)
        as_synonyms, as_rivals = self._reach(_ENOUGH_FOR_SYNONYMS), self._reach(_ENOUGH_FOR_RIVALS)
        undecided = ~cognates & np.where(confirmed, ~as_rivals, as_synonyms)
        for n in np.flatnonzero(undecided).tolist():
            theirs = _senses(bitext.foreign, self.foreign[n], gazetteer)
            if ours := theirs and _senses(bitext.english, self.english[n], gazetteer):
                confirmed[n] = not ours.isdisjoint(theirs)
        either: Flags = cognates | confirmed
        return either

    def _reach(self, ways: Floats) -> Flags:
        shares = self.english_share, self.foreign_share
        # Where a loose word mostly stands beside it, "cystic" is only half of "Mukoviszidose".
        firm = np.where(2 * self.firm_documents > self.documents, self.firm_documents, 0)
        measures = np.column_stack([self.likeness, firm, np.maximum(*shares), np.minimum(*shares)])
        reached: Flags = np.any(np.all(measures[:, None] >= ways, axis=2), axis=1)
        return reached


def _likeness(ours: str, theirs: str) -> float:
    if ours == theirs:
        return 1
    shorter, longer = sorted((len(ours), len(theirs)))
    comparable = (ours + theirs).isalpha() and ours[0] == theirs[0]
    if not comparable or shorter < _LEAST_LENGTH_RATIO * longer:
        return 0
    return Indel.normalized_similarity(ours, theirs)


def _occurrences(side: Side) -> Integers:
    return np.bincount(side.words[side.opens > 0], minlength=len(side.vocabulary))


def _senses(side: Side, number: int, gazetteer: Gazetteer) -> set[str]:
    phrase = gazetteer.phrases[side.lang][side.vocabulary[number]]
    return {sense.concept for sense in phrase.senses} if phrase else set()
