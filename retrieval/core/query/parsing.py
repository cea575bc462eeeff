"""Parsing a query: its language, its items and the logic that joins them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from retrieval.core import fields
from retrieval.core.fields.sources import Analyser
from retrieval.core.query.analysis import MAIN_LANGUAGES, passage_analyses, query_language
from retrieval.core.query.items import ItemKind, QueryItem, QuerySegmenter
from retrieval.core.query.syntax import (
    Expression,
    Group,
    MalformedQuery,
    Operator,
    Passage,
    parse_syntax,
)
from wsd.core.annotator import Annotator

MAX_CHARACTERS = 1000
PUBMED = r"\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/"
PMID = re.compile(
    rf"(?:pmid\W*|{PUBMED})([0-9]+)/?(?:[?#]\S*|\.)?|([0-9]+) ?\[(?:pmid|uid)\]", re.I
)
DOI = re.compile(r"(?:doi:? ?|\S*doi\.org/)?(10\.[0-9]{4,9}/\S+?)\.?", re.I)
# A search for a shorter number, such as a year or a dose, should not list an unrelated record.
BARE_PMID = re.compile(r"[0-9]{5,9}")

Condition = QueryItem | Group[QueryItem]


@dataclass(frozen=True, slots=True)
class ParsedQuery:
    """A query as it was understood, which is what ranking models and the page start from."""

    text: str
    lang: str
    # A full match meets all of them.
    conditions: tuple[Condition, ...]
    # The query has operators, so a document either matches it or does not.
    strict: bool = False
    # Its quotes, brackets or operators did not add up, and it was taken as plain text.
    malformed: bool = False
    shortened: bool = False

    @property
    def sought(self) -> list[QueryItem]:
        """The items that hits should have, as opposed to those under a NOT."""
        return [item for condition in self.conditions for item in _sought(condition, True)]

    @property
    def items(self) -> list[QueryItem]:
        """All items in order, also those under a NOT."""
        whole: Group[QueryItem] = Group(Operator.AND, self.conditions)
        return list(whole.leaves())


def parse_query(text: str, annotator: Annotator, lang: str = "") -> ParsedQuery:
    """Parses any text: one whose syntax is broken is taken as plain words.

    Without `lang`, the language is detected and the query may mix languages.
    """
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    whole = " ".join(unicodedata.normalize("NFC", printable).split())
    text = whole[:MAX_CHARACTERS]
    if identifier := _identifier(text):
        return ParsedQuery(text, lang or MAIN_LANGUAGES[0], (identifier,), strict=True)
    try:
        (expression, strict), malformed = parse_syntax(text), False
    except MalformedQuery:
        expression, strict, malformed = Passage(text), False, bool(text)
    others = () if lang else MAIN_LANGUAGES
    analyses = passage_analyses(annotator)
    passages = expression.leaves() if isinstance(expression, Group) else [expression]
    # Names and numbers say nothing of the language.
    worded = [p.text for p in passages if p.field.analyser in (None, Analyser.CONCEPTS)]
    lang = lang or query_language(worded, analyses)
    segmenter = QuerySegmenter(
        annotator, analyses, lang, [other for other in others if other != lang]
    )
    # A query of nothing but stop words is searched as it stands.
    conditions = _conditions(expression, segmenter, strict) or _conditions(
        expression, segmenter, True
    )
    if BARE_PMID.fullmatch(text):
        conditions = [Group(Operator.OR, (_pmid(text), *conditions))]
    return ParsedQuery(text, lang, tuple(conditions), strict, malformed, len(whole) > len(text))


def _identifier(text: str) -> QueryItem | None:
    if found := PMID.fullmatch(text):
        return _pmid(found[1] or found[2])
    if found := DOI.fullmatch(unquote(text)):
        return QueryItem(ItemKind.DOI, found[1], ((found[1].lower(),),), field=fields.DOI)
    return None


def _pmid(number: str) -> QueryItem:
    return QueryItem(ItemKind.PMID, number, ((number,),), field=fields.PMID)


def _conditions(
    expression: Expression, segmenter: QuerySegmenter, keep_stops: bool
) -> list[Condition]:
    """The expression as a conjunction. Members without any word drop out."""
    if isinstance(expression, Passage):
        items = segmenter.segment(expression)
        if not items and keep_stops:
            items = segmenter.segment(replace(expression, quoted=True))
        return list(dict.fromkeys(items))
    if expression.operator == Operator.NOT:
        excluded, rest = _operand_of_not(expression.members[0], segmenter, keep_stops)
        return [*_negation(excluded), *rest]
    members = [_conditions(member, segmenter, keep_stops) for member in expression.members]
    if expression.operator == Operator.AND:
        return list(dict.fromkeys(condition for member in members for condition in member))
    joined = tuple(_conjunction(member) for member in members if member)
    return [Group(expression.operator, joined)] if joined else []


def _operand_of_not(
    expression: Expression, segmenter: QuerySegmenter, keep_stops: bool
) -> tuple[list[Condition], list[Condition]]:
    """What NOT excludes, and what merely follows it: of bare words, it takes one term or word."""
    if isinstance(expression, Group):
        if expression.operator != Operator.NOT:
            return _conditions(expression, segmenter, keep_stops), []
        excluded, rest = _operand_of_not(expression.members[0], segmenter, keep_stops)
        return _negation(excluded), rest
    text, items = expression.text, segmenter.segment(expression)
    end = 0
    for count, item in enumerate(items):
        start = text.find(item.text, end)
        # "HER2/neu" is typed as one word, though it gives two items.
        if count and " " in text[end:start]:
            return [*items[:count]], [*items[count:]]
        end = start + len(item.text)
    return _conditions(expression, segmenter, keep_stops), []


def _negation(conditions: list[Condition]) -> list[Condition]:
    return [Group(Operator.NOT, (_conjunction(conditions),))] if conditions else []


def _conjunction(conditions: list[Condition]) -> Condition:
    return Group(Operator.AND, tuple(conditions)) if conditions[1:] else conditions[0]


def _sought(condition: Condition, wanted: bool) -> Iterator[QueryItem]:
    if isinstance(condition, Group):
        for member in condition.members:
            yield from _sought(member, wanted != (condition.operator == Operator.NOT))
    elif wanted:
        yield condition
