"""What mining hands to the review."""

from dataclasses import dataclass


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
