"""The ways in which a link is found, and how far each is trusted."""

from enum import StrEnum
from typing import NamedTuple

from terminology.core import links
from terminology.core.records import Link, LinkType

# Two sources agree.
CONFIRMED = 0.98
# One source, checked against what else is known.
LIKELY = 0.95
# Follows from another link or from a part of the words. The least that is used without review.
INFERRED = links.SURE
# One source that could not be checked.
UNCHECKED = 0.8
# Another source says otherwise.
CONTRADICTED = 0.6


class Method(StrEnum):
    """A link's source."""

    MAPPING = "mapping"
    NAME = "name"
    # Some words of a code's title name the concept.
    TITLE = "title"
    # Some words of a wording do, so that an annotator finds the concept without the link.
    OWN_WORDS = links.OWN_WORDS
    # Words that mean the same as a term's, in another order or another language.
    PARAPHRASE = "paraphrase"
    MEANING = "meaning"
    CODE = "code"
    WORDINGS = "wordings"
    MEMBERS = "members"
    HIERARCHY = "hierarchy"


class Finding(NamedTuple):
    """What a link says, apart from its subject."""

    type: LinkType
    targets: tuple[str, ...]
    source: str
    confidence: float

    @property
    def is_sure(self) -> bool:
        """Whether it needs no review."""
        return self.confidence >= INFERRED

    def through(self, method: Method, at_most: float = LIKELY) -> "Finding":
        """The same finding at the end of a chain, which is no surer than any of its steps."""
        return Finding(self.type, self.targets, method.value, min(self.confidence, at_most))

    def capped(self, at_most: float) -> "Finding":
        """The same finding, held with no more than this confidence."""
        return self._replace(confidence=min(self.confidence, at_most))

    def link(self, subject: str) -> Link:
        """Makes the link of a subject."""
        return Link(subject, self.type, self.targets, str(self.source), self.confidence)


def below(concepts: tuple[str, ...], source: str, confidence: float = INFERRED) -> Finding:
    """Says that something is a kind of one concept, or has to do with all of several."""
    type = LinkType.NARROWER if len(concepts) == 1 else LinkType.COMBINATION
    return Finding(type, concepts, source, confidence)
