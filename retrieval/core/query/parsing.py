"""How a query is understood: its language, its items and the logic that joins them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from linguistics.dictionary import dictionary
from linguistics.languages import LANGUAGES, detect_language
from linguistics.stopwords import stop_norms
from linguistics.tokens import Tokens, tokenize
from retrieval.core.query.items import (
    MAIN_LANGUAGES,
    ItemKind,
    QueryItem,
    QuerySegmenter,
    covers_whole_words,
)
from retrieval.core.query.syntax import Expression, Group, MalformedQuery, Operator, Passage, parse
from terminology.core.gazetteer import Gazetteer
from wsd.core.annotator import Annotator
from wsd.core.candidates import find_mentions
from wsd.core.mentions import Match

MAX_CHARACTERS = 1000
PUBMED = r"\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/"
PMID = re.compile(
    rf"(?:pmid\W*|{PUBMED})([0-9]+)/?(?:[?#]\S*|\.)?|([0-9]+) ?\[(?:pmid|uid)\]", re.I
)
DOI = re.compile(r"(?:doi:? ?|\S*doi\.org/)?(10\.[0-9]{4,9}/\S+?)\.?", re.I)
# A search for a shorter number, such as a year or a dose, should not list an unrelated record.
BARE_PMID = re.compile(r"[0-9]{5,9}")
# Votes for a language.
KNOWN_WORD = 1
TERM_OR_STOP_WORD = 2
LONGEST_ACRONYM = 4

Condition = QueryItem | Group[QueryItem]


@dataclass(frozen=True, slots=True)
class ParsedQuery:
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


def parse_query(text: str, annotator: Annotator, lang: str = "") -> ParsedQuery:
    """Never fails. Without `lang`, the language is detected and the query may mix languages."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    whole = " ".join(unicodedata.normalize("NFC", printable).split())
    text = whole[:MAX_CHARACTERS]
    if identifier := _identifier(text):
        return ParsedQuery(text, lang or MAIN_LANGUAGES[0], (identifier,), strict=True)
    try:
        (expression, strict), malformed = parse(text), False
    except MalformedQuery:
        expression, strict, malformed = Passage(text), False, bool(text)
    others = () if lang else MAIN_LANGUAGES
    lang = lang or query_language(" ".join(_texts(expression)), annotator.gazetteer)
    segmenter = QuerySegmenter(annotator, lang, [other for other in others if other != lang])
    # A query of nothing but stop words is searched as it stands.
    conditions = _conditions(expression, segmenter, strict) or _conditions(
        expression, segmenter, True
    )
    if BARE_PMID.fullmatch(text):
        conditions = [Group(Operator.OR, (QueryItem(ItemKind.PMID, text, ((text,),)), *conditions))]
    return ParsedQuery(text, lang, tuple(conditions), strict, malformed, len(whole) > len(text))


def query_language(text: str, gazetteer: Gazetteer) -> str:
    """The language that explains the words best; their spelling breaks a tie."""
    votes = {lang: _votes(tokenize(text, lang), gazetteer) for lang in MAIN_LANGUAGES}
    # Others are asked only if the text looks foreign: a dictionary takes a moment to load, and a
    # stray term in a third language should not claim an everyday word.
    if 0 in max(votes.values(), key=sum) or detect_language(text) not in MAIN_LANGUAGES:
        others = [lang for lang in LANGUAGES if lang not in votes]
        votes |= {lang: _votes(tokenize(text, lang), gazetteer) for lang in others}
    most = max(map(sum, votes.values()))
    tied = [lang for lang in votes if sum(votes[lang]) == most]
    return detect_language(text, [lang for lang in tied if lang in MAIN_LANGUAGES] or tied)


def _votes(tokens: Tokens, gazetteer: Gazetteer) -> list[int]:
    """How strongly each word speaks for the tokens' language."""
    words, stops = dictionary(tokens.lang), stop_norms(tokens.lang)
    votes = []
    for form, key in zip(tokens.forms, tokens.norms, strict=True):
        if not form.isalpha() or (form.isupper() and len(form) <= LONGEST_ACRONYM):
            votes.append(KNOWN_WORD)
        elif key in stops:
            votes.append(TERM_OR_STOP_WORD)
        else:
            votes.append(KNOWN_WORD * (form.lower() in words or form.capitalize() in words))
    for mention in find_mentions(tokens, gazetteer):
        # A cognate looks the same in every language, and so says nothing.
        if mention.match != Match.COGNATE:
            exact = mention.match == Match.TERM and covers_whole_words(mention, tokens)
            for at in range(mention.first, mention.last):
                votes[at] = max(votes[at], TERM_OR_STOP_WORD if exact else KNOWN_WORD)
    return votes


def _identifier(text: str) -> QueryItem | None:
    if found := PMID.fullmatch(text):
        number = found[1] or found[2]
        return QueryItem(ItemKind.PMID, number, ((number,),))
    if found := DOI.fullmatch(unquote(text)):
        return QueryItem(ItemKind.DOI, found[1], ((found[1].lower(),),))
    return None


def _texts(expression: Expression) -> Iterator[str]:
    if isinstance(expression, Passage):
        yield expression.text
    else:
        for member in expression.members:
            yield from _texts(member)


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
