"""How a query is understood: its language, its slots and the logic that joins them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from linguistics.languages import LANGUAGES, detect_language
from linguistics.stopwords import stop_keys
from linguistics.tokens import tokenize
from retrieval.core.slots import MAIN_LANGUAGES, Kind, Slot, SlotCutter, covers_whole_words
from retrieval.core.syntax import Expression, Group, MalformedQuery, Operator, Passage, parse
from terminology.core.gazetteer import Gazetteer
from wsd.core.annotator import Annotator
from wsd.core.candidates import find_mentions
from wsd.core.mentions import Match

MAX_CHARACTERS = 1000
PMID = re.compile(
    r"(?:pmid\W*|\S*pubmed\.ncbi\.nlm\.nih\.gov/)([0-9]+)/?|([0-9]+) ?\[(?:pmid|uid)\]", re.I
)
DOI = re.compile(r"(?:doi:? ?|\S*doi\.org/)?(10\.[0-9]{4,9}/\S+?)\.?", re.I)
# A search for a shorter number, such as a year or a dose, should not list an unrelated record.
BARE_PMID = re.compile(r"[0-9]{5,9}")

Condition = Slot | Group[Slot]


@dataclass(frozen=True, slots=True)
class Reading:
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
    def sought(self) -> list[Slot]:
        """The slots that hits should have, as opposed to those under a NOT."""
        return [slot for condition in self.conditions for slot in _sought(condition, True)]


def read_query(text: str, annotator: Annotator, lang: str = "") -> Reading:
    """Never fails. Without `lang`, the language is detected and the query may mix languages."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    whole = " ".join(unicodedata.normalize("NFC", printable).split())
    text = whole[:MAX_CHARACTERS]
    if identifier := _identifier(text):
        return Reading(text, lang or MAIN_LANGUAGES[0], (identifier,), strict=True)
    try:
        (expression, strict), malformed = parse(text), False
    except MalformedQuery:
        expression, strict, malformed = Passage(text), False, bool(text)
    others = () if lang else MAIN_LANGUAGES
    lang = lang or query_language(" ".join(_texts(expression)), annotator.gazetteer)
    cutter = SlotCutter(annotator, lang, [other for other in others if other != lang])
    # A query of nothing but stop words is searched as it stands.
    conditions = _conditions(expression, cutter, strict) or _conditions(expression, cutter, True)
    if BARE_PMID.fullmatch(text):
        conditions = [Group(Operator.OR, (Slot(Kind.PMID, text, ((text,),)), *conditions))]
    return Reading(text, lang, tuple(conditions), strict, malformed, len(whole) > len(text))


def query_language(text: str, gazetteer: Gazetteer) -> str:
    """The language whose terms and stop words explain most words; spelling breaks a tie."""

    def explained(lang: str) -> int:
        tokens = tokenize(text, lang)
        votes = [
            2 * (key in stop_keys(lang) and not form.isupper())
            for form, key in zip(tokens.forms, tokens.keys, strict=True)
        ]
        for mention in find_mentions(tokens, gazetteer):
            exact = mention.match == Match.TERM and covers_whole_words(mention, tokens)
            for at in range(mention.first, mention.last):
                votes[at] = max(votes[at], 2 if exact else 1)
        return sum(votes)

    votes = {lang: explained(lang) for lang in MAIN_LANGUAGES}
    # A dictionary takes a moment to load, so the others are asked only if words are left over.
    if max(votes.values()) < 2 * len(tokenize(text, MAIN_LANGUAGES[0]).keys):
        votes |= {lang: explained(lang) for lang in LANGUAGES if lang not in votes}
    most = max(votes.values())
    tied = [lang for lang in votes if votes[lang] == most]
    return detect_language(text, [lang for lang in tied if lang in MAIN_LANGUAGES] or tied)


def _identifier(text: str) -> Slot | None:
    if found := PMID.fullmatch(text):
        number = found[1] or found[2]
        return Slot(Kind.PMID, number, ((number,),))
    if found := DOI.fullmatch(unquote(text)):
        return Slot(Kind.DOI, found[1], ((found[1].lower(),),))
    return None


def _texts(expression: Expression) -> Iterator[str]:
    if isinstance(expression, Passage):
        yield expression.text
    else:
        for member in expression.members:
            yield from _texts(member)


def _conditions(expression: Expression, cutter: SlotCutter, keep_stops: bool) -> list[Condition]:
    """The expression as a conjunction. Members without any word drop out."""
    if isinstance(expression, Passage):
        slots = cutter.cut(expression)
        if not slots and keep_stops:
            slots = cutter.cut(replace(expression, quoted=True))
        return list(dict.fromkeys(slots))
    members = [_conditions(member, cutter, keep_stops) for member in expression.members]
    if expression.operator == Operator.AND:
        return list(dict.fromkeys(condition for member in members for condition in member))
    joined = tuple(
        Group(Operator.AND, tuple(member)) if member[1:] else member[0]
        for member in members
        if member
    )
    return [Group(expression.operator, joined)] if joined else []


def _sought(condition: Condition, wanted: bool) -> Iterator[Slot]:
    if isinstance(condition, Group):
        for member in condition.members:
            yield from _sought(member, wanted != (condition.operator == Operator.NOT))
    elif wanted:
        yield condition
