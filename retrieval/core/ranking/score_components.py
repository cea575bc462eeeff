"""The summands of a score."""

from dataclasses import dataclass
from enum import StrEnum

from retrieval.core.index.tree import Query


class ComponentKind(StrEnum):
    CONCEPT = "concept"
    WORD = "word"
    PART = "part"
    STEM = "stem"
    RELATED = "related"
    FEEDBACK = "feedback"
    ABSTRACT = "abstract"
    LANGUAGE = "language"
    LATENT = "latent"


@dataclass(frozen=True, slots=True)
class ScoreComponent:
    # The words of the query that it is for; empty if it is for the whole query.
    label: str
    kind: ComponentKind
    query: Query
