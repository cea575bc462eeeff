"""What may stand in the index for an item's words: translations, cognates and compound parts."""

from collections.abc import Iterator
from itertools import product

from linguistics.lemmas import word_norm
from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from retrieval.core import fields
from retrieval.core.fields import Field
from retrieval.core.fields.cognates import cognate_of, stem_of
from retrieval.core.index.tree import (
    Best,
    Filtered,
    OneOf,
    PhraseQuery,
    PrefixQuery,
    Query,
    TermQuery,
    Weighted,
)
from retrieval.core.query.analysis import MAIN_LANGUAGES
from retrieval.core.query.items import ItemKind, QueryItem
from retrieval.core.ranking.resources import Resources
from retrieval.core.ranking.translation import Translation

# Weights, against 1 for the word as typed.
COMPOUND_PART = 0.8
COGNATE = 0.8
NEARBY_WORDS = 0.6
# An unsure translation ranks if it is this likely, and this share as likely as the best one.
LEAST_PROBABILITY = 0.1
LEAST_SHARE = 0.25
# A compound's list also holds the translations of its parts.
LEAST_PROBABILITY_OF_COMPOUND = 0.6
MAX_TRANSLATIONS = 3
# Shorter words resemble others, and turn up inside them, by chance.
SHORTEST_TELLING = 5
# Enough for "Zirrhose der Leber" to match the parts of "Leberzirrhose".
SLOP = 3
MOST_PHRASES = 8


class WordForms:
    """Builds the queries for the words of one query's items, whatever concepts those name."""

    def __init__(self, resources: Resources, lang: str, literal: bool) -> None:
        self._resources = resources
        self._lang = lang
        self._literal = literal
        self._translated: Memo[QueryItem, tuple[Translation, ...]] = Memo(self._translate)

    def translations(self, item: QueryItem) -> tuple[Translation, ...]:
        """A single word's confirmed translations, and then its likely ones."""
        return self._translated[item]

    def signs(self, item: QueryItem) -> Query:
        """Scores all that hints at the words, however unsure."""
        ways = [as_typed(item)]
        if self._literal:
            return ways[0]
        if self._is_open(item) and len(norm := item.spellings[0][0]) >= SHORTEST_TELLING:
            among = (fields.COGNATES, fields.WORDS, fields.PARTS)
            cognates = Best(*(TermQuery(field, cognate_of[norm]) for field in among))
            ways.append(Weighted(cognates, COGNATE))
        for each in self.translations(item):
            ways.append(Weighted(TermQuery(fields.WORDS, each.norm), each.weight))
            ways.append(Weighted(TermQuery(fields.PARTS, each.norm), each.weight * COMPOUND_PART))
        words = tuple(norm for part in item.parts for norm in part.spellings[0])
        # A letter or number means something only in its place: "Hepatitis A" is not "a hepatitis".
        if item.parts[1:] and all(len(n) > 1 and not n.isdigit() for n in item.spellings[0]):
            ways.append(Weighted(PhraseQuery(fields.TEXT, words, SLOP), NEARBY_WORDS))
        return Best(*ways)

    def sure(self, item: QueryItem) -> Query:
        """Matches the words as typed, and what the data confirms to mean the same."""
        if self._literal or not self._is_open(item):
            return as_typed(item)
        norms = (*(k[0] for k in item.spellings if not k[1:]), *self._confirmed(item))
        telling = tuple(norm for norm in norms if len(norm) >= SHORTEST_TELLING)
        phrases = (PhraseQuery(fields.TEXT, k) for k in item.spellings if k[1:])
        return Best(OneOf(fields.WORDS, norms), OneOf(fields.PARTS, telling), *phrases)

    def parts_side_by_side(self, item: QueryItem) -> Query:
        """Matches a compound's parts, or their confirmed translations, close together."""
        own = tuple(part.spellings[0][0] for part in item.parts)
        translated = product(*(self._equivalents(part) for part in item.parts))
        phrases = list(dict.fromkeys((own, *translated)))[:MOST_PHRASES]
        return Best(*(PhraseQuery(fields.TEXT, words, SLOP) for words in phrases))

    def in_title(self, item: QueryItem, only_sure: bool = False) -> Query:
        """Scores the words and their translations in the title."""
        ways = [_spelled(item, fields.TITLE, fields.TITLE)]
        norms = [k[0] for k in item.spellings]
        for each in self.translations(item):
            if each.confirmed or not only_sure:
                ways.append(Weighted(TermQuery(fields.TITLE, each.norm), each.weight))
                norms.append(each.norm)
        if item.kind == ItemKind.PHRASE or any(k[1:] for k in item.spellings):
            return Best(*ways)
        # Titles keep their stop words, of any language, and those must not make a hit.
        content = OneOf(fields.WORDS, tuple(norms))
        return Filtered(Best(*ways), (as_typed(item) if item.kind == ItemKind.PREFIX else content,))

    def stems(self, item: QueryItem) -> Query | None:
        """Scores the stem of a single word and of its likeliest translation."""
        if not self._is_open(item) or item.parts:
            return None
        norms = [item.spellings[0][0], *(each.norm for each in self._listed(item)[:1])]
        stems = dict.fromkeys(stem_of[norm] for norm in norms if len(norm) >= SHORTEST_TELLING)
        return Best(*(TermQuery(fields.STEMS, stem) for stem in stems)) if stems else None

    def own_stems(self, item: QueryItem) -> Iterator[tuple[str, Query]]:
        """Each content word of the item with the query for its stem."""
        if item.kind in (ItemKind.WORD, ItemKind.CONCEPT):
            for norm in item.spellings[0]:
                if norm not in stop_norms(self._lang):
                    yield norm, TermQuery(fields.STEMS, stem_of[norm])

    def _confirmed(self, item: QueryItem) -> tuple[str, ...]:
        translated = (each.norm for each in self.translations(item) if each.confirmed)
        norm = item.spellings[0][0]
        alike = self._resources.translations.cognates(norm) if len(norm) >= SHORTEST_TELLING else ()
        return tuple(dict.fromkeys((*translated, *alike)))

    def _equivalents(self, part: QueryItem) -> list[str]:
        """The part in the other language. Many words are the same there, so it is the last."""
        others = [lang for lang in MAIN_LANGUAGES if lang != self._lang]
        name = self._resources.thesaurus.name
        names = (word_norm(name(c, lang), lang) for c in part.concepts[:1] for lang in others)
        confirmed = [each.norm for each in self._listed(part) if each.confirmed]
        return list(dict.fromkeys((*confirmed, *names))) or [part.spellings[0][0]]

    def _translate(self, item: QueryItem) -> tuple[Translation, ...]:
        listed = self._listed(item)
        if not item.concepts:
            return tuple(listed)
        # "Mukoviszidose" is "cystic fibrosis", so neither word alone may stand for it.
        name = self._resources.thesaurus.name
        return tuple(
            each._replace(confirmed=False)
            for each in listed
            if each.confirmed or all(name(c, each.lang).isalpha() for c in item.concepts)
        )

    def _listed(self, item: QueryItem) -> list[Translation]:
        if not self._is_open(item):
            return []
        norm = item.spellings[0][0]
        least = LEAST_PROBABILITY_OF_COMPOUND if item.is_compound else LEAST_PROBABILITY
        found = []
        for lang in MAIN_LANGUAGES:
            listed = self._resources.translations.lookup(norm, self._lang, lang)
            best = max((each.probability for each in listed), default=0)
            for place, each in enumerate(listed):
                likely = each.probability >= max(least, LEAST_SHARE * best)
                if each.confirmed or (likely and place < MAX_TRANSLATIONS):
                    weight = (each.probability / best) ** 0.5
                    found.append(
                        Translation(norm, self._lang, each.norm, lang, weight, each.confirmed)
                    )
        return found

    def _is_open(self, item: QueryItem) -> bool:
        """Whether it is a single word that other words may stand for."""
        first, *more = item.spellings[0]
        plain = item.kind in (ItemKind.WORD, ItemKind.CONCEPT) and not (self._literal or more)
        return plain and first.isalpha() and first not in stop_norms(self._lang)


def as_typed(item: QueryItem) -> Query:
    """Scores the item's own words in any inflection, and a single one also as a compound part."""
    if item.kind == ItemKind.PHRASE or item.spellings[0][1:]:
        return _spelled(item, fields.TEXT, fields.TEXT)
    parts = Weighted(_spelled(item, fields.PARTS, None), COMPOUND_PART)
    return Best(_spelled(item, fields.WORDS, fields.TEXT), parts)


def _spelled(item: QueryItem, of_words: Field, of_phrases: Field | None) -> Query:
    if item.kind == ItemKind.PREFIX:
        (start,), (norm,) = item.spellings
        return Best(PrefixQuery(of_words, start), TermQuery(of_words, norm))
    words = (TermQuery(of_words, k[0]) for k in item.spellings if not k[1:])
    return Best(
        *words, *(PhraseQuery(of_phrases, k) for k in item.spellings if of_phrases and k[1:])
    )
