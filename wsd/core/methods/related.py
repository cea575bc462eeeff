"""Section 4 of the MUCHMORE paper: a sense scores one for each related term in its window."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from terminology.core.thesaurus import Thesaurus
from wsd.core.mentions import Mention, SenseDecision
from wsd.core.methods.context import Context, Disambiguator, clear_winner


class Window(StrEnum):
    """Where related terms are counted. The paper's subdomain is the document's journal."""

    SENTENCE = "sentence"
    DOCUMENT = "document"
    SUBDOMAIN = "subdomain"


@dataclass(frozen=True)
class RelatedConcepts:
    """Disambiguates by one source of relations between concepts, such as co-indexing."""

    name: str
    related: Callable[[str], Collection[str]]
    window: Window
    # How often a journal's documents mention each concept.
    mentions_in: Callable[[str], Mapping[str, int]]

    def choose(self, context: Context, mention: Mention) -> SenseDecision | None:
        """Chooses the sense that has most related terms in the window."""
        neighbours = context.neighbours(mention)
        if self.window == Window.SENTENCE:
            sentence = context.sentence_of(mention)
            neighbours = [other for other in neighbours if context.sentence_of(other) == sentence]
        elsewhere = self.mentions_in(context.journal) if self.window == Window.SUBDOMAIN else {}
        support, scores = {}, {}
        for sense in mention.candidates:
            related = self.related(sense)
            support[sense] = [
                context.words_of(other)
                for other in neighbours
                if any(concept in related for concept in other.candidates)
            ]
            further = sum(count for concept, count in elsewhere.items() if concept in related)
            scores[sense] = float(len(support[sense]) + further)
        return clear_winner(scores, self.name, support)


@dataclass(frozen=True)
class MajorityVote:
    """Combines disambiguators by giving each one vote."""

    name: str
    voters: Sequence[Disambiguator]

    def choose(self, context: Context, mention: Mention) -> SenseDecision | None:
        """Chooses the sense with most votes, and abstains on a tie."""
        decisions = [vote for voter in self.voters if (vote := voter.choose(context, mention))]
        votes = Counter(decision.concept for decision in decisions)
        words = {
            sense: [word for vote in decisions if vote.concept == sense for word in vote.evidence]
            for sense in votes
        }
        return clear_winner({sense: votes[sense] for sense in mention.candidates}, self.name, words)


def direct_relations(thesaurus: Thesaurus, sense: str) -> set[str]:
    """Returns the broader, narrower and otherwise related concepts, as MRREL lists them."""
    return {*thesaurus.parents(sense), *thesaurus.children(sense), *thesaurus.related(sense)}


def hierarchy_context(thesaurus: Thesaurus, sense: str) -> set[str]:
    """Returns a concept's ancestors, siblings and children, as MRCXT lists them."""
    siblings = {
        other for parent in thesaurus.parents(sense) for other in thesaurus.children(parent)
    }
    return {*thesaurus.ancestors(sense), *siblings, *thesaurus.children(sense)} - {sense}
