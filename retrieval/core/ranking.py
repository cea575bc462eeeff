"""Ranking models. Each turns a reading into a plan, which is run through the index."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from linguistics.stopwords import stop_keys
from linguistics.tokens import tokenize
from retrieval.core.entries import Field
from retrieval.core.evidence import Evidence, evidence_for
from retrieval.core.query import And, Everything, Filtered, Query, Sum, Term, Weighted
from retrieval.core.reading import Condition, Reading
from retrieval.core.scope import Scope
from retrieval.core.slots import Kind, Slot
from retrieval.core.syntax import Group, Operator
from terminology.core.thesaurus import Thesaurus

# What a slot's parts weigh: little beside a concept, more where they are all that is understood.
PARTS_OF_CONCEPT = 0.3
PARTS_OF_WORD = 0.8


@dataclass(frozen=True, slots=True)
class Plan:
    # Matches and scores every hit.
    hits: Query
    # The hits that meet this are the full matches.
    full: Query
    evidence: Mapping[Slot, Evidence]


Model = Callable[[Reading, Scope, Thesaurus], Plan]


def default_model(reading: Reading, scope: Scope, thesaurus: Thesaurus) -> Plan:
    """BM25 over slots. A slot is as rare as all its evidence together, in whichever language."""
    evidence = {slot: evidence_for(slot, thesaurus) for slot in reading.sought}

    def met(condition: Condition) -> Query:
        if not isinstance(condition, Group):
            return (evidence.get(condition) or evidence_for(condition, thesaurus)).match
        members = tuple(map(met, condition.members))
        if condition.operator == Operator.NOT:
            return Filtered(Everything(), excluded=members)
        return And(*members) if condition.operator == Operator.AND else Sum(*members)

    def score(found: Evidence, weight: float, of_parts: float) -> list[Query]:
        whole = Weighted(found.match, weight * scope.rarity(found.match))
        share = weight * of_parts / max(2, len(found.parts)) * 2
        return [whole, *(query for part in found.parts for query in score(part, share, of_parts))]

    scores = [
        query
        for slot, found in evidence.items()
        for query in score(found, 1, PARTS_OF_CONCEPT if slot.concepts else PARTS_OF_WORD)
    ]
    full = And(*map(met, reading.conditions))
    if reading.strict:
        return Plan(Filtered(Sum(Everything(), *scores), (full,)), Everything(), evidence)
    required = tuple(
        found.match
        for slot, found in evidence.items()
        if slot.kind == Kind.PHRASE or slot.title_only
    )
    return Plan(Filtered(Sum(*scores), required), full, evidence)


def bm25_model(reading: Reading, scope: Scope, thesaurus: Thesaurus) -> Plan:
    """The baseline: the query's lemmas as a bag of words, with no syntax and no concept."""
    keys = tokenize(reading.text, reading.lang).keys
    terms = [Term(Field.WORDS, key) for key in keys if key not in stop_keys(reading.lang)]
    return Plan(Sum(*(Weighted(term, scope.rarity(term)) for term in terms)), Everything(), {})


MODELS: dict[str, Model] = {"default": default_model, "bm25": bm25_model}
