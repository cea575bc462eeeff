"""Abbreviations that a text defines, as in "mitral stenosis (MS)".

The idea is that of Schwartz and Hearst (2003): the letters of the short form occur in order in the
words before the bracket, the first of them at the start of a word. Initials are tried first, since
scattered letters are found too early in "aortic valve area (AVA)".
"""

import re
from bisect import bisect_left
from dataclasses import dataclass

from linguistics.languages import FUNCTION_WORDS
from linguistics.spelling import plain
from linguistics.tokens import Tokens

_BRACKETED = re.compile(r"[(\[]\s?(\w[\w\-‐‑/+]{1,11}(?: \w{1,3})?)\s?(?=[)\];]|, )")
_CLAUSE_MARK = re.compile(r"[.;:!?]\s|[(\[]\s*$")


@dataclass(frozen=True, slots=True)
class Definition:
    """A short form, and where it and its long form stand in the text."""

    # As written, without the "s" of a plural.
    short: str
    # The long form: offsets, then token positions with `last` exclusive.
    start: int
    end: int
    first: int
    last: int
    # The token positions of the short form within its brackets.
    short_first: int
    short_last: int


def find_definitions(tokens: Tokens) -> list[Definition]:
    """Finds each short form in brackets that the words before it spell out."""
    definitions = []
    for found in _BRACKETED.finditer(tokens.text):
        short = found[1]
        if not _is_short_form(short):
            continue
        last = bisect_left(tokens.starts, found.start(1))
        short_last = bisect_left(tokens.starts, found.end(1))
        if not 0 < last < short_last or tokens.gap(last).strip(" \xa0\r\n\"'”“’»)+") not in "([":
            continue
        if short.endswith("s") and short[-2].isupper() and len(short) > 2:
            short = short[:-1]
        first = _long_form_start(tokens, last, short)
        if first is not None:
            start, end = tokens.starts[first], tokens.ends[last - 1]
            definitions.append(Definition(short, start, end, first, last, last, short_last))
    return definitions


def _is_short_form(short: str) -> bool:
    capitals = sum(map(str.isupper, short))
    return capitals >= 2 or (capitals == 1 and len(short) <= 5 and " " not in short)


def _long_form_start(tokens: Tokens, last: int, short: str) -> int | None:
    letters = [letter for letter in plain(short) if letter.isalnum()]
    earliest = max(0, last - min(len(letters) + 5, 2 * len(letters) + 1))
    for position in range(last - 1, earliest, -1):
        if _CLAUSE_MARK.search(tokens.gap(position)):
            earliest = position
            break
    words = [plain(form) for form in tokens.forms[earliest:last]]
    function_words = FUNCTION_WORDS.get(tokens.lang, frozenset())
    count = _spelled_by_initials(letters, words, function_words) or _spelled_within(
        letters, words, function_words
    )
    if not count or short in tokens.forms[last - count : last]:
        return None
    return last - count if sum(map(len, words[-count:])) > len(letters) + 1 else None


def _spelled_by_initials(letters: list[str], words: list[str], skipped: frozenset[str]) -> int:
    """How many of the last words it takes for their initials to spell the letters, or 0."""
    missing = list(letters)
    for count, word in enumerate(reversed(words), 1):
        if missing and word[:1] == missing[-1]:
            missing.pop()
            if not missing:
                return 0 if word in skipped else count
        elif word not in skipped:
            break
    return 0


def _spelled_within(letters: list[str], words: list[str], skipped: frozenset[str]) -> int:
    """The fewest last words that start with the first letter and hold the others, or 0."""
    for count in range(1, len(words) + 1):
        opening = words[-count]
        if letters and opening[:1] == letters[0] and (opening not in skipped or len(opening) == 1):
            remaining = iter("".join(words[-count:]))
            if all(letter in remaining for letter in letters):
                return count
    return 0
