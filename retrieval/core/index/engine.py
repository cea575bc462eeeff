"""The seam between ranking and a search engine.

tests/retrieval/core/index/test_engines.py is its contract.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple, Protocol, Self

from retrieval.core.index.entries import Field, IndexEntry
from retrieval.core.index.tree import Query

# The fields whose values can be counted.
FACET_FIELDS = (
    Field.CORPUS,
    Field.LANGUAGE,
    Field.YEAR,
    Field.JOURNAL,
    Field.PUBLICATION_TYPE,
    Field.CONCEPTS,
    Field.AFFIRMED,
)


class IndexUnavailable(Exception):
    """The index is missing, damaged or not filled yet."""


class Scored(NamedTuple):
    number: int
    score: float


class Searcher(Hashable, Protocol):
    """Some indexes as they were at one moment."""

    def count(self, query: Query) -> int: ...

    def top(self, query: Query, limit: int) -> list[Scored]:
        """The best matches; equal scores are ordered by key."""

    def newest(self, query: Query, limit: int) -> list[int]:
        """The keys of the matches by falling year, then by falling key. Undated ones come last."""

    def facets(self, query: Query, sizes: Mapping[Field, int]) -> dict[Field, dict[str, int]]:
        """For each field, its commonest values with the exact number of matches that have them.

        Values are listed by falling count, then by value; a tie for the last place may go either
        way. The fields are among FACET_FIELDS.
        """


class Engine(Protocol):
    """One index."""

    def create(self) -> None: ...

    def write(self, entries: Iterable[IndexEntry], removed: Iterable[int] = ()) -> None:
        """Adds or replaces entries and removes others; all is durable and visible on return."""

    def searcher(self, *others: Self) -> Searcher:
        """Searches this index and the others as one. No index has a say in another's scores.

        It sees every finished write of any process, or raises IndexUnavailable.
        """

    def drop(self) -> None: ...
