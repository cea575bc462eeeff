"""Narrowing the hits of a query by what is known about the documents."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from retrieval.core.index.entries import Field
from retrieval.core.index.tree import Filtered, NumbersAbove, OneOf, Query, Sum
from retrieval.core.query.options import Options

LAST_YEAR = 2999


class Facet(StrEnum):
    """Each value is also the name of a parameter."""

    CORPUS = "corpus"
    LANGUAGE = "language"
    YEAR = "year"
    CONCEPT = "concept"
    TYPE = "type"
    JOURNAL = "journal"

    def field(self, options: Options) -> Field:
        if self == Facet.CONCEPT:
            return Field.AFFIRMED if options.ignore_negated else Field.CONCEPTS
        return Field.PUBLICATION_TYPE if self == Facet.TYPE else Field(self)


@dataclass(frozen=True, slots=True)
class Filters:
    # A hit has all chosen concepts, and one chosen value of each other facet.
    chosen: Mapping[Facet, tuple[str, ...]] = field(default_factory=dict)
    year_from: int | None = None
    year_to: int | None = None
    # Only these corpora, each from the document after this key on.
    added_after: Mapping[str, int] | None = None

    def shows(self, lang: str) -> bool:
        """Whether the language filter lets a hit appear in its version in this language."""
        return lang in (self.chosen.get(Facet.LANGUAGE) or (lang,))

    def conditions(self, options: Options, but: Facet | None = None) -> tuple[Query, ...]:
        """Corpora are left to the scope, where they also decide how rare a word is."""
        conditions: list[Query] = []
        for facet, values in self.chosen.items():
            if facet == Facet.CONCEPT:
                conditions += [OneOf(facet.field(options), (value,)) for value in values]
            elif values and facet not in (but, Facet.CORPUS):
                conditions.append(OneOf(facet.field(options), values))
        if self.year_from or self.year_to:
            years = range(self.year_from or 1, (self.year_to or LAST_YEAR) + 1)
            conditions.append(OneOf(Field.YEAR, tuple(map(str, years))))
        if self.added_after is not None:
            later = (
                Filtered(NumbersAbove(key), (OneOf(Field.CORPUS, (corpus,)),))
                for corpus, key in self.added_after.items()
            )
            conditions.append(Sum(*later))
        return tuple(conditions)
