"""Concepts whose names begin like the last words of a query."""

import re
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest

from corpus.models import Corpus
from linguistics.tokens import tokenize
from retrieval.core import fields
from retrieval.core.index.engine import IndexUnavailable, Searcher
from retrieval.core.index.scope import Scope
from retrieval.core.index.tree import Everything
from retrieval.core.query.syntax import OPERATORS, QUOTES, SIGNS, as_words, concept_query
from retrieval.index import current_searcher
from terminology import lexicon
from terminology.core.thesaurus.name_index import name_key
from terminology.services.concepts import LocalisedConcept, LocalisedText, look_up
from wsd.core.candidates import find_mentions

OFFERED = 8
COMPARED = 14
# Against a name: few who type "Kin" mean Family, whose synonym is "Kinship Network".
SYNONYM = 0.1
SHORTEST = 3
MOST_WORDS = 5
# Engines limit the values in one answer; rarer concepts are offered as if nothing mentioned them.
CONCEPTS_COUNTED = 50_000
WORD = re.compile(rf"(?:(?i:{'|'.join(fields.TITLE.prefixes)}):)?([^\s{SIGNS}]+)")


@dataclass(frozen=True, slots=True)
class Completion:
    """A concept that is offered for the unfinished end of a query."""

    concept: LocalisedConcept
    # The term that begins like what was typed.
    term: LocalisedText
    # The whole query, with the concept in place of the typed beginning.
    query: str
    documents: int

    @property
    def also(self) -> list[LocalisedText]:
        """The concept's names that differ from the offered term."""
        names = (LocalisedText(self.concept.name_lang, self.concept.name), self.concept.other_name)
        return [name for name in names if name and name.text != self.term.text]


def completions(text: str, corpora: list[Corpus], lang: str) -> list[Completion]:
    """Returns concepts with a term that begins like the query's last words.

    Those that the corpora mention come first, and among them exact terms, then the commonest.
    """
    terminology = lexicon.current()
    for start in _starts(text):
        typed = text[start:]
        folded = name_key(typed)
        # The index of names answers first, as most beginnings of several words lead nowhere.
        indexes = terminology.added_names, terminology.names, terminology.linked_names
        worth_asking = " " not in folded or any(names.find(typed) for names in indexes)
        if len(folded) >= SHORTEST and worth_asking:
            linked = filter(terminology.gazetteer.is_drug, terminology.linked_names.find(typed))
            drugs = [LocalisedConcept(id, lang, terminology) for id in linked]
            if concepts := [*look_up(typed, lang), *drugs]:
                break
    else:
        return []
    try:
        mentions = _mentions(current_searcher(corpus.pk for corpus in corpora))
    except IndexUnavailable:
        mentions = {}
    common = nlargest(COMPARED, concepts, key=lambda concept: mentions.get(concept.id, 0))
    ranked = []
    brands: set[LocalisedText] = set()
    # The best fit by name is compared however rare it is.
    for concept in {concept.id: concept for concept in (concepts[0], *common)}.values():
        term = _term(concept, typed)
        # A brand with two substances is offered once.
        if not term and (brand := _brand(concept, typed)) and brand not in brands:
            term = brand
            brands.add(brand)
        if term:
            found = mentions.get(concept.id, 0)
            weight = found if term.text in concept.names.values() else found * SYNONYM
            ranked.append(((not found, name_key(term.text) != folded, -weight), concept, term))

    def completed(concept: LocalisedConcept, term: LocalisedText) -> Completion:
        words = as_words(term.text)
        plain = term in brands or (
            words == term.text and _means_only(term, concept.id, terminology)
        )
        query = text[:start] + (words if plain else concept_query(concept.id, term.text))
        return Completion(concept, term, query, mentions.get(concept.id, 0))

    ranked.sort(key=lambda entry: entry[0])
    return [completed(concept, term) for _, concept, term in ranked[:OFFERED]]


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
def _mentions(searcher: Searcher) -> dict[str, int]:
    counted = Scope(searcher).facets(Everything(), {fields.CONCEPTS: CONCEPTS_COUNTED})
    return counted[fields.CONCEPTS]


def _term(concept: LocalisedConcept, typed: str) -> LocalisedText | None:
    if typed.strip().upper() == concept.id.upper():
        return LocalisedText(concept.name_lang, concept.name)
    folded = name_key(typed)
    names = sorted(concept.names.items(), key=lambda name: name[0] != concept.lang)
    for lang, name in names:
        if name_key(name).startswith(folded):
            return LocalisedText(lang, name)
    for term in sorted(concept.terms_in_force, key=lambda term: ("," in term.text, len(term.text))):
        # Folding all of a drug's hundred names would take most of the time.
        if name_key(term.text[: len(typed) + 8]).startswith(folded):
            return term
    return None


def _brand(concept: LocalisedConcept, typed: str) -> LocalisedText | None:
    begun = (brand for brand in concept.brands if name_key(brand).startswith(name_key(typed)))
    return next((LocalisedText(concept.lang, brand) for brand in begun), None)


def _means_only(term: LocalisedText, concept: str, terminology: lexicon.Lexicon) -> bool:
    """Then the term itself is the query, which reads better than an id."""
    tokens = tokenize(term.text, term.lang)
    return [concept] == [
        sense
        for mention in find_mentions(tokens, terminology.gazetteer)
        if (mention.start, mention.end) == (0, len(term.text))
        for sense in mention.candidates
    ]
