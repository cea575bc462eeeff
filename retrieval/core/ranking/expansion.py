"""What shows that a document has a slot, and what only hints at it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from linguistics.stopwords import folded_function_words
from retrieval.core.index.cognates import cognate_key, stem_key
from retrieval.core.index.entries import DERIVED_FIELDS, Field, settled_value
from retrieval.core.index.tree import (
    And,
    Best,
    Combination,
    Filtered,
    OneOf,
    Phrase,
    Prefix,
    Query,
    Sum,
    Term,
    Weighted,
)
from retrieval.core.query.items import MAIN_LANGUAGES, Kind, Slot
from retrieval.core.query.options import Options
from retrieval.core.ranking.resources import Knowledge
from retrieval.core.ranking.score_components import Source

# Weights, against 1 for a chosen concept or for a word that names none.
WORDS_OF_CONCEPT = 0.7
COMPOUND_PART = 0.8
COGNATE = 0.8
NEARBY_WORDS = 0.6
UNDECIDED_SENSE = 0.5
NARROWER = 0.9
TITLE = 0.4
# Weights of clues.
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
WORD_FIELDS = (Field.WORDS, *DERIVED_FIELDS)


@dataclass(frozen=True, slots=True)
class Clue:
    """Raises a score, but alone makes only a partial match."""

    label: str
    source: Source
    query: Query
    weight: float


@dataclass(frozen=True, slots=True)
class Evidence:
    # Matches the documents that have the slot, and scores how strongly.
    match: Query
    # Matches the same documents in less time, for counting.
    anywhere: Query
    in_title: Query
    clues: tuple[Clue, ...] = ()


class EvidenceFinder:
    def __init__(
        self, knowledge: Knowledge, lang: str, options: Options, with_related: bool
    ) -> None:
        # Whoever switches narrower concepts off wants nothing but the concept itself.
        self._with_related = with_related and options.narrower
        self._knowledge = knowledge
        self._lang = lang
        self._options = options

    def evidence(self, slot: Slot) -> Evidence:
        if slot.kind in (Kind.PMID, Kind.DOI):
            paper = OneOf(Field(slot.kind), slot.spellings[0])
            return Evidence(paper, paper, Best())
        found = self._found(slot)
        if slot.title_only:
            both = And(found.match, found.in_title)
            return Evidence(both, both, found.in_title)
        hints = (
            replace(c, query=self._unless_settled(c.query, slot)) for c in self._clues(slot, 1)
        )
        clues = (*hints, *self._related(slot))
        affirmed = (replace(clue, query=self._affirmed(clue.query, slot)) for clue in clues)
        return replace(found, clues=tuple(affirmed))

    def brief(self, slot: Slot) -> Evidence:
        """The main evidence in one or two clauses, for a query with very many slots."""
        if slot.title_only or slot.kind in (Kind.PMID, Kind.DOI, Kind.PREFIX):
            return self.evidence(slot)
        keys = slot.spellings[0]
        match: Query = Phrase(Field.TEXT, keys)
        if slot.kind != Kind.PHRASE and not keys[1:]:
            match = OneOf(Field.WORDS, (*keys, *(key for key, _ in self._translations(slot))))
        if senses := self._senses(slot):
            concepts = OneOf(Field.CONCEPTS, senses + self._narrower(slot))
            match = Best(self._unless_settled(match, slot), concepts)
        match = self._affirmed(match, slot)
        return Evidence(match, match, Best())

    def _found(self, slot: Slot) -> Evidence:
        found = words = self._words(slot)
        if senses := self._senses(slot):
            chosen = Field.AFFIRMED if self._options.ignore_negated else Field.CONCEPTS
            found = Best(
                *(Term(chosen, sense) for sense in senses),
                Weighted(OneOf(Field.UNDECIDED, senses), UNDECIDED_SENSE),
                Weighted(OneOf(chosen, self._narrower(slot)), NARROWER),
                Weighted(
                    Filtered(words, excluded=self._other_senses(words, slot)), WORDS_OF_CONCEPT
                ),
            )
        in_title = self._in_title(slot, words)
        match: Query = Sum(found, Weighted(in_title, TITLE))
        # The title field keeps stop words, so there it adds to a match but cannot make one.
        if slot.kind == Kind.PREFIX or any(_is_stop_word(keys) for keys in slot.spellings):
            match = Filtered(match, required=(found,))
        return Evidence(self._affirmed(match, slot), self._affirmed(found, slot), in_title)

    def _in_title(self, slot: Slot, anywhere: Query) -> Query:
        ways = [_literal(slot, Field.TITLE)]
        for key, weight in self._translations(slot):
            ways.append(Weighted(Term(Field.TITLE, key), weight))
        if senses := self._senses(slot):
            # Left out wherever the words are, or a title could make a match by itself.
            words = Filtered(Best(*ways), excluded=self._other_senses(anywhere, slot))
            ways = [Weighted(words, WORDS_OF_CONCEPT), OneOf(Field.TITLE_CONCEPTS, senses)]
            ways.append(Weighted(OneOf(Field.TITLE_CONCEPTS, self._narrower(slot)), NARROWER))
        return Best(*ways)

    def _words(self, slot: Slot) -> Query:
        keys = slot.spellings[0]
        if slot.kind == Kind.PHRASE or keys[1:]:
            ways = [_literal(slot, Field.TEXT)]
        else:
            ways = [_literal(slot, Field.WORDS)]
            ways.append(Weighted(_literal(slot, Field.PARTS), COMPOUND_PART))
        if self._options.literal:
            return Best(*ways)
        if self._is_open(slot) and len(keys[0]) >= SHORTEST_COGNATE:
            fields = (Field.COGNATES, Field.WORDS, Field.PARTS)
            cognates = Best(*(Term(field, cognate_key[keys[0]]) for field in fields))
            ways.append(Weighted(cognates, COGNATE))
        for key, weight in self._translations(slot):
            ways.append(Weighted(Term(Field.WORDS, key), weight))
            ways.append(Weighted(Term(Field.PARTS, key), weight * COMPOUND_PART))
        words = tuple(key for part in slot.parts for key in part.spellings[0])
        # A letter or number means something only in its place: "Hepatitis A" is not "a hepatitis".
        if slot.parts[1:] and all(len(key) > 1 and not key.isdigit() for key in keys):
            ways.append(Weighted(Phrase(Field.TEXT, words, SLOP), NEARBY_WORDS))
        # No term says what this compound means, so its parts together stand for it.
        if slot.is_compound and not slot.concepts:
            together = And(*(self._found(part).anywhere for part in slot.parts))
            ways.append(Weighted(together, NEARBY_WORDS / len(slot.parts)))
        return Best(*ways)

    def _clues(self, slot: Slot, weight: float) -> Iterator[Clue]:
        if self._options.literal:
            return
        if self._is_open(slot) and not slot.parts:
            keys = [slot.spellings[0][0], *(key for key, _ in self._translations(slot, True)[:1])]
            stems = dict.fromkeys(stem_key[key] for key in keys if len(key) >= SHORTEST_COGNATE)
            if stems:
                query = Best(*(Term(Field.STEMS, stem) for stem in stems))
                yield Clue(slot.text, Source.STEM, query, weight * STEM)
        of_parts = PARTS_OF_CONCEPT if slot.concepts else PARTS_OF_WORD
        share = weight * of_parts * 2 / max(2, len(slot.parts))
        for part in slot.parts:
            yield Clue(part.text, Source.PART, self._found(part).match, share)
            yield from self._clues(part, share)

    def _related(self, slot: Slot) -> Iterator[Clue]:
        if not (self._with_related and self._senses(slot)):
            return
        levels = defaultdict(list)
        for concept, share in self._knowledge.related(slot.concepts):
            levels[round(share * 5 + 0.01) / 5].append(concept)
        if levels:
            ways = (Weighted(OneOf(Field.CONCEPTS, tuple(c)), w) for w, c in levels.items())
            yield Clue(slot.text, Source.RELATED, Sum(*ways), RELATED)

    def _translations(self, slot: Slot, as_clue: bool = False) -> list[tuple[str, float]]:
        """Keys with weights."""
        if not self._is_open(slot):
            return []
        least = LEAST_PROBABILITY_OF_COMPOUND if slot.is_compound else LEAST_PROBABILITY
        found = []
        for lang in MAIN_LANGUAGES:
            # "Mukoviszidose" is "cystic fibrosis", so neither word alone may stand for it.
            names = (self._knowledge.thesaurus.name(concept, lang) for concept in slot.concepts)
            if lang != self._lang and (as_clue or all(name.isalpha() for name in names)):
                listed = self._knowledge.translate(slot.spellings[0][0], self._lang, lang)
                found += [
                    (key, (probability / listed[0][1]) ** 0.5)
                    for key, probability in listed[:MAX_TRANSLATIONS]
                    if probability >= max(least, LEAST_SHARE * listed[0][1])
                    if not _is_stop_word((key,))
                ]
        return found

    def _other_senses(self, words: Query, slot: Slot) -> tuple[Query, ...]:
        """Read as multiple sclerosis, "MS" is no evidence in a paper on mass spectrometry."""
        rivals = tuple(sense for sense in slot.senses if sense not in slot.concepts)
        return _settled(words, slot), *([OneOf(Field.CONCEPTS, rivals)] if rivals else [])

    def _unless_settled(self, words: Query, slot: Slot) -> Query:
        return Filtered(words, excluded=(_settled(words, slot),)) if self._senses(slot) else words

    def _affirmed(self, query: Query, slot: Slot) -> Query:
        """Leaves out documents that only deny the concept, whose words would still match."""
        if not (self._options.ignore_negated and slot.concepts):
            return query
        concepts = slot.concepts + self._narrower(slot)
        affirmed = OneOf(Field.AFFIRMED, concepts)
        denied = Filtered(OneOf(Field.CONCEPTS, concepts), excluded=(affirmed,))
        return Filtered(query, excluded=(denied,))

    def _is_open(self, slot: Slot) -> bool:
        """Whether it is a single word that other words may stand for."""
        keys = slot.spellings[0]
        plain = slot.kind in (Kind.WORD, Kind.CONCEPT) and not self._options.literal
        return plain and len(keys) == 1 and keys[0].isalpha() and not _is_stop_word(keys)

    def _senses(self, slot: Slot) -> tuple[str, ...]:
        return () if self._options.literal else slot.concepts

    def _narrower(self, slot: Slot) -> tuple[str, ...]:
        return self._knowledge.narrower(self._senses(slot)) if self._options.narrower else ()


def _settled(words: Query, slot: Slot) -> Query:
    """The documents in which these words have a settled sense, or the slot's was rejected."""
    values = (*_word_values(words), *(settled_value(Field.CONCEPTS, c) for c in slot.concepts))
    return OneOf(Field.SETTLED, tuple(dict.fromkeys(values)))


def _word_values(query: Query) -> Iterator[str]:
    match query:
        case Term(field=field) if field in WORD_FIELDS:
            yield settled_value(field, query.value)
        case OneOf(field=field) if field in WORD_FIELDS:
            yield from (settled_value(field, value) for value in query.values)
        case Weighted():
            yield from _word_values(query.query)
        # Not `Filtered`: the words of a part that has a concept are checked for that concept.
        case Combination():
            for clause in query.clauses:
                yield from _word_values(clause)


def _is_stop_word(keys: tuple[str, ...]) -> bool:
    return len(keys) == 1 and keys[0] in folded_function_words()


def _literal(slot: Slot, field: Field) -> Query:
    if slot.kind == Kind.PREFIX:
        (start,), (key,) = slot.spellings
        return Best(Prefix(field, start), Term(field, key))
    return Best(*(Phrase(field, k) if k[1:] else Term(field, k[0]) for k in slot.spellings))
