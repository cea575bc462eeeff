"""Section 4 of the MUCHMORE paper: a sense scores one for each related term near it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from wsd.core.context import Context, clear_winner
from wsd.core.mentions import Decision, Mention


@dataclass(frozen=True)
class RelatedConcepts:
    name: str
    related: Callable[[str], Collection[str]]

    def choose(self, context: Context, mention: Mention) -> Decision | None:
        neighbours = context.neighbours(mention)
        support = {}
        for sense in mention.candidates:
            related = self.related(sense)
            support[sense] = [
                context.words_of(other)
                for other in neighbours
                if any(concept in related for concept in other.candidates)
            ]
        scores = {sense: float(len(words)) for sense, words in support.items()}
        return clear_winner(scores, self.name, support)
