"""Query expansion: from one item of a query to all the index terms that may stand for it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from linguistics.stopwords import folded_function_words
from retrieval.core import fields
from retrieval.core.fields import Field, settled_value
from retrieval.core.fields.cognates import cognate_of, stem_of
from retrieval.core.fields.sources import Analyser, ContentWords
from retrieval.core.index.tree import (
    And,
    Best,
    Combination,
    Filtered,
    OneOf,
    PhraseQuery,
    PrefixQuery,
    Query,
    Sum,
    TermQuery,
    Weighted,
)
from retrieval.core.query.analysis import MAIN_LANGUAGES
from retrieval.core.query.items import ItemKind, QueryItem
from retrieval.core.query.options import Options
from retrieval.core.ranking.resources import Resources
from retrieval.core.ranking.score_components import ComponentKind
from retrieval.core.ranking.translation import Translation

# Weights, against 1 for a chosen concept or for a word that names none.
WORDS_OF_CONCEPT = 0.7
COMPOUND_PART = 0.8
COGNATE = 0.8
NEARBY_WORDS = 0.6
UNDECIDED_SENSE = 0.5
NARROWER = 0.9
TITLE = 0.4
# Weights of optional clauses.
PARTS_OF_CONCEPT = 0.3
PARTS_OF_WORD = 0.8
STEM = 0.3
RELATED = 0.5
# A translation makes a match if it is this likely, and this share as likely as the best one.
LEAST_PROBABILITY = 0.1
LEAST_SHARE = 0.25
# A compound's list also holds the translations of its parts.
LEAST_PROBABILITY_OF_COMPOUND = 0.6
MAX_TRANSLATIONS = 3
SHORTEST_COGNATE = 5
# Enough for "Zirrhose der Leber" to match the parts of "Leberzirrhose".
SLOP = 3


@dataclass(frozen=True, slots=True)
class OptionalClause:
    """A weak sign of an item, such as its stem. It adds to a score, but makes no full match."""

    label: str
    kind: ComponentKind
    query: Query
    weight: float


@dataclass(frozen=True, slots=True)
class Expansion:
    """The queries that stand for one item in the index."""

    # Matches the documents that have the item, and scores how strongly.
    match: Query
    # Matches the same documents in less time, for counting.
    anywhere: Query
    in_title: Query
    optional: tuple[OptionalClause, ...] = ()
    translations: tuple[Translation, ...] = ()


class QueryExpander:
    """Expands the items of one query by concepts, translations, cognates and compound parts.

    The alternatives count as one term, with one IDF, as in structured queries (Pirkola, Puolamäki
    and Järvelin 2003). An item with many translations thus weighs no more than one with none.
    """

    def __init__(
        self, resources: Resources, lang: str, options: Options, with_related: bool
    ) -> None:
        # Whoever switches narrower concepts off wants nothing but the concept itself.
        self._with_related = with_related and options.narrower
        self._resources = resources
        self._lang = lang
        self._options = options

    def expand(self, item: QueryItem) -> Expansion:
        """Returns all the ways in which a document can have the item, with its optional clauses."""
        if item.field.analyser:
            metadata = self._in_metadata(item)
            return Expansion(metadata, metadata, Best())
        found = self._found(item)
        if item.field is fields.TITLE:
            both = And(found.match, found.in_title)
            return Expansion(both, both, found.in_title)
        own = (
            replace(c, query=self._unless_settled(c.query, item))
            for c in self._optional_clauses(item, 1)
        )
        optional = (*own, *self._related(item))
        affirmed = (
            replace(clause, query=self._affirmed(clause.query, item)) for clause in optional
        )
        other = next(lang for lang in MAIN_LANGUAGES if lang != self._lang)
        translations = tuple(
            Translation(word.spellings[0][0], self._lang, norm, other, weight, True)
            for word in (item, *item.parts)
            for norm, weight in self._translations(word)
        )
        return replace(found, optional=tuple(affirmed), translations=translations)

    def expand_briefly(self, item: QueryItem) -> Expansion:
        """Returns only the item's words, translations and concepts, in one or two clauses.

        This keeps a query with very many items within the engines' limit on clauses.
        """
        if item.field is not fields.TEXT or item.kind == ItemKind.PREFIX:
            return self.expand(item)
        norms = item.spellings[0]
        match: Query = PhraseQuery(fields.TEXT, norms)
        if item.kind != ItemKind.PHRASE and not norms[1:]:
            match = OneOf(fields.WORDS, (*norms, *(norm for norm, _ in self._translations(item))))
        if senses := self._senses(item):
            concepts = OneOf(fields.CONCEPTS, senses + self._narrower(item))
            match = Best(self._unless_settled(match, item), concepts)
        match = self._affirmed(match, item)
        return Expansion(match, match, Best())

    def _in_metadata(self, item: QueryItem) -> Query:
        """A field that is not made from the text is searched for the item's own terms alone."""
        if item.field.analyser == Analyser.CONCEPTS:
            return OneOf(item.field, item.concepts + self._narrower(item))
        terms = item.spellings[0]
        if item.kind == ItemKind.PREFIX:
            return PrefixQuery(item.field, terms[0])
        return PhraseQuery(item.field, terms) if terms[1:] else OneOf(item.field, terms)

    def _found(self, item: QueryItem) -> Expansion:
        found = words = self._words(item)
        if senses := self._senses(item):
            chosen = fields.AFFIRMED if self._options.ignore_negated else fields.CONCEPTS
            found = Best(
                *(TermQuery(chosen, sense) for sense in senses),
                Weighted(OneOf(fields.UNDECIDED, senses), UNDECIDED_SENSE),
                Weighted(OneOf(chosen, self._narrower(item)), NARROWER),
                Weighted(
                    Filtered(words, excluded=self._other_senses(words, item)), WORDS_OF_CONCEPT
                ),
            )
        in_title = self._in_title(item, words)
        match: Query = Sum(found, Weighted(in_title, TITLE))
        # The title field keeps stop words, so there it adds to a match but cannot make one.
        if item.kind == ItemKind.PREFIX or any(_is_stop_word(norms) for norms in item.spellings):
            match = Filtered(match, required=(found,))
        return Expansion(self._affirmed(match, item), self._affirmed(found, item), in_title)

    def _in_title(self, item: QueryItem, anywhere: Query) -> Query:
        ways = [_literal(item, fields.TITLE)]
        for norm, weight in self._translations(item):
            ways.append(Weighted(TermQuery(fields.TITLE, norm), weight))
        if senses := self._senses(item):
            # Left out wherever the words are, or a title could make a match by itself.
            words = Filtered(Best(*ways), excluded=self._other_senses(anywhere, item))
            ways = [Weighted(words, WORDS_OF_CONCEPT), OneOf(fields.TITLE_CONCEPTS, senses)]
            ways.append(Weighted(OneOf(fields.TITLE_CONCEPTS, self._narrower(item)), NARROWER))
        return Best(*ways)

    def _words(self, item: QueryItem) -> Query:
        norms = item.spellings[0]
        if item.kind == ItemKind.PHRASE or norms[1:]:
            ways = [_literal(item, fields.TEXT)]
        else:
            ways = [_literal(item, fields.WORDS)]
            ways.append(Weighted(_literal(item, fields.PARTS), COMPOUND_PART))
        if self._options.literal:
            return Best(*ways)
        if self._is_open(item) and len(norms[0]) >= SHORTEST_COGNATE:
            among = (fields.COGNATES, fields.WORDS, fields.PARTS)
            cognates = Best(*(TermQuery(field, cognate_of[norms[0]]) for field in among))
            ways.append(Weighted(cognates, COGNATE))
        for norm, weight in self._translations(item):
            ways.append(Weighted(TermQuery(fields.WORDS, norm), weight))
            ways.append(Weighted(TermQuery(fields.PARTS, norm), weight * COMPOUND_PART))
        words = tuple(norm for part in item.parts for norm in part.spellings[0])
        # A letter or number means something only in its place: "Hepatitis A" is not "a hepatitis".
        if item.parts[1:] and all(len(norm) > 1 and not norm.isdigit() for norm in norms):
            ways.append(Weighted(PhraseQuery(fields.TEXT, words, SLOP), NEARBY_WORDS))
        # No term says what this compound means, so its parts together stand for it.
        if item.is_compound and not item.concepts:
            together = And(*(self._found(part).anywhere for part in item.parts))
            ways.append(Weighted(together, NEARBY_WORDS / len(item.parts)))
        return Best(*ways)

    def _optional_clauses(self, item: QueryItem, weight: float) -> Iterator[OptionalClause]:
        if self._options.literal:
            return
        if self._is_open(item) and not item.parts:
            norms = [
                item.spellings[0][0],
                *(norm for norm, _ in self._translations(item, True)[:1]),
            ]
            stems = dict.fromkeys(stem_of[norm] for norm in norms if len(norm) >= SHORTEST_COGNATE)
            if stems:
                query = Best(*(TermQuery(fields.STEMS, stem) for stem in stems))
                yield OptionalClause(item.text, ComponentKind.STEM, query, weight * STEM)
        of_parts = PARTS_OF_CONCEPT if item.concepts else PARTS_OF_WORD
        share = weight * of_parts * 2 / max(2, len(item.parts))
        for part in item.parts:
            yield OptionalClause(part.text, ComponentKind.PART, self._found(part).match, share)
            yield from self._optional_clauses(part, share)

    def _related(self, item: QueryItem) -> Iterator[OptionalClause]:
        if not (self._with_related and self._senses(item)):
            return
        levels = defaultdict(list)
        for concept, share in self._resources.related(item.concepts):
            levels[round(share * 5 + 0.01) / 5].append(concept)
        if levels:
            ways = (Weighted(OneOf(fields.CONCEPTS, tuple(c)), w) for w, c in levels.items())
            yield OptionalClause(item.text, ComponentKind.RELATED, Sum(*ways), RELATED)

    def _translations(self, item: QueryItem, for_stems: bool = False) -> list[tuple[str, float]]:
        """The norms of a single word's likely translations, with 1 as the best one's weight."""
        if not self._is_open(item):
            return []
        least = LEAST_PROBABILITY_OF_COMPOUND if item.is_compound else LEAST_PROBABILITY
        found = []
        for lang in MAIN_LANGUAGES:
            # "Mukoviszidose" is "cystic fibrosis", so neither word alone may stand for it.
            names = (self._resources.thesaurus.name(concept, lang) for concept in item.concepts)
            if lang != self._lang and (for_stems or all(name.isalpha() for name in names)):
                listed = self._resources.translate(item.spellings[0][0], self._lang, lang)
                found += [
                    (norm, (probability / listed[0][1]) ** 0.5)
                    for norm, probability in listed[:MAX_TRANSLATIONS]
                    if probability >= max(least, LEAST_SHARE * listed[0][1])
                    if not _is_stop_word((norm,))
                ]
        return found

    def _other_senses(self, words: Query, item: QueryItem) -> tuple[Query, ...]:
        """Read as multiple sclerosis, "MS" must not match a paper on mass spectrometry."""
        rivals = tuple(sense for sense in item.senses if sense not in item.concepts)
        return _settled(words, item), *([OneOf(fields.CONCEPTS, rivals)] if rivals else [])

    def _unless_settled(self, words: Query, item: QueryItem) -> Query:
        return Filtered(words, excluded=(_settled(words, item),)) if self._senses(item) else words

    def _affirmed(self, query: Query, item: QueryItem) -> Query:
        """Leaves out documents that only deny the concept, whose words would still match."""
        if not (self._options.ignore_negated and item.concepts):
            return query
        concepts = item.concepts + self._narrower(item)
        affirmed = OneOf(fields.AFFIRMED, concepts)
        denied = Filtered(OneOf(fields.CONCEPTS, concepts), excluded=(affirmed,))
        return Filtered(query, excluded=(denied,))

    def _is_open(self, item: QueryItem) -> bool:
        """Whether it is a single word that other words may stand for."""
        norms = item.spellings[0]
        plain = item.kind in (ItemKind.WORD, ItemKind.CONCEPT) and not self._options.literal
        return plain and len(norms) == 1 and norms[0].isalpha() and not _is_stop_word(norms)

    def _senses(self, item: QueryItem) -> tuple[str, ...]:
        return () if self._options.literal else item.concepts

    def _narrower(self, item: QueryItem) -> tuple[str, ...]:
        return self._resources.narrower(self._senses(item)) if self._options.narrower else ()


def _settled(words: Query, item: QueryItem) -> Query:
    """The documents in which these words have a settled sense, or the item's was rejected."""
    values = (*_word_values(words), *(settled_value(fields.CONCEPTS, c) for c in item.concepts))
    return OneOf(fields.SETTLED, tuple(dict.fromkeys(values)))


def _word_values(query: Query) -> Iterator[str]:
    match query:
        case TermQuery(field=field) if isinstance(field.source, ContentWords):
            yield settled_value(field, query.value)
        case OneOf(field=field) if isinstance(field.source, ContentWords):
            yield from (settled_value(field, value) for value in query.values)
        case Weighted():
            yield from _word_values(query.query)
        # Not `Filtered`: the words of a part that has a concept are checked for that concept.
        case Combination():
            for clause in query.clauses:
                yield from _word_values(clause)


def _is_stop_word(norms: tuple[str, ...]) -> bool:
    return len(norms) == 1 and norms[0] in folded_function_words()


def _literal(item: QueryItem, field: Field) -> Query:
    if item.kind == ItemKind.PREFIX:
        (start,), (norm,) = item.spellings
        return Best(PrefixQuery(field, start), TermQuery(field, norm))
    return Best(
        *(PhraseQuery(field, k) if k[1:] else TermQuery(field, k[0]) for k in item.spellings)
    )
