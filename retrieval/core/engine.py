"""The seam between ranking and a search engine. tests/retrieval/test_engines.py is its contract."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from retrieval.core.entries import Entry
from retrieval.core.query import Query


class IndexUnavailable(Exception):
    """The index is missing, damaged or not filled yet."""


class Scored(NamedTuple):
    key: int
    score: float


class Searcher(Protocol):
    """The index as it was at one moment."""

    def count(self, query: Query) -> int: ...

    def top(self, query: Query, limit: int) -> list[Scored]:
        """The best matches; equal scores are ordered by key."""


class Engine(Protocol):
    """One index."""

    def create(self) -> None: ...

    def write(self, entries: Iterable[Entry], removed: Iterable[int] = ()) -> None:
        """Adds or replaces entries and removes others; all is durable and visible on return."""

    def searcher(self) -> Searcher:
        """Sees every finished write of any process, or raises IndexUnavailable."""

    def drop(self) -> None: ...
