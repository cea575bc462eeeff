"""Fitting the default method's weights on exercises that the corpora set themselves.

In documents that the model has not seen, an abbreviation's definition is hidden, or an unambiguous
term is hidden and given rivals of its category. No person labels anything.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np
from scipy.optimize import minimize

from linguistics.abbreviations import find_definitions
from terminology.core.thesaurus import Thesaurus
from wsd.core.candidates.inventory import is_none_of_these
from wsd.core.mentions import Match, Mention
from wsd.core.methods.combined import STARTING_WEIGHTS, Combined, Feature
from wsd.core.methods.context import Context
from wsd.core.model.features import is_certain
from wsd.core.model.observations import defined_senses
from wsd.core.model.sense_model import Axis

TERMS_PER_TEXT = 2
EXERCISES_PER_CONCEPT = 3
RIVALS = 2
# Rivals are drawn by a power of their frequency that leaves them about as common as the answers.
RIVAL_FREQUENCY_POWER = 0.6
PULL_TO_START = 0.1
# The exercises have the corpora's own mix of senses. A new collection has another: in a cardiology
# department, "MS" is not mostly multiple sclerosis.
TRUST_IN_FREQUENCY = 0.25

# The features for each sense, and which sense is right.
Exercise = tuple[np.ndarray, int]


def fit_weights(
    method: Combined, unseen: Iterable[Context], thesaurus: Thesaurus
) -> dict[str, float]:
    """Fits a weight for each `Feature` by maximum likelihood, pulled towards the starting weights.

    The model must not have learned from the `unseen` texts. If they set no exercise, there are no
    weights.
    """
    terms = _HiddenTerms(method, thesaurus)
    exercises = [
        exercise
        for context in unseen
        for exercise in (*_hidden_definitions(method, context), *terms.exercises(context))
    ]
    if not exercises:
        return {}
    features = np.vstack([rows for rows, _ in exercises])
    sizes = [len(rows) for rows, _ in exercises]
    starts = np.cumsum([0, *sizes[:-1]])
    right = starts + [answer for _, answer in exercises]
    start = np.array([STARTING_WEIGHTS[kind] for kind in Feature])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = features @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        chances = np.exp(scores - np.repeat(totals, sizes))
        drift = weights - start
        return (
            totals.sum() - scores[right].sum() + PULL_TO_START * drift @ drift,
            chances @ features - features[right].sum(axis=0) + 2 * PULL_TO_START * drift,
        )

    weights = dict(zip(Feature, minimize(loss, start, jac=True).x.tolist(), strict=True))
    weights[Feature.DEFINED] *= TRUST_IN_FREQUENCY
    return {kind: round(weight, 2) for kind, weight in weights.items()}


def _hidden_definitions(method: Combined, context: Context) -> Iterator[Exercise]:
    tokens, meant = context.tokens, defined_senses(context)
    for definition in find_definitions(tokens):
        short = definition.short
        known = method.model.inventory.senses.get(short, ())
        senses = tuple(sense for sense in known if not is_none_of_these(sense))
        uses = [
            Mention(tokens.starts[at], tokens.ends[at], at, at + 1, senses, None, Match.INVENTORY)
            for at, form in enumerate(tokens.forms)
            if form == short
        ]
        if senses and uses and short in meant:
            long_form = uses[0]._replace(first=definition.first, last=definition.last)
            same = [m for m in context.mentions if m.concept == meant[short]]
            features, _ = method.weigh(context, uses[0], [*uses, long_form, *same])
            yield features, (*senses, meant[short]).index(meant[short])


class _HiddenTerms:
    def __init__(self, method: Combined, thesaurus: Thesaurus) -> None:
        self._method = method
        self._thesaurus = thesaurus
        self._random = random.Random(0)
        self._used: Counter[str] = Counter()
        frequency = method.model.frequency
        self._pools: defaultdict[str, list[str]] = defaultdict(list)
        for sense in sorted(filter(frequency, method.model.axes[Axis.SENSES])):
            self._pools[thesaurus.category(sense)].append(sense)
        self._odds = {
            category: list(accumulate(frequency(sense) ** RIVAL_FREQUENCY_POWER for sense in pool))
            for category, pool in self._pools.items()
        }

    def exercises(self, context: Context) -> Iterator[Exercise]:
        certain = [m for m in context.mentions if is_certain(m) and m.match == Match.TERM]
        for mention in self._random.sample(certain, min(TERMS_PER_TEXT, len(certain))):
            concept = mention.candidates[0]
            category = self._thesaurus.category(concept)
            self._used[concept] += 1
            if self._used[concept] <= EXERCISES_PER_CONCEPT and category in self._odds:
                pool, odds = self._pools[category], self._odds[category]
                rivals = self._random.choices(pool, cum_weights=odds, k=RIVALS)
                posed = mention._replace(candidates=tuple(dict.fromkeys((concept, *rivals))))
                same = [other for other in context.mentions if other.concept == concept]
                yield self._method.weigh(context, posed, same)[0], 0
