"""What shows that a document has a slot: its words, its compound parts, its concepts."""

from dataclasses import dataclass

from retrieval.core.entries import Field
from retrieval.core.query import (
    And,
    Best,
    Filtered,
    OneOf,
    Phrase,
    Prefix,
    Query,
    Sum,
    Term,
    Weighted,
)
from retrieval.core.slots import Kind, Slot
from terminology.core.thesaurus import Thesaurus

# Weights, against 1 for a chosen concept.
OWN_WORDS = 1.0
OWN_WORDS_OF_CONCEPT = 0.5
COMPOUND_PART = 0.7
NEARBY_WORDS = 0.6
UNDECIDED_SENSE = 0.5
NARROWER = 0.7
TITLE = 0.5
MAX_NARROWER = 3000
# Enough for "Zirrhose der Leber" to match the parts of "Leberzirrhose".
SLOP = 3


@dataclass(frozen=True, slots=True)
class Evidence:
    # Matches the documents that have the slot, and scores how strongly.
    match: Query
    # The same for the slot's parts; one of them alone makes only a partial match.
    parts: tuple["Evidence", ...]


def evidence_for(slot: Slot, thesaurus: Thesaurus) -> Evidence:
    if slot.kind in (Kind.PMID, Kind.DOI):
        return Evidence(OneOf(Field(slot.kind), slot.spellings[0]), ())
    parts = tuple(evidence_for(part, thesaurus) for part in slot.parts)
    anywhere: list[Query] = [
        Weighted(_own_words(slot, parts), OWN_WORDS_OF_CONCEPT if slot.concepts else OWN_WORDS)
    ]
    in_title = [_literal(slot, Field.TITLE)]
    if slot.concepts:
        below = (c for sense in slot.concepts for c in thesaurus.descendants(sense, MAX_NARROWER))
        narrower = tuple(dict.fromkeys(below))
        chosen = Best(*(Term(Field.CONCEPTS, sense) for sense in slot.concepts))
        possible = Weighted(OneOf(Field.UNDECIDED, slot.concepts), UNDECIDED_SENSE)
        anywhere.append(Best(chosen, possible, Weighted(OneOf(Field.CONCEPTS, narrower), NARROWER)))
        in_title.append(OneOf(Field.TITLE_CONCEPTS, slot.concepts))
        in_title.append(Weighted(OneOf(Field.TITLE_CONCEPTS, narrower), NARROWER))
    found, title = Sum(*anywhere), Weighted(Best(*in_title), TITLE)
    if slot.title_only:
        return Evidence(And(found, title), ())
    # The title field keeps stop words, so it adds to a match but cannot make one.
    return Evidence(Filtered(Sum(found, title), required=(found,)), parts)


def _own_words(slot: Slot, parts: tuple[Evidence, ...]) -> Query:
    keys = slot.spellings[0]
    if slot.kind == Kind.PHRASE or keys[1:]:
        ways = [_literal(slot, Field.TEXT)]
    else:
        ways = [_literal(slot, Field.WORDS), Weighted(_literal(slot, Field.PARTS), COMPOUND_PART)]
    words = tuple(key for part in slot.parts for key in part.spellings[0])
    # A letter or number means something only in its place: "Hepatitis A" is not "a hepatitis".
    if parts[1:] and all(len(key) > 1 and not key.isdigit() for key in keys):
        ways.append(Weighted(Phrase(Field.TEXT, words, SLOP), NEARBY_WORDS))
    # No term says what this compound means, so its parts together stand for it.
    if slot.is_compound and not slot.concepts:
        ways.append(Weighted(And(*(part.match for part in parts)), NEARBY_WORDS / len(parts)))
    return Best(*ways)


def _literal(slot: Slot, field: Field) -> Query:
    if slot.kind == Kind.PREFIX:
        (start,), (key,) = slot.spellings
        return Best(Prefix(field, start), Term(field, key))
    return Best(*(Phrase(field, k) if k[1:] else Term(field, k[0]) for k in slot.spellings))
