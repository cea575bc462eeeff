"""What mining hands to the review."""

from dataclasses import dataclass
from enum import StrEnum

# Raise a language's when its filter gets stricter; the others have 1. Terms that were accepted
# unseen before are then judged again.
FILTER_VERSIONS = {"de": 2}


class Doubt(StrEnum):
    """Why a term waits for review although its score is high enough."""

    # "Intensiv" for intensive care, or "Ureaplasmeninfekt" for ureaplasma.
    FRAGMENT = "fragment"
    # "Konsum" translates "consumption", which MeSH lists under Economics.
    OTHER_SENSE = "other_sense"
    # "Leichnam" once stood opposite "epigastric arteries".
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence pair, with the offsets of both phrases in it."""

    # The primary key of the document that holds the pair.
    document: int
    english: str
    english_span: tuple[int, int]
    foreign: str
    foreign_span: tuple[int, int]


@dataclass(frozen=True, slots=True)
class ProposedTerm:
    """A new term for a concept, with its score and the sentences that show it."""

    concept: str
    lang: str
    # In dictionary form.
    term: str
    # The English synonym that it most often translates.
    source: str
    # The calibrated probability that the term is right.
    score: float
    frequency: int
    # Whether it passes the filter; those a little below are for curators only.
    passes: bool
    examples: tuple[Example, ...]
    # Corpus primary key to the number of pairs there that show the term.
    corpora: tuple[tuple[int, int], ...]
    doubt: Doubt | None = None
