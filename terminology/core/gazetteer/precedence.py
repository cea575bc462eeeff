"""Which senses of an entry count, and in which order."""

from collections.abc import Iterable
from operator import attrgetter

from terminology.core.gazetteer.term_variants import Rank, TermSense

LIKELIEST_FIRST = attrgetter("rank", "order", "concept", "surface", "cased", "marks", "also")
_CLAIM = attrgetter("rank", "concept", "also")


def without_rejected(senses: list[TermSense], rejected: Iterable[TermSense]) -> list[TermSense]:
    """Drops the senses of links that curators have rejected."""
    claims = set(map(_CLAIM, rejected))
    return [sense for sense in senses if _CLAIM(sense) not in claims]


def without_blocked(
    senses: tuple[TermSense, ...], blocks: Iterable[TermSense]
) -> tuple[TermSense, ...]:
    """Blocking the word "als" leaves the acronym "ALS" alone, and the other way round."""
    for block in blocks:
        senses = tuple(
            sense
            for sense in senses
            if block.concept not in ("", sense.concept) or bool(block.cased) != bool(sense.cased)
        )
    return senses


def for_documents(senses: list[TermSense]) -> list[TermSense]:
    """A word that the word list keeps out of documents does not get in through a link."""
    kept_out = {bool(s.cased) for s in senses if s.queries_only and s.rank == Rank.LISTED}
    return [
        sense
        for sense in senses
        if not sense.queries_only
        and (sense.rank < Rank.SUPPLEMENTARY or bool(sense.cased) not in kept_out)
    ]


def without_outranked(senses: tuple[TermSense, ...]) -> tuple[TermSense, ...]:
    """Drops what supplementary records and links say about words that are already taken.

    A linked abbreviation stays behind the others, since abbreviations do have many senses.
    """
    if len(senses) < 2 or senses[-1].rank < Rank.SUPPLEMENTARY:
        return senses
    best = {bool(sense.cased): sense.rank for sense in reversed(senses)}
    return tuple(
        sense
        for sense in senses
        if sense.rank < Rank.SUPPLEMENTARY
        or sense.rank == best[bool(sense.cased)]
        or (sense.cased and sense.rank == Rank.LINKED)
    )
