"""Ranking models. Each turns a reading into a plan, which is run through the index."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from linguistics.stopwords import stop_keys
from linguistics.tokens import tokenize
from retrieval.core.entries import PRESENT, Field
from retrieval.core.evidence import Evidence, EvidenceFinder, Source
from retrieval.core.feedback import ReadAnalyses, profile
from retrieval.core.knowledge import Knowledge
from retrieval.core.options import Options
from retrieval.core.query import And, Everything, Filtered, OneOf, Query, Sum, Term, Weighted
from retrieval.core.reading import Condition, Reading
from retrieval.core.scope import Scope
from retrieval.core.slots import Kind, Slot
from retrieval.core.syntax import Group, Operator

MODELS = ("default", "bm25")

# Against 1 for a slot with a concept.
PLAIN_WORD = 0.7
FEEDBACK_DOCUMENTS = 10
# Shares of the best hit's score.
FEEDBACK = 1.0
ABSTRACT = 0.2
SHARPNESS = 2


@dataclass(frozen=True, slots=True)
class Signal:
    """One summand of the score."""

    label: str
    source: Source
    query: Query


@dataclass(frozen=True, slots=True)
class Plan:
    # Matches and scores every hit.
    hits: Query
    # The hits that meet this are the full matches.
    full: Query
    evidence: Mapping[Slot, Evidence]
    signals: Sequence[Signal] = ()


def default_model(
    reading: Reading, scope: Scope, options: Options, knowledge: Knowledge, read: ReadAnalyses
) -> Plan:
    """BM25 over slots. A slot is as rare as all its evidence together, in whichever language."""
    finder = EvidenceFinder(knowledge, reading.lang, options)
    evidence = {slot: finder.evidence(slot) for slot in reading.sought}

    def met(condition: Condition) -> Query:
        if not isinstance(condition, Group):
            return (evidence.get(condition) or finder.evidence(condition)).match
        members = tuple(map(met, condition.members))
        if condition.operator == Operator.NOT:
            return Filtered(Everything(), excluded=members)
        return And(*members) if condition.operator == Operator.AND else Sum(*members)

    signals = [s for slot, found in evidence.items() for s in _signals(slot, found, scope)]
    scores = [signal.query for signal in signals]
    full: Query = And(*map(met, reading.conditions))
    if reading.strict:
        hits, full = Filtered(Sum(Everything(), *scores), (full,)), Everything()
    else:
        exact = (slot for slot in evidence if slot.kind == Kind.PHRASE or slot.title_only)
        hits = Filtered(Sum(*scores), tuple(evidence[slot].match for slot in exact))
    bonuses = _bonuses(hits, scope, options, read)
    # They reorder the hits, and add none.
    reordered = And(hits, Sum(Everything(), *(bonus.query for bonus in bonuses)))
    return Plan(reordered, full, evidence, signals + bonuses)


def bm25_model(reading: Reading, scope: Scope) -> Plan:
    """The baseline: the query's lemmas as a bag of words, with no syntax and no concept."""
    tokens = tokenize(reading.text, reading.lang)
    signals = [
        Signal(form, Source.WORD, Weighted(term, scope.rarity(term)))
        for form, key in zip(tokens.forms, tokens.keys, strict=True)
        if key not in stop_keys(reading.lang)
        for term in [Term(Field.WORDS, key)]
    ]
    return Plan(Sum(*(signal.query for signal in signals)), Everything(), {}, signals)


def _signals(slot: Slot, evidence: Evidence, scope: Scope) -> list[Signal]:
    source, weight = (Source.CONCEPT, 1) if slot.concepts else (Source.WORD, PLAIN_WORD)
    rarity = scope.rarity(evidence.match)
    signals = [Signal(slot.text, source, Weighted(evidence.match, weight * rarity))]
    for clue in evidence.clues:
        # A clue never says more than the slot itself would.
        its_rarity = rarity if clue.source == Source.RELATED else scope.rarity(clue.query)
        scored = Weighted(clue.query, weight * clue.weight * min(rarity, its_rarity))
        signals.append(Signal(clue.label, clue.source, scored))
    return signals


def _bonuses(hits: Query, scope: Scope, options: Options, read: ReadAnalyses) -> list[Signal]:
    top = scope.top(hits, FEEDBACK_DOCUMENTS)
    if not top or not (best := top[0].score):
        return []
    abstract = Weighted(OneOf(Field.ABSTRACT, (PRESENT,)), ABSTRACT * best)
    bonuses = [Signal("", Source.ABSTRACT, abstract)]
    if not options.literal and FEEDBACK:
        analyses = read([hit.key for hit in top])
        documents = [(analyses.get(h.key, ()), (h.score / best) ** SHARPNESS) for h in top]
        alike = Weighted(profile(documents, scope, least_documents=2), FEEDBACK * best)
        bonuses.append(Signal("", Source.FEEDBACK, alike))
    return bonuses
