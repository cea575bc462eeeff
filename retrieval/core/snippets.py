"""Showing why a document matched: the query's own tree is followed through the stored analysis."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from corpus.core.records import Version
from linguistics.memo import Memo
from linguistics.tokens import Tokens, tokenize
from retrieval.core import query as tree
from retrieval.core.cognates import cognate_key, stem_key
from retrieval.core.entries import DERIVED_FIELDS, CompoundParts, Field, content_positions
from retrieval.core.evidence import Evidence
from wsd.core.analysis import Analysis

WINDOW_WORDS = 42
LEAD_WORDS = 9
MAX_CHARACTERS = 600


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A piece of a version's text. `start` counts from the text's start, marks from the piece's."""

    text: str
    start: int
    marks: tuple[Span, ...]
    cut_before: bool = False
    cut_after: bool = False

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, and whether each piece is marked."""
        edges = [0, *(edge for mark in self.marks for edge in mark), len(self.text)]
        return [(self.text[edges[i] : edges[i + 1]], i % 2 == 1) for i in range(len(edges) - 1)]


@dataclass(frozen=True, slots=True)
class Preview:
    lang: str
    title: Excerpt
    snippet: Excerpt


def preview(
    versions: Sequence[Version],
    analyses: Sequence[Analysis],
    evidence: Iterable[Evidence],
    lang: str,
    compound_parts: CompoundParts,
) -> Preview:
    """Of the version that shows most of the query; among equals, the one in `lang`."""
    texts = [_Text(*pair, compound_parts) for pair in zip(versions, analyses, strict=True)]
    sought = list(evidence)
    found = {text: [text.explain(slot) for slot in sought] for text in texts}
    text = max(
        texts,
        key=lambda t: (sum(map(bool, found[t])), t.version.lang == lang, bool(t.version.body)),
    )
    marks = _merged(span for spans in found[text] for span in spans)
    title = _excerpt(text.version, Span(0, len(text.version.title)), marks)
    body = Span(text.version.body_start, len(text.version.text))
    window = _best_window(text.tokens, body, found[text])
    cuts = window.start > body.start, window.end < body.end
    return Preview(text.version.lang, title, _excerpt(text.version, window, marks, *cuts))


class _Text:
    def __init__(self, version: Version, analysis: Analysis, compound_parts: CompoundParts) -> None:
        self.version = version
        self.tokens = tokenize(version.text, version.lang)
        self._analysis = analysis
        self._compound_parts = compound_parts
        self._positions: dict[str, list[int]] = defaultdict(list)
        for at, key in enumerate(self.tokens.keys):
            self._positions[key].append(at)
        # By field. Most queries ask about a few of them.
        self._words = Memo(self._words_by_value)

    def _words_by_value(self, field: str) -> dict[str, list[str]]:
        if field in (Field.TEXT, Field.WORDS):
            return {key: [key] for key in self._positions}
        found = defaultdict(list)
        for key in self._positions if field in DERIVED_FIELDS else ():
            parts = self._compound_parts(key, self.version.lang)
            if field == Field.PARTS:
                values = parts
            else:
                derive = cognate_key if field == Field.COGNATES else stem_key
                values = (derive[key], *map(derive.__getitem__, parts))
            for value in values:
                found[value].append(key)
        return found

    @cached_property
    def _content(self) -> set[int]:
        return set(content_positions(self._analysis))

    def explain(self, evidence: Evidence) -> list[Span]:
        """Where the slot is; failing that, where its clues are."""
        return self._find(evidence.match) or [
            span for clue in evidence.clues for span in self._find(clue.query)
        ]

    def _find(self, query: tree.Query) -> list[Span]:
        match query:
            case tree.Term():
                return self._terms(query.field, [query.value])
            case tree.OneOf():
                return self._terms(query.field, query.values)
            case tree.Prefix():
                known = self._words[query.field]
                return self._terms(query.field, [k for k in known if k.startswith(query.start)])
            case tree.Phrase(field=Field.TEXT):
                return list(self._phrases(query))
            case tree.Weighted() | tree.Filtered():
                return self._find(query.query)
            case tree.Combination():
                return [span for clause in query.clauses for span in self._find(clause)]
        # Title fields only repeat what the others find.
        return []

    def _terms(self, field: str, values: Iterable[str]) -> list[Span]:
        if field in (Field.CONCEPTS, Field.AFFIRMED, Field.UNDECIDED):
            sought = set(values)
            return [
                Span(mention.start, mention.end)
                for mention in self._analysis.mentions
                if (
                    not mention.concept and not sought.isdisjoint(mention.candidates)
                    if field == Field.UNDECIDED
                    else mention.concept in sought
                    and not (mention.negated and field == Field.AFFIRMED)
                )
            ]
        words = self._words[field]
        return [
            Span(self.tokens.starts[at], self.tokens.ends[at])
            for value in values
            for key in words.get(value, ())
            for at in self._positions[key]
            if field == Field.TEXT or at in self._content
        ]

    def _phrases(self, phrase: tree.Phrase) -> Iterator[Span]:
        for first in self._positions.get(phrase.words[0], ()):
            chosen = [first]
            for word in phrase.words[1:]:
                due = chosen[-1] + 1
                near = [at for at in self._positions.get(word, ()) if abs(at - due) <= phrase.slop]
                if not near:
                    break
                chosen.append(min(near, key=lambda at: abs(at - due)))
            else:
                yield Span(self.tokens.starts[min(chosen)], self.tokens.ends[max(chosen)])


def _best_window(tokens: Tokens, body: Span, found: list[list[Span]]) -> Span:
    """The earliest stretch of the body that has the most slots in it."""
    first = bisect_left(tokens.starts, body.start)

    def window(offset: int) -> Span:
        at = min(bisect_left(tokens.starts, offset) - LEAD_WORDS, len(tokens.starts) - WINDOW_WORDS)
        at = max(at, first)
        start = tokens.starts[at] if at > first else body.start
        whole = at + WINDOW_WORDS >= len(tokens.starts)
        end = body.end if whole else tokens.ends[at + WINDOW_WORDS - 1]
        return Span(start, min(end, start + MAX_CHARACTERS))

    starts = [sorted(span.start for span in spans if span.start >= body.start) for spans in found]

    def slots_in(span: Span) -> int:
        return sum(bisect_left(of, span.end) > bisect_left(of, span.start) for of in starts)

    offsets = sorted({body.start, *(start for of in starts for start in of)})
    windows = [window(offset) for offset in offsets[1:] or offsets]
    return max(windows, key=slots_in)


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged


def _excerpt(version: Version, window: Span, marks: list[Span], *cuts: bool) -> Excerpt:
    start, end = window
    inside = tuple(
        Span(max(mark.start, start) - start, min(mark.end, end) - start)
        for mark in marks
        if mark.start < end and mark.end > start
    )
    return Excerpt(version.text[start:end], start, inside, *cuts)
