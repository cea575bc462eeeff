"""Classifiers that tell right candidates from wrong ones, trained on the known translations."""

from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mining.core.alignment.bitext import Floats, Integers
from mining.core.candidates.spans import Flags
from mining.core.candidates.translation_candidates import TranslationCandidates
from mining.core.scoring.features import CandidateFeatures
from mining.core.scoring.paper_features import FeatureColumns

EVEN_ODDS = 0.5
FEWEST_EXAMPLES = 8
_FOLDS = 4
_HALF_WEIGHT_FREQUENCY = 2
_LEAST_SYNONYM_FREQUENCY = 4
_LEAST_SYNONYM_SHARE = 0.3
# Trees need many examples, where a linear model makes do with few.
_EXAMPLES_FOR_TREES = 150


@dataclass(frozen=True)
class TrainingSet:
    """For each candidate: whether a filter trains on it, its label, and its concept."""

    included: Flags
    right: Flags
    concepts: Integers

    @property
    def is_sufficient(self) -> bool:
        """Whether every fold of the cross-validation leaves both kinds to learn from."""
        kinds = (self.included & self.right, self.included & ~self.right)
        return all(
            len(np.unique(self.concepts[kind])) >= FEWEST_EXAMPLES for kind in kinds
        ) and all(len(np.unique(self.folds[kind])) > 1 for kind in kinds)

    @property
    def folds(self) -> Integers:
        """Each candidate's fold of the cross-validation. A concept's candidates share one."""
        return self.concepts % _FOLDS


def maximum_entropy(columns: FeatureColumns, training: TrainingSet) -> Floats:
    """The filter of Hellrich and Hahn (2013): each candidate's probability of being right."""
    matrix = np.column_stack(list(columns.values()))
    model = LogisticRegression(C=100, max_iter=500)
    model.fit(matrix[training.included], training.right[training.included])
    probabilities: Floats = model.predict_proba(matrix)[:, 1]
    return probabilities


def calibrated_scores(features: CandidateFeatures, training: TrainingSet, scored: Flags) -> Floats:
    """Our filter: the probability that each candidate in `scored` is right, and 0 for the rest.

    Each concept is scored by models that have not seen it, so that the same margins can be
    calibrated by a logistic regression.
    """
    behaviour, spelling = (
        np.column_stack([values[scored] for values in columns.values()])
        for columns in (features.behaviour, features.spelling)
    )
    included, right, folds = (
        training.included[scored],
        training.right[scored],
        training.folds[scored],
    )
    # Term tables are full of cognates, so a model that sees spelling distrusts "dolor" for "pain"
    # however often it is seen. So its weight falls as the candidate's frequency rises.
    frequency = features.tight_pairs[scored]
    seen_enough = (frequency / (frequency + _HALF_WEIGHT_FREQUENCY)) ** 2
    views = ((behaviour, seen_enough), (np.c_[behaviour, spelling], 1 - seen_enough))
    margins = np.zeros(len(included))
    for fold in np.unique(folds):
        own, others = folds == fold, included & (folds != fold)
        for matrix, weight in views:
            margins[own] += weight[own] * _margins(matrix[others], right[others], matrix[own])
    scale = LogisticRegression().fit(margins[included, None], right[included])
    scores = np.zeros(len(scored))
    scores[scored] = scale.predict_proba(margins[:, None])[:, 1]
    return scores


def likely_synonyms(
    candidates: TranslationCandidates, features: CandidateFeatures, right: Flags
) -> Flags:
    """Marks unlisted phrases that usually translate a synonym, in place of any known term.

    Most are the very terms that mining is after, so a filter must not learn them as mistakes.
    """
    phrase_pairs = candidates.phrase_pairs
    settled = np.bincount(phrase_pairs.mentions, right[phrase_pairs.candidates]) > 0
    alone = candidates.total(phrase_pairs.tight & ~settled[phrase_pairs.mentions])
    usual = features.behaviour["share of synonym"] >= _LEAST_SYNONYM_SHARE
    return ~right & usual & (alone >= _LEAST_SYNONYM_FREQUENCY) & (2 * alone > candidates.counts)


def threshold_for(precision: float, scores: Floats) -> float:
    """The lowest threshold at which the terms that pass are expected to be this precise.

    Many sure terms do not excuse one that is more likely wrong than right.
    """
    ranked = np.sort(scores)[::-1]
    expected = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
    lowest = ranked[expected >= precision].min(initial=precision)
    return float(max(lowest, min(precision, EVEN_ODDS)))


def _margins(matrix: Floats, right: Flags, unseen: Floats) -> Floats:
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
    margins: Floats = np.mean([m.fit(matrix, right).decision_function(unseen) for m in models], 0)
    return margins
