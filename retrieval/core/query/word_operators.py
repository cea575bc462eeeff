"""Reading a lower-case "or" or "not" between two concepts as the operator that it is meant to be.

Such a word joins only its neighbours: "Asthma oder COPD bei Kindern" asks for children either way.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from retrieval.core import fields
from retrieval.core.query.items import Condition, ItemKind, QueryItem
from retrieval.core.query.syntax import Group, Operator

# A longer run of words is a sentence, also if its verb is unknown.
MOST_ITEMS = 6
# The letters of a compound's two parts.
_SHORTEST_HEAD = 4
_LONGEST_OPENING = 12
_ARTICLE = "(?:a|an|the|bei|beim|in|im|mit|with|nach|after|for|für|der|die|das|den|dem|eine?[mnr]?)"
_GAP = re.compile(
    rf"""[,;-]?\ ?\b(?:
        (?P<or>(?:and/|und/)?(?:or|oder))
      | (?P<not>(?:(?:aber|but|and|und|jedoch)\ )?(?:not|nicht))
      | (?P<without>ohne|without|außer|except|excluding)
    )(?:\ (?P<articles>(?:{_ARTICLE}\ ){{0,2}}))?""",
    re.VERBOSE,
)
_GERMAN_ADJECTIVE = re.compile(
    r"[a-zäöüß]+(?:isch|ig|lich|iv|al|är|ös|ell|iert|[ae]nt|end|bar|gen|oid)(?:e[mnrs]?)?\b"
)
# Diagnoses are named by the absence of these, so the papers that are sought have the word.
_SUBTYPE = re.compile(
    r"(?:aura|ST[- ](?:hebung|elevation)|agoraphobi[ae]|(?:nasal |nasen)?polyp(?:s|en))\b", re.I
)


class Neighbour(NamedTuple):
    """An item, with what stands between it and the item before."""

    gap: str
    item: QueryItem


@dataclass(frozen=True, slots=True)
class OfferedOperator:
    """A word such as "ohne", which was not read as an operator but may be meant as one."""

    operator: Operator
    word: str
    # The words of the item after it.
    operand: str
    # The whole query, with the operator in its place.
    query: str


def is_operator_word(text: str) -> bool:
    """Whether the text is no more than such a word, as between two phrases."""
    return bool(_GAP.fullmatch(f"{text} "))


class WordOperators:
    """Joins the items of one query by the words between them, and notes what it only offers."""

    def __init__(self, query: str, term: Callable[[str], QueryItem | None]) -> None:
        """`term` reads words as one term."""
        self._query = query
        self._term = term
        self.offered: list[OfferedOperator] = []
        self.applied = False

    def join(self, run: Sequence[Neighbour]) -> list[Condition]:
        """The conditions of items that follow each other. "Or" binds tighter than "not"."""
        if sum(not (item.is_filler or item.is_further) for _, item in run) > MOST_ITEMS:
            return [item for _, item in run]
        operands = self._with_denied_adjectives(_operands(run))
        for left, right in pairwise(operands):
            self._complete(left, right)
        joined: list[_Alternatives] = []
        for at, operand in enumerate(operands):
            found = _GAP.fullmatch(operand.gap) if at else None
            if found and self._applies(found, operands[at - 1], operand):
                self.applied = True
                if found["or"]:
                    while _is_listed(joined):
                        last = joined.pop()
                        joined[-1].operands += last.operands
                    joined[-1].operands.append(operand)
                    joined[-1].words.append((found["or"], operand))
                    continue
                joined.append(_Alternatives([operand], [], found["not"]))
            else:
                joined.append(_Alternatives([operand], []))
        return [condition for each in joined for condition in self._conditions(each)]

    def _with_denied_adjectives(self, operands: list["_Operand"]) -> list["_Operand"]:
        """Reads "Lungenkarzinom nicht kleinzellig" as the term that has "nicht-kleinzellig"."""
        kept = operands[:1]
        for right in operands[1:]:
            left = kept[-1]
            ways = (f"{left.text} nicht-{right.text}", f"nicht-{right.text} {left.text}")
            if _describes(right) and (item := next(filter(None, map(self._term, ways)), None)):
                left.items[:] = [item]
            else:
                kept.append(right)
        return kept

    def _complete(self, left: "_Operand", right: "_Operand") -> None:
        """Gives one side the words that it leaves to the other, if that makes a term of it.

        So it is in "akute oder chronische Pankreatitis", "Hepatitis B oder C" and "Diabetes, nicht
        Typ 1".
        """
        found = _GAP.fullmatch(right.gap)
        if not found or found["without"] or _describes(right):
            return
        if right.gap.startswith("-") and (item := self._compound(left.text, right)):
            left.items[:] = [item]
        if left.is_concept == right.is_concept:
            return
        short, whole = (right, left) if left.is_concept else (left, right)
        if short.items[0].is_filler or short.items[0].field is not fields.TEXT:
            return
        words, own = re.split("[ -]", whole.text), short.text.count(" ") + 1
        if short is left:
            ways = [[short.text, *words[own:]]]
        else:
            ways = [[*words[:-own], short.text], [*words, short.text]]
        for way in ways:
            if way[1:] and (item := self._term(" ".join(way))):
                short.items[:] = [item]
                return

    def _compound(self, opening: str, other: "_Operand") -> QueryItem | None:
        """The term that "Hyper-" stands for in "Hyper- oder Hypokaliämie": not "Hyperämie"."""
        word = other.text.partition(" ")[0]
        cuts = range(2, min(_LONGEST_OPENING, len(word) - _SHORTEST_HEAD) + 1)
        terms = filter(None, (self._term(opening + word[cut:]) for cut in cuts))
        # Matching forgives stray letters, as in "Hypo|erthyreose" and "Leber|enversagen".
        new = [term for term in terms if term.concepts != other.items[0].concepts]
        return next((term for term in reversed(new) if term.concepts == new[0].concepts), None)

    def _applies(self, found: re.Match[str], left: "_Operand", right: "_Operand") -> bool:
        word = found["or"] or found["not"] or found["without"]
        if left.is_concept and right.is_concept and not (found["without"] or _describes(right)):
            return True
        if found["without"] in ("without", "ohne") and _SUBTYPE.match(right.text):
            return False
        operator = Operator.OR if found["or"] else Operator.NOT
        query = _replaced(self._query, word, right, operator.upper())
        if query != self._query and not right.items[0].is_filler:
            self.offered.append(OfferedOperator(operator, word, right.text, query))
        return False

    def _conditions(self, joined: "_Alternatives") -> Sequence[Condition]:
        first, *others = joined.operands
        if not (others or joined.negation):
            return first.items
        condition = first.condition
        if others:
            members = tuple(operand.condition for operand in joined.operands)
            condition = Group(Operator.OR, members, self._undone(joined.words))
        if joined.negation:
            condition = Group(Operator.NOT, (condition,), self._undone([(joined.negation, first)]))
        return [condition]

    def _undone(self, words: Sequence[tuple[str, "_Operand"]]) -> str:
        query = self._query
        for word, operand in words:
            query = _replaced(
                query, word, operand, "and" if word.endswith(("or", "not")) else "und"
            )
        return query


class _Operand(NamedTuple):
    """The items of one wording: one, or several for a combination."""

    gap: str
    # As it was typed.
    text: str
    items: list[QueryItem]

    @property
    def condition(self) -> Condition:
        return Group(Operator.AND, tuple(self.items)) if self.items[1:] else self.items[0]

    @property
    def is_concept(self) -> bool:
        item = self.items[0]
        return not item.is_filler and (item.kind != ItemKind.WORD or item.names_something)


@dataclass(slots=True)
class _Alternatives:
    """Operands of which any will do."""

    operands: list[_Operand]
    # Each "or" as it was typed, with the operand after it.
    words: list[tuple[str, _Operand]]
    # The "not" before them, as it was typed.
    negation: str = ""


def _operands(run: Sequence[Neighbour]) -> list[_Operand]:
    operands: list[_Operand] = []
    for gap, item in run:
        if operands and item.is_further:
            operands[-1].items.append(item)
        else:
            text = item.code.code if item.code and not item.code.parts else item.text
            operands.append(_Operand(gap, text, [item]))
    return operands


def _describes(operand: _Operand) -> bool:
    """Whether it is a denied adjective: "Fettleber nicht alkoholisch" is one disease."""
    found = _GAP.fullmatch(operand.gap)
    is_denied = found and found["not"] == "nicht" and not found["articles"]
    return bool(is_denied and _GERMAN_ADJECTIVE.match(operand.text))


def _is_listed(joined: Sequence[_Alternatives]) -> bool:
    """Whether the last goes on a list, as "COPD" does in "Asthma, COPD oder Bronchitis"."""
    is_after_comma = len(joined) > 1 and joined[-1].operands[0].gap.strip() == ","
    return is_after_comma and not joined[-1].words and joined[-2].operands[-1].is_concept


def _replaced(query: str, word: str, before: _Operand, new: str) -> str:
    """The query with another word in the place of the one that stands before this operand."""
    operand = rf"\W+(?:{_ARTICLE}\W+){{0,2}}(?:\w+:\S*?)?{re.escape(before.text)}"
    return re.sub(rf"\b{re.escape(word)}(?={operand})", new, query, count=1)
