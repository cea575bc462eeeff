"""Findings as forms and checklists give them: "Asthma: no, hypertension: yes"."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from linguistics.tokens import Tokens

# "No" and "keine" answer only if nothing follows that they could deny: "Findings: no fever".
_ITEM_END = (
    r"(?=[ ]*(?:[,;.!|/()\t\r\n]|$|[-–—]\s)|[ ]{2}|(?:[ ][\w-]+){1,3}:\s*(?:yes|no|ja|nein)\b)"
)
_DENIALS = {
    "en": rf"(?:no(?!\.\s*\d)|none|nil|never|absent|denie[ds]|excluded|neg(?:ative)?){_ITEM_END}"
    r"|none\s(?:known|noted|reported)\b",
    "de": rf"nein\b|(?:kein\w*(?:\sbekannt)?|nie|ohne|verneint|neg(?:ativ)?){_ITEM_END}",
}
_DENIAL = {lang: re.compile(answers, re.IGNORECASE) for lang, answers in _DENIALS.items()}
_AFFIRMATION = re.compile(
    rf":\s*((?:yes|ja)\b|(?:present|vorhanden|positive?){_ITEM_END})", re.IGNORECASE
)
# What parts a name from its answer. A Word table's cells come with tabs between them.
_SEPARATOR = re.compile(r"[)\]]?(?: *(:)\s*|\?\s+|\t+| *= *| [-–—] )")
_NAME_START = re.compile(r"[.!?]\s|[:;|\t\r\n]|\s[-–—]\s")
_CONJUNCTIONS = frozenset(("and", "or", "und", "oder"))
_LONGEST_NAME = 10
# Without a colon, more words are a sentence: "Does aspirin prevent stroke? No."
_LONGEST_BARE_NAME = 3


def denied_name(tokens: Tokens, position: int) -> range:
    """The name to which the word at `position` answers no; empty if it is no such answer."""
    separator = _SEPARATOR.fullmatch(tokens.gap(position))
    if not separator or not _DENIAL[tokens.lang].match(tokens.text, tokens.starts[position]):
        return range(0)
    name = _name_before(tokens, position)
    return name if separator[1] or len(name) <= _LONGEST_BARE_NAME else range(0)


def affirmed_positions(tokens: Tokens) -> Iterator[int]:
    """The words of the names that are answered with yes."""
    for found in _AFFIRMATION.finditer(tokens.text):
        yield from _name_before(tokens, bisect_left(tokens.starts, found.start(1)))


def _name_before(tokens: Tokens, answer: int) -> range:
    """A comma ends the name, unless it is a list: "Nausea, vomiting or fever: no"."""
    first, comma, in_list = max(answer - 1, 0), None, False
    while first > max(0, answer - _LONGEST_NAME):
        gap = tokens.gap(first)
        if _NAME_START.search(gap):
            # What stands between a colon and a comma is the answer to an earlier name.
            first = comma if comma and ":" in gap else first
            break
        if "," in gap:
            if not in_list:
                break
            comma = first
        in_list = in_list or tokens.forms[first] in _CONJUNCTIONS
        first -= 1
    return range(first, answer)
