"""From tokens to mentions: matchers propose candidates, and one decider judges them."""

from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from wsd.core.candidates.decider import KEEP_SENSES
from wsd.core.candidates.matchers import MATCHERS, find_candidates
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.mentions import Mention


def find_mentions(tokens: Tokens, gazetteer: Gazetteer) -> list[Mention]:
    """Finds the mentions that a terminology alone gives, each with all its senses.

    They come in text order, longest first, and those that are not nested never overlap. An
    `Annotator` takes the same way, but can also use what corpora have taught and choose senses.
    """
    resources = AnnotationResources(gazetteer)
    return KEEP_SENSES.decide(tokens, find_candidates(tokens, resources, MATCHERS), resources)
