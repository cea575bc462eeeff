"""The concepts that come nearest to a word which the terminology does not know."""

from collections.abc import Iterator, Sequence
from itertools import islice

from linguistics.dictionary import dictionary
from retrieval.core.query.items import ItemKind, QueryItem
from retrieval.services.searches import Search
from retrieval.services.spelling import is_everyday
from retrieval.services.used_translations import UsedTranslation
from retrieval.services.vocabulary import vocabulary_of
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.thesaurus.name_index import name_key

MOST_WORDS = 3
OFFERED = 5
# A word that begins more terms, such as "akute", is near to none of them.
MOST_TERMS = 150
SHORTEST_BEGINNING = 4
# In a query with more items, everyday words are expected to name no concept.
MOST_KEYWORDS = 3


def unknown_items(search: Search) -> list[QueryItem]:
    """Returns the first items of which a reader should be told that they were not understood."""
    if search.options.literal or not len(search.thesaurus):
        return []
    asked = [item for item in search.parsed.items if not item.is_filler]
    lang = search.parsed.lang
    unknown = (
        item
        for item in asked
        if item.kind == ItemKind.WORD and not item.is_understood and item.text[0].isalpha()
        if len(item.text) > 1 and not (asked[1:] and _only_qualifies(item.text, lang))
        if len(asked) <= MOST_KEYWORDS or not (item.names_something or is_everyday(item.text, lang))
    )
    return list(islice(dict.fromkeys(unknown), MOST_WORDS))


def nearest_concepts(
    item: QueryItem, translations: Sequence[UsedTranslation], search: Search
) -> list[str]:
    """Returns the concepts of similar spellings, translations, longer terms and parts."""
    words = [t.translation for t in translations if t.makes_match and t.word == item.text]
    found = (id for id in _candidates(item, words, search) if id in search.thesaurus)
    return list(dict.fromkeys(found))[:OFFERED]


def _candidates(item: QueryItem, translations: list[str], search: Search) -> Iterator[str]:
    vocabulary = vocabulary_of(search.lexicon)
    yield from (near.concepts[0] for near in search.spelling.near(item)[:OFFERED] if near.is_term)
    terms = [
        # A term that has the very word comes before one that merely begins with its letters.
        (term.partition(" ")[0] != key.partition(" ")[0], is_supplementary(id), len(term), id)
        for key in map(name_key, (item.text, *translations))
        if len(begun := list(vocabulary.beginning(_beginning(key), MOST_TERMS))) < MOST_TERMS
        for term, id in begun
    ]
    # "Panto" begins the names of unlike drugs.
    ranked = [id for longer, *_, id in sorted(terms) if not (longer and vocabulary.is_drug(id))]
    parts = [id for part in item.parts for id in part.concepts[:1]]
    yield from (*ranked[: max(1, OFFERED - len(parts))], *parts)


def _only_qualifies(word: str, lang: str) -> bool:
    """A German adjective or verb is not expected to name a concept."""
    return lang == "de" and word in dictionary(lang) and word.islower()


def _beginning(key: str) -> str:
    return key if len(key) >= SHORTEST_BEGINNING else f"{key} "
