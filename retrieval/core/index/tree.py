"""The query tree that ranking models build and search engines run.

No leaf's score holds an inverse document frequency. A model supplies that as a `Weighted`, so
scores mean the same on every engine and do not depend on how common a word is in other corpora.
"""


class Query:
    """A condition on documents that also gives each matching document a score."""


class Everything(Query):
    """Every document, with score 0."""


class TermQuery(Query):
    """Scores BM25's saturated frequency: 1 for one occurrence in a field of average length."""

    def __init__(self, field: str, value: str) -> None:
        self.field = field
        self.value = value


class PhraseQuery(Query):
    """Words in this order, or within `slop` moves of it; scored like a term."""

    def __init__(self, field: str, words: tuple[str, ...], slop: int = 0) -> None:
        self.field = field
        self.words = words
        self.slop = slop


class PrefixQuery(Query):
    """Any term that starts so, with score 1."""

    def __init__(self, field: str, start: str) -> None:
        self.field = field
        self.start = start


class OneOf(Query):
    """Any of the terms, however many there are, with score 1."""

    def __init__(self, field: str, values: tuple[str, ...]) -> None:
        self.field = field
        self.values = values


class NumbersAbove(Query):
    """The documents that were added after the one with this number, with score 0."""

    def __init__(self, number: int) -> None:
        self.number = number


class Weighted(Query):
    def __init__(self, query: Query, weight: float) -> None:
        self.query = query
        self.weight = weight


class Combination(Query):
    """Without clauses, it matches nothing."""

    def __init__(self, *clauses: Query) -> None:
        self.clauses = clauses


class Sum(Combination):
    """Or: any clause must match, and the scores add up."""


class Best(Combination):
    """Or: any clause must match, and the highest score counts."""


class And(Combination):
    """All clauses must match, and the scores add up."""


class Filtered(Query):
    """The query's matches that meet all of `required` and none of `excluded`; neither scores."""

    def __init__(
        self, query: Query, required: tuple[Query, ...] = (), excluded: tuple[Query, ...] = ()
    ) -> None:
        self.query = query
        self.required = required
        self.excluded = excluded
