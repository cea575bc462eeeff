"""Classifiers that tell right candidates from wrong ones, trained on the known translations."""

from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mining.core.alignment.bitext import Floats, Integers
from mining.core.candidates.extraction import Candidates
from mining.core.candidates.spans import Flags
from mining.core.scoring.features import Evidence
from mining.core.scoring.paper_features import Features

EVEN_ODDS = 0.5
FEWEST_EXAMPLES = 8
_FOLDS = 4
_TELLING_SIGHTINGS = 2
_SIGHTINGS_OF_A_SYNONYM = 4
_SHARE_OF_A_SYNONYM = 0.3
# Trees need many examples, where a linear model makes do with few.
_EXAMPLES_FOR_TREES = 150


@dataclass(frozen=True)
class Lessons:
    """By candidate: whether it is learned from, whether it is right, and its concept."""

    taught: Flags
    right: Flags
    concepts: Integers

    @property
    def suffice(self) -> bool:
        """Whether every fold of the cross-validation leaves both kinds to learn from."""
        kinds = (self.taught & self.right, self.taught & ~self.right)
        return all(
            len(np.unique(self.concepts[kind])) >= FEWEST_EXAMPLES for kind in kinds
        ) and all(len(np.unique(self.folds[kind])) > 1 for kind in kinds)

    @property
    def folds(self) -> Integers:
        return self.concepts % _FOLDS


def maximum_entropy(features: Features, lessons: Lessons) -> Floats:
    """The paper's filter: the probability that each candidate is right."""
    table = np.column_stack(list(features.values()))
    model = LogisticRegression(C=100, max_iter=500)
    model.fit(table[lessons.taught], lessons.right[lessons.taught])
    probabilities: Floats = model.predict_proba(table)[:, 1]
    return probabilities


def calibrated(evidence: Evidence, lessons: Lessons, judged: Flags) -> Floats:
    """Ours. Each concept is scored by models that have not seen it, which calibrates them too."""
    behaviour, spelling = (
        np.column_stack([values[judged] for values in features.values()])
        for features in (evidence.behaviour, evidence.spelling)
    )
    taught, right, folds = lessons.taught[judged], lessons.right[judged], lessons.folds[judged]
    # Term tables are full of cognates, so a model that sees spelling distrusts "dolor" for "pain"
    # however often it is seen. It is heard only as far as sightings are lacking.
    sightings = evidence.sightings[judged]
    seen_enough = (sightings / (sightings + _TELLING_SIGHTINGS)) ** 2
    views = ((behaviour, seen_enough), (np.c_[behaviour, spelling], 1 - seen_enough))
    margins = np.zeros(len(taught))
    for fold in np.unique(folds):
        own, training = folds == fold, taught & (folds != fold)
        for table, weight in views:
            margins[own] += weight[own] * _margins(table[training], right[training], table[own])
    scale = LogisticRegression().fit(margins[taught, None], right[taught])
    scores = np.zeros(len(judged))
    scores[judged] = scale.predict_proba(margins[:, None])[:, 1]
    return scores


def likely_synonyms(candidates: Candidates, evidence: Evidence, right: Flags) -> Flags:
    """Unlisted phrases that are the usual translation of a synonym, in place of any known term.

    Most are the very terms that mining is after, so they must not be taught as mistakes.
    """
    sightings = candidates.sightings
    settled = np.bincount(sightings.mentions, right[sightings.candidates]) > 0
    alone = candidates.total(sightings.tight & ~settled[sightings.mentions])
    usual = evidence.behaviour["share of synonym"] >= _SHARE_OF_A_SYNONYM
    return ~right & usual & (alone >= _SIGHTINGS_OF_A_SYNONYM) & (2 * alone > candidates.counts)


def threshold_for(precision: float, scores: Floats) -> float:
    """The lowest threshold at which the terms that pass are expected to be this precise.

    Many sure terms do not excuse one that is more likely wrong than right.
    """
    ranked = np.sort(scores)[::-1]
    expected = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
    lowest = ranked[expected >= precision].min(initial=precision)
    return float(max(lowest, min(precision, EVEN_ODDS)))


def _margins(table: Floats, right: Flags, unseen: Floats) -> Floats:
    models = [make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=300))]
    if right.sum() >= _EXAMPLES_FOR_TREES:
        models.append(
            HistGradientBoostingClassifier(
                learning_rate=0.09,
                max_iter=100,
                max_leaf_nodes=12,
                l2_regularization=5,
                max_features=0.3,
                early_stopping=False,
                random_state=0,
            )
        )
    margins: Floats = np.mean([m.fit(table, right).decision_function(unseen) for m in models], 0)
    return margins
