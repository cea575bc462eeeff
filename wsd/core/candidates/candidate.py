"""Stretches of text with their possible concepts, before overlaps are settled."""

from typing import NamedTuple

from linguistics.tokens import Tokens
from terminology.core.gazetteer.term_variants import TermSense
from wsd.core.mentions import Match

# Of two readings of the same characters, the earlier kind wins.
PRECEDENCE = {
    match: rank
    for rank, match in enumerate(
        (
            Match.DEFINED,
            Match.COORDINATION,
            Match.TERM,
            Match.COMPOUND,
            Match.PARAPHRASE,
            Match.COGNATE,
        )
    )
}


class Candidate(NamedTuple):
    start: int
    end: int
    first: int
    last: int
    concepts: tuple[str, ...]
    match: Match


def concepts_of(senses: tuple[TermSense, ...]) -> tuple[str, ...]:
    if len(senses) == 1:
        return (senses[0].concept,)
    return tuple(dict.fromkeys(sense.concept for sense in senses))


def candidate_over(
    tokens: Tokens, first: int, last: int, senses: tuple[TermSense, ...], match: Match
) -> Candidate:
    return Candidate(
        tokens.starts[first], tokens.ends[last - 1], first, last, concepts_of(senses), match
    )
