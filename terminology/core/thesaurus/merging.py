"""Joining what several sources say about one concept."""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from terminology.core.records import ConceptRecord, TermRecord

# The source of the shipped word list's terms.
LISTED = "MuchMore word list (model-labelled)"


class ListedTerm(NamedTuple):
    """A word of the word list, for the concept that has this id and this English name."""

    concept: str
    english_name: str
    lang: str
    text: str
    # Whether it may be the name in a language that has no other term.
    can_name: bool


def merge(records: Sequence[ConceptRecord]) -> ConceptRecord:
    """Joins records of one concept. Where they disagree, the first one wins."""
    definitions: dict[str, str] = {}
    for record in records:
        for lang, text in record.definitions:
            definitions.setdefault(lang, text)
    return ConceptRecord(
        id=records[0].id,
        terms=_merge_terms([term for record in records for term in record.terms]),
        tree_numbers=tuple(dict.fromkeys(n for record in records for n in record.tree_numbers)),
        parents=tuple(dict.fromkeys(id for record in records for id in record.parents)),
        related=tuple(dict.fromkeys(id for record in records for id in record.related)),
        category=next((record.category for record in records if record.category), ""),
        definitions=tuple(definitions.items()),
        actions=tuple(dict.fromkeys(id for record in records for id in record.actions)),
    )


def answers_to(record: ConceptRecord, english_name: str) -> bool:
    """Whether the concept has this name or term, or was loaded in other languages only."""
    terms = [term for term in record.terms if term.source != LISTED]
    english = {term.text.casefold() for term in terms if term.lang == "en"}
    return english_name.casefold() in english if english else bool(terms)


def with_listed(record: ConceptRecord, listed: Sequence[ListedTerm]) -> ConceptRecord:
    """Adds the word list's terms. They change no name, but give one where there is none."""
    terms = {(term.lang, term.text): term for term in record.terms}
    named = {term.lang for term in record.terms}
    for _, english_name, lang, text, can_name in listed:
        if (lang, text) not in terms and answers_to(record, english_name):
            terms[lang, text] = TermRecord(lang, text, can_name and lang not in named, LISTED)
            named.update([lang] if can_name else ())
    return replace(record, terms=tuple(terms.values()))


def subordinate(aliases: Sequence[ConceptRecord], own: ConceptRecord) -> list[ConceptRecord]:
    """What is known under other ids of a concept, in the order in which it gets a say.

    One descriptor spans several CUIs. The one that has its name comes first; one that matches only
    its narrower terms, such as a brand, adds narrower terms and nothing else.
    """
    names = {term.text.casefold() for term in own.terms if term.preferred}
    synonyms = {term.text.casefold() for term in own.terms if not term.subordinate}
    narrower = {term.text.casefold() for term in own.terms} - synonyms
    ranked = []
    for alias in aliases:
        texts = {term.text.casefold() for term in alias.terms}
        rank = (texts.isdisjoint(names), texts.isdisjoint(synonyms), alias.id)
        if texts & narrower and not texts & synonyms:
            terms = tuple(replace(term, preferred=False, narrower=True) for term in alias.terms)
            alias = ConceptRecord(alias.id, terms)
        ranked.append((rank, alias))
    return [alias for _, alias in sorted(ranked, key=itemgetter(0))]


def names_among(terms: Sequence[TermRecord]) -> dict[str, str]:
    """Per language the preferred term, or else the first that names the concept itself."""
    names: dict[str, str] = {}
    for term in sorted(terms, key=lambda term: (not term.preferred, term.subordinate)):
        if term.preferred or term.source != LISTED:
            names.setdefault(term.lang, term.text)
    return names


def _merge_terms(terms: Sequence[TermRecord]) -> tuple[TermRecord, ...]:
    preferred = {term.lang: term.text for term in reversed(terms) if term.preferred}
    merged: dict[tuple[str, str], TermRecord] = {}
    for term in terms:
        if (term.lang, term.text) not in merged:
            is_name = preferred.get(term.lang) == term.text
            merged[term.lang, term.text] = (
                term if term.preferred == is_name else replace(term, preferred=is_name)
            )
    return tuple(merged.values())
