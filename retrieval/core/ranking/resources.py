"""The resources for query expansion: the thesaurus, co-indexing and word translations."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mining.core.word_translations.corrected_tables import Translations
from terminology.core.coindexing.counts import Coindexing
from terminology.core.thesaurus import Thesaurus

MAX_NARROWER = 3000
MAX_RELATED = 60
LEAST_RELATEDNESS = 0.1
# Added to a concept's records, so that a few shared ones are no certainty.
DOUBT = 5
# For a link in the terminology, such as that from a drug to its action.
LINKED = 0.6


@dataclass(frozen=True, slots=True)
class Resources:
    """Looks up the narrower concepts, related concepts and translations that expand a query."""

    thesaurus: Thesaurus
    coindexing: Coindexing
    translations: Translations

    def narrower(self, concepts: tuple[str, ...]) -> tuple[str, ...]:
        """Returns the concepts below these and the drugs that act so, MAX_NARROWER for each."""
        return _narrower(self.thesaurus, concepts)

    def related(self, concepts: tuple[str, ...]) -> list[tuple[str, float]]:
        """Returns linked and co-indexed concepts, each with its strength from 0 to 1."""
        covered = concepts + self.narrower(concepts)
        found = self._coindexed(covered)
        linked = [other for concept in concepts for other in self.thesaurus.related(concept)]
        for other in linked[:MAX_NARROWER]:
            found[other] = max(found.get(other, 0), LINKED)
        return [(other, share) for other, share in found.items() if other not in covered]

    def _coindexed(self, concepts: tuple[str, ...]) -> dict[str, float]:
        counted = self.coindexing
        rows = [counted.rows[concept] for concept in concepts if concept in counted.rows]
        if not rows:
            return {}
        shares = np.asarray(counted.counts[rows].sum(axis=0))[0] / (counted.frequencies + DOUBT)
        shares[rows] = 0
        likely = np.flatnonzero(shares >= LEAST_RELATEDNESS)
        best = likely[np.argsort(-shares[likely], kind="stable")[:MAX_RELATED]]
        return {counted.ids[row]: min(1.0, float(shares[row])) for row in best}


@lru_cache(maxsize=512)
def _narrower(thesaurus: Thesaurus, concepts: tuple[str, ...]) -> tuple[str, ...]:
    below = (id for concept in concepts for id in thesaurus.kinds(concept, MAX_NARROWER))
    return tuple(dict.fromkeys(below))
