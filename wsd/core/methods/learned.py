"""The three methods that the MUCHMORE paper's introduction names; their details are ours."""

import math
from collections import defaultdict
from dataclasses import dataclass

from terminology.core.gazetteer import Gazetteer
from terminology.core.thesaurus import Thesaurus
from wsd.core.mentions import Mention, SenseDecision
from wsd.core.methods.context import Context, clear_winner
from wsd.core.model.context_vectors import context_vectors_of
from wsd.core.model.observations import collocates
from wsd.core.model.sense_model import Axis, Matrix, SenseModel

NEIGHBOURS = 5


@dataclass(frozen=True)
class Collocations:
    """Disambiguates by fixed expressions: "blood vessel" leaves "vessel" one sense."""

    model: SenseModel
    thesaurus: Thesaurus

    def choose(self, context: Context, mention: Mention) -> SenseDecision | None:
        """Chooses by a longer term around the mention, or else by the word beside it."""
        return self._by_longer_term(context, mention) or self._by_adjacent_word(context, mention)

    def _by_longer_term(self, context: Context, mention: Mention) -> SenseDecision | None:
        support = defaultdict(list)
        for other in context.mentions:
            contains = other.start <= mention.start and mention.end <= other.end
            if contains and other.concept and other.end - other.start > mention.end - mention.start:
                for sense in (other.concept, *self.thesaurus.ancestors(other.concept)):
                    support[sense].append(context.words_of(other))
        scores = {sense: float(sense in support) for sense in mention.candidates}
        return clear_winner(scores, "collocations", support)

    def _by_adjacent_word(self, context: Context, mention: Mention) -> SenseDecision | None:
        """The expression must be known with one sense's other names, and with no other sense."""
        support = defaultdict(list)
        for word, position in collocates(context, mention).items():
            column = self.model.axes[Axis.COLLOCATES].get(word, -1)
            for sense in mention.candidates:
                if column in self.model.row(Matrix.COLLOCATIONS, sense)[0]:
                    support[sense].append(context.tokens.forms[position])
        scores = {sense: float(sense in support) for sense in mention.candidates}
        return clear_winner(scores, "collocations", support)


@dataclass(frozen=True)
class DomainSense:
    """Disambiguates by the text's journal alone, which stands for its domain."""

    model: SenseModel

    def choose(self, context: Context, mention: Mention) -> SenseDecision | None:
        """Chooses the sense whose unambiguous terms have the highest tf-idf in the journal."""
        counts = self.model.mentions_in(context.journal)
        documents = self.model.matrices[Matrix.DOCUMENTS].shape[0]
        scores = {
            sense: math.log1p(counts.get(sense, 0))
            * math.log1p(documents / max(self.model.frequency(sense), 1))
            for sense in mention.candidates
        }
        return clear_winner(scores, "domain", {sense: [context.journal] for sense in scores})


@dataclass(frozen=True)
class NearestNeighbours:
    """Disambiguates by the documents in which one of the senses is unambiguous."""

    model: SenseModel
    gazetteer: Gazetteer

    def choose(self, context: Context, mention: Mention) -> SenseDecision | None:
        """Lets the most similar of those documents vote, each by its cosine to the text."""
        vectors = context_vectors_of(context, self.model, self.gazetteer)
        vector = vectors.vector(vectors.shares_around(mention, context.repeats(mention)))
        examples = [
            (similarity, sense)
            for sense in mention.candidates
            for similarity in self.model.similarities_to_examples(sense, vector).tolist()
        ]
        scores = dict.fromkeys(mention.candidates, 0.0)
        for similarity, sense in sorted(examples)[-NEIGHBOURS:]:
            scores[sense] += similarity
        return clear_winner(scores, "knn")
