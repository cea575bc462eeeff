"""Laying curators' decisions over an analysis."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace

from linguistics.negation import negated_positions
from linguistics.tokens import tokenize
from wsd.core.analysis import Analysis
from wsd.core.mentions import Match, Mention

CONTEXT_CHARACTERS = 20


@dataclass(frozen=True)
class Edit:
    lang: str
    start: int
    words: str
    before: str
    after: str
    # Empty: the words name no concept.
    concept: str

    @classmethod
    def at(cls, text: str, lang: str, start: int, end: int, concept: str) -> "Edit":
        before = text[max(0, start - CONTEXT_CHARACTERS) : start]
        after = text[end : end + CONTEXT_CHARACTERS]
        return cls(lang, start, text[start:end], before, after, concept)

    def place_in(self, text: str) -> tuple[int, int] | None:
        """Where the words stand now: with most of their old neighbours, then nearest."""

        def kept_sides(start: int) -> int:
            end = start + len(self.words)
            before = text.endswith(self.before, 0, start) if self.before else start == 0
            after = text.startswith(self.after, end) if self.after else end == len(text)
            return before + after

        starts = (found.start() for found in re.finditer(f"(?={re.escape(self.words)})", text))
        start = max(starts, key=lambda at: (kept_sides(at), -abs(at - self.start)), default=None)
        if start is None or not kept_sides(start):
            return None
        return start, start + len(self.words)


def corrected(analysis: Analysis, text: str, edits: Iterable[Edit]) -> Analysis:
    """Later edits win. One whose words have left the text rests until they return."""
    mentions = analysis.mentions
    for edit in edits:
        if edit.lang == analysis.lang and (place := edit.place_in(text)):
            mentions = _applied(mentions, text, edit, *place)
    return replace(analysis, mentions=sorted(mentions, key=lambda m: (m.start, -m.end)))


def _applied(mentions: list[Mention], text: str, edit: Edit, start: int, end: int) -> list[Mention]:
    others = [m for m in mentions if (m.start, m.end) != (start, end)]
    if not edit.concept:
        return _settled(others)
    tokens = tokenize(text, edit.lang)
    first, last = bisect_right(tokens.ends, start), bisect_left(tokens.starts, end)
    known = [c for m in mentions if (m.start, m.end) == (start, end) for c in m.candidates]
    candidates = tuple(dict.fromkeys((edit.concept, *known)))
    negated = first in negated_positions(tokens)
    chosen = Mention(
        start, end, first, last, candidates, edit.concept, Match.CURATOR, False, negated
    )
    return _settled([chosen, *others])


def _settled(mentions: list[Mention]) -> list[Mention]:
    """Works out anew which mentions lie in a longer one."""
    settled: list[Mention] = []
    outer: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: (m.start - m.end, m.nested)):
        nested = any(other.start < mention.end and mention.start < other.end for other in outer)
        settled.append(mention._replace(nested=nested))
        if not nested:
            outer.append(mention)
    return settled
