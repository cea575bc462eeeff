"""A parsed query as the row of chips and connecting words that page and API show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import get_language

from retrieval.core import fields
from retrieval.core.query.analysis import MAIN_LANGUAGES
from retrieval.core.query.items import ItemKind, QueryItem
from retrieval.core.query.parsing import Condition
from retrieval.core.query.rewriting import Rewriter
from retrieval.core.query.syntax import Group, Operator, concept_query
from retrieval.services.searches import Search

SENSES_OFFERED = 8


@dataclass(frozen=True, slots=True)
class NamedConcept:
    """A concept as a chip shows it, with its names and category."""

    id: str
    # By language, the reader's first.
    names: dict[str, str]
    category: str

    @property
    def distinct_names(self) -> list[tuple[str, str]]:
        """Languages with names, without a name that repeats an earlier one."""
        languages = {name: lang for lang, name in reversed(self.names.items())}
        return [(lang, name) for lang, name in self.names.items() if languages[name] == lang]


@dataclass(frozen=True, slots=True)
class SenseChoice:
    """One sense that the reader can pick for an ambiguous word."""

    concept: NamedConcept
    # The whole query, with the word fixed to this sense.
    query: str
    chosen: bool


@dataclass(frozen=True, slots=True)
class Chip:
    """One item, operator or bracket of a query, with the queries that remove or change it."""

    # An item's kind, an operator, or a bracket.
    kind: str
    text: str = ""
    concepts: tuple[NamedConcept, ...] = ()
    # The concepts in the parts of a word that is no term itself.
    part_concepts: tuple[NamedConcept, ...] = ()
    title_only: bool = False
    # Names the field that the item is searched in, unless that is the text.
    badge: str = ""
    query_without: str = ""
    # Only an ambiguous word has these.
    choices: tuple[SenseChoice, ...] = ()
    # Undoes a choice; empty where the query holds none.
    query_any_sense: str = ""


def chips(search: Search) -> list[Chip]:
    """Returns the search's query as a row of chips, which shows the reader how it was parsed."""
    parsed, thesaurus = search.parsed, search.thesaurus
    rewriter = Rewriter(parsed, search.annotator)

    def sense(concept: str) -> NamedConcept:
        known = thesaurus.names(concept)
        wanted = (get_language(), parsed.lang, *MAIN_LANGUAGES)
        names = {lang: known[lang] for lang in wanted if lang in known}
        return NamedConcept(concept, names or known or {"en": concept}, thesaurus.category(concept))

    def chip(item: QueryItem) -> Chip:
        plain = Chip(
            item.kind,
            item.text,
            title_only=item.field is fields.TITLE,
            badge=item.field.badge(),
            query_without=rewriter.without(item),
        )
        if search.options.literal:
            return replace(plain, kind=ItemKind.WORD) if item.concepts else plain
        inner = [] if item.concepts else [c for part in item.parts for c in part.concepts]
        offered = item.senses[:SENSES_OFFERED] if item.senses[1:] else ()
        fixed = any(concept_query(id, item.text) in parsed.text for id in offered)
        return replace(
            plain,
            concepts=tuple(map(sense, item.concepts)),
            part_concepts=tuple(map(sense, inner)),
            choices=tuple(
                SenseChoice(sense(id), rewriter.with_sense(item, id), item.concepts == (id,))
                for id in offered
            ),
            query_any_sense=rewriter.with_any_sense(item) if fixed else "",
        )

    def row(condition: Condition, outermost: bool = False) -> Iterator[Chip]:
        if not isinstance(condition, Group):
            yield chip(condition)
            return
        if condition.operator == Operator.NOT:
            yield Chip(Operator.NOT)
            yield from row(condition.members[0])
            return
        bracketed = not outermost
        if bracketed:
            yield Chip("(")
        for position, member in enumerate(condition.members):
            if position and (parsed.strict or condition.operator == Operator.OR):
                yield Chip(condition.operator)
            yield from row(member, outermost and len(condition.members) == 1)
        if bracketed:
            yield Chip(")")

    return list(row(Group(Operator.AND, parsed.conditions), outermost=True))
