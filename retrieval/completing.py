"""Concepts whose names begin like the last words of a query."""

import re
from dataclasses import dataclass
from functools import lru_cache

from corpus.models import Corpus
from retrieval.core.engine import IndexUnavailable, Searcher
from retrieval.core.entries import Field
from retrieval.core.query import Everything
from retrieval.core.rewriting import naming
from retrieval.core.scope import Scope
from retrieval.core.syntax import OPERATORS, QUOTES, SIGNS
from retrieval.indexing import current_searcher
from terminology.concepts import Concept, Wording, look_up
from terminology.core.name_index import name_key
from wsd.annotating import current_annotator

OFFERED = 8
SHORTEST = 3
MOST_WORDS = 5
# Engines limit the values in one answer; rarer concepts are offered as if nothing mentioned them.
CONCEPTS_COUNTED = 50_000
WORD = re.compile(rf"(?:(?i:title|titel):)?([^\s{SIGNS}]+)")


@dataclass(frozen=True, slots=True)
class Completion:
    concept: Concept
    # The term that begins like what was typed.
    term: Wording
    # The whole query, with the concept in place of the typed beginning.
    query: str
    documents: int

    @property
    def also(self) -> list[Wording]:
        names = (Wording(self.concept.name_lang, self.concept.name), self.concept.other_name)
        return [name for name in names if name and name.text != self.term.text]


def completions(text: str, corpora: list[Corpus], lang: str) -> list[Completion]:
    for start in _starts(text):
        typed = text[start:]
        if len(name_key(typed)) >= SHORTEST and (concepts := look_up(typed, lang)):
            break
    else:
        return []
    try:
        mentions = _mentions(current_searcher(), tuple(corpus.pk for corpus in corpora))
    except IndexUnavailable:
        mentions = {}
    ranked = sorted(concepts, key=lambda concept: -mentions.get(concept.id, 0))[: OFFERED * 2]
    annotator, key = current_annotator(), name_key(typed)
    terms = {}
    # The best fit by name is offered however rare it is.
    for concept in (concepts[0], *ranked):
        if len(terms) < OFFERED and (term := _term(concept, typed)):
            terms[concept.id] = concept, term
    offered = [
        Completion(
            concept,
            term,
            text[:start] + naming(id, term.text, term.lang, annotator),
            mentions.get(id, 0),
        )
        for id, (concept, term) in terms.items()
    ]
    return sorted(
        offered, key=lambda c: (not c.documents, name_key(c.term.text) != key, -c.documents)
    )


def _starts(text: str) -> list[int]:
    """Where the unfinished name may begin, earliest first. Quoted words stay as they are."""
    if sum(map(text.count, QUOTES)) % 2 or text.count("[") > text.count("]"):
        return []
    return [
        word.start(1)
        for word in list(WORD.finditer(text))[-MOST_WORDS:]
        if not re.search(f"[{SIGNS}*]", text[word.start(1) :])
        and OPERATORS.keys().isdisjoint(text[word.start(1) :].split())
    ]


@lru_cache(maxsize=16)
def _mentions(searcher: Searcher, corpora: tuple[int, ...]) -> dict[str, int]:
    counted = Scope(searcher, corpora).facets(Everything(), {Field.CONCEPTS: CONCEPTS_COUNTED})
    return counted[Field.CONCEPTS]


def _term(concept: Concept, typed: str) -> Wording | None:
    if typed.strip().upper() == concept.id.upper():
        return Wording(concept.name_lang, concept.name)
    key = name_key(typed)
    fitting = [t for t in concept.terms if not t.blocked and name_key(t.text).startswith(key)]
    best = min(
        fitting,
        key=lambda t: (not t.preferred, "," in t.text, t.lang != concept.lang, len(t.text)),
        default=None,
    )
    return Wording(best.lang, best.text) if best else None
