"""The default method: all evidence in one log-linear model, whose output is a probability."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from terminology.core.gazetteer import Gazetteer
from wsd.core.candidates.inventory import is_none_of_these, is_short_form, none_of_these
from wsd.core.mentions import Decision, Match, Mention
from wsd.core.methods.context import Context
from wsd.core.model.context_vectors import HORIZON, surroundings_of
from wsd.core.model.sense_model import SenseModel, Table

NAME = "default"
NEAREST = 3
# What a document that leaves a short form undefined counts for "none of these".
UNDEFINED_USE = 0.03


class Evidence(StrEnum):
    # Similarity of the text, or of the words nearby, to the sense's profiles.
    DOCUMENT = "document"
    NEARBY = "nearby"
    FAMILY = "family"
    BROADER = "broader"
    COINDEXED = "coindexed"
    # Similarity to the nearest documents that show the sense.
    EXAMPLES = "examples"
    # Makes up for the low similarities of a sense with few documents.
    UNSEEN = "unseen"
    # How often authors define the abbreviation so.
    DEFINED = "defined"
    # The same for all meanings outside the terminology, and their standing chance.
    DEFINED_OTHERWISE = "defined otherwise"
    NONE_OF_THESE = "none of these"


# Where the fit starts, and the weights of a home with too little text for one. They were fitted as
# in calibration.py, on 50,000 PubMed records.
STARTING_WEIGHTS = {
    Evidence.DOCUMENT: 4.4,
    Evidence.NEARBY: 8.1,
    Evidence.FAMILY: 4.3,
    Evidence.BROADER: 3.9,
    Evidence.COINDEXED: 6.8,
    Evidence.EXAMPLES: 7.8,
    Evidence.UNSEEN: 5.4,
    Evidence.DEFINED: 0.5,
    Evidence.DEFINED_OTHERWISE: 1.0,
    Evidence.NONE_OF_THESE: 2.0,
}


@dataclass(frozen=True, eq=False)
class Combined:
    model: SenseModel
    gazetteer: Gazetteer

    @cached_property
    def _weights(self) -> np.ndarray:
        return np.array([self.model.weights.get(kind, STARTING_WEIGHTS[kind]) for kind in Evidence])

    def choose(self, context: Context, mention: Mention) -> Decision | None:
        """The decision may be "none of these" for an abbreviation known from the inventory."""
        words = context.words_of(mention)
        if not is_short_form(words):
            return self._choose(context, mention)
        # An abbreviation keeps its sense throughout a paper.
        key = self, words, mention.candidates, mention.first // HORIZON
        if key not in context.prepared:
            context.prepared[key] = self._choose(context, mention)
        return context.prepared[key]

    def senses_of(self, context: Context, mention: Mention) -> tuple[str, ...]:
        short = self.model.inventory.listed(context.words_of(mention))
        if short and mention.match == Match.INVENTORY:
            return (*mention.candidates, none_of_these(short))
        return mention.candidates

    def weigh(
        self, context: Context, mention: Mention, hidden: Sequence[Mention]
    ) -> tuple[np.ndarray, np.ndarray]:
        """A row of evidence for each sense, and how much each clue of the text counted."""
        around = surroundings_of(context, self.model, self.gazetteer)
        words = context.words_of(mention)
        shares = around.shares_around(mention, hidden)
        places = [mention, *hidden][:20] if is_short_form(words) else [mention]
        near_shares = shares * around.nearness(places)
        whole, near = around.vector(shares), around.vector(near_shares)
        short = self.model.inventory.listed(words)
        rows = [
            [
                self._similarity(Table.OWN, sense, whole),
                self._similarity(Table.OWN, sense, near),
                self._similarity(Table.FAMILY, sense, whole),
                self._similarity(Table.BROADER, sense, whole),
                self._similarity(Table.COINDEXED, sense, whole),
                self._nearest_examples(sense, whole),
                1 / (1 + self.model.frequency(sense)),
                *self._priors(short, sense),
            ]
            for sense in self.senses_of(context, mention)
        ]
        return np.array(rows), shares + near_shares

    def _choose(self, context: Context, mention: Mention) -> Decision | None:
        senses = self.senses_of(context, mention)
        evidence, shares = self.weigh(context, mention, context.repeats(mention))
        # With no clue for any sense, what is left is a prior, and not a reading of the text.
        if len(senses) > 1 and not evidence[:, : list(Evidence).index(Evidence.UNSEEN)].any():
            return None
        scores = evidence @ self._weights
        chances = np.exp(scores - scores.max())
        chances = (chances / chances.sum()).round(3).tolist()
        (winner, chance), *rivals = sorted(zip(senses, chances, strict=True), key=lambda s: -s[1])
        around = surroundings_of(context, self.model, self.gazetteer)
        words = around.supporting_words(winner, rivals[0][0] if rivals else "", shares)
        known = tuple(rival for rival in rivals if not is_none_of_these(rival[0]))
        return Decision(winner, chance, NAME, words, known)

    def _priors(self, short: str | None, sense: str) -> tuple[float, float, float]:
        if short is None:
            return 0, 0, 0
        inventory = self.model.inventory
        defined = inventory.senses[short]
        if not is_none_of_these(sense):
            most = max([1, *(n for other, n in defined.items() if not is_none_of_these(other))])
            return math.log((defined.get(sense, 0) + 0.5) / (most + 0.5)), 0, 0
        unknown = defined.get(sense, 0) + UNDEFINED_USE * inventory.undefined_uses(short)
        known = sum(defined.values()) - defined.get(sense, 0)
        return 0, math.log((unknown + 0.5) / (known + 0.5)), 1

    def _similarity(self, table: Table, sense: str, vector: np.ndarray) -> float:
        columns, values = self.model.row(table, sense)
        return math.sqrt(values @ vector.take(columns))

    def _nearest_examples(self, sense: str, vector: np.ndarray) -> float:
        similarities = self.model.similarities_to_examples(sense, vector).tolist()
        return math.sqrt(sum(sorted(similarities)[-NEAREST:]) / NEAREST)
