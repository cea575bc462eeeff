"""Ranking models. Each turns a reading into a plan, which is run through the index."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from linguistics.stopwords import stop_keys
from linguistics.tokens import tokenize
from retrieval.core.entries import PRESENT, Field
from retrieval.core.evidence import Evidence, EvidenceFinder, Source
from retrieval.core.feedback import ReadAnalyses, profile
from retrieval.core.knowledge import Knowledge
from retrieval.core.options import Options
from retrieval.core.query import (
    And,
    Combination,
    Everything,
    Filtered,
    OneOf,
    Query,
    Sum,
    Term,
    Weighted,
)
from retrieval.core.reading import Condition, Reading
from retrieval.core.scope import Scope
from retrieval.core.slots import Kind, Slot
from retrieval.core.syntax import Group, Operator

LATENT_MODELS = ("lsa-tokens", "lsa-concepts", "lsa-senses")
MODELS = ("default", "bm25", *LATENT_MODELS)

# Against 1 for a slot with a concept.
PLAIN_WORD = 0.6
# The share of its documents that have an ordinary word in the title.
USUAL_TITLE_SHARE = 0.15
TITLE_SHARES = (0.03, 0.3)
FEEDBACK_DOCUMENTS = 10
# Shares of the best hit's score.
FEEDBACK = 2
ABSTRACT = 0.2
# OpenSearch's limit, and how much of it is kept for feedback and filters.
MAX_CLAUSES = 1024
RESERVED_CLAUSES = 64
MAX_SCORED_SLOTS = 60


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
    bare = {slot: replace(found, clues=()) for slot, found in evidence.items()}
    # The longer the query, the less is spent on each slot.
    for attempt in (evidence, bare):
        full = _conjunction(reading, attempt, finder.evidence)
        queries = [q for e in attempt.values() for q in (e.match, *(c.query for c in e.clues))]
        if _clauses(And(full, *queries, *_exact(attempt))) <= MAX_CLAUSES - RESERVED_CLAUSES:
            evidence = attempt
            signals = [s for slot in evidence for s in _signals(slot, evidence[slot], scope)]
            break
    else:
        evidence = {slot: finder.brief(slot) for slot in evidence}
        full = _conjunction(reading, evidence, finder.brief)
        signals = _rarest(evidence, scope)

    scores = [signal.query for signal in signals]
    if reading.strict:
        hits, full = Filtered(Sum(Everything(), *scores), (full,)), Everything()
    else:
        hits = Filtered(Sum(*scores), _exact(evidence))
    # The best hits for one term share some aspect or language by chance, which must not spread.
    terms = sum(1 if slot.concepts else len(slot.parts) or 1 for slot in evidence)
    bonuses = _bonuses(hits, scope, terms > 1 and not options.literal, read)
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


def _conjunction(
    reading: Reading, evidence: Mapping[Slot, Evidence], find: Callable[[Slot], Evidence]
) -> Query:
    def met(condition: Condition) -> Query:
        if not isinstance(condition, Group):
            return (evidence.get(condition) or find(condition)).match
        members = tuple(map(met, condition.members))
        if condition.operator == Operator.NOT:
            return Filtered(Everything(), excluded=members)
        return And(*members) if condition.operator == Operator.AND else Sum(*members)

    return And(*map(met, reading.conditions))


def _exact(evidence: Mapping[Slot, Evidence]) -> tuple[Query, ...]:
    """What even a partial match must have."""
    return tuple(e.match for s, e in evidence.items() if s.kind == Kind.PHRASE or s.title_only)


def _clauses(query: Query) -> int:
    match query:
        case Combination():
            return sum(map(_clauses, query.clauses))
        case Filtered():
            return sum(map(_clauses, (query.query, *query.required, *query.excluded)))
        case Weighted():
            return _clauses(query.query)
    return 1


def _source(slot: Slot) -> tuple[Source, float]:
    return (Source.CONCEPT, 1) if slot.concepts else (Source.WORD, PLAIN_WORD)


def _rarest(evidence: Mapping[Slot, Evidence], scope: Scope) -> list[Signal]:
    """Of the slots that any document has."""
    counts = {slot: scope.count(found.match) for slot, found in evidence.items()}
    signals = []
    for slot in sorted(filter(counts.get, counts), key=counts.__getitem__)[:MAX_SCORED_SLOTS]:
        (source, weight), match = _source(slot), evidence[slot].match
        signals.append(Signal(slot.text, source, Weighted(match, weight * scope.rarity(match))))
    return signals


def _signals(slot: Slot, evidence: Evidence, scope: Scope) -> list[Signal]:
    source, weight = _source(slot)
    if slot.kind == Kind.WORD and not slot.parts:
        weight *= _topicality(evidence, scope)
    rarity = scope.rarity(evidence.match)
    signals = [Signal(slot.text, source, Weighted(evidence.match, weight * rarity))]
    for clue in evidence.clues:
        # A clue never says more than the slot itself would.
        its_rarity = rarity if clue.source == Source.RELATED else scope.rarity(clue.query)
        scored = Weighted(clue.query, weight * clue.weight * min(rarity, its_rarity))
        signals.append(Signal(clue.label, clue.source, scored))
    return signals


def _topicality(evidence: Evidence, scope: Scope) -> float:
    """Authors put subjects in titles: "sweat" is one and "reported" is not, however rare."""
    titles, documents = scope.count(evidence.in_title), scope.count(evidence.match)
    share = (titles + 2 * USUAL_TITLE_SHARE) / (documents + 2)
    least, most = TITLE_SHARES
    return math.sqrt(min(max(share, least), most) / USUAL_TITLE_SHARE)


def _bonuses(hits: Query, scope: Scope, with_feedback: bool, read: ReadAnalyses) -> list[Signal]:
    top = scope.top(hits, FEEDBACK_DOCUMENTS)
    if not top or not (best := top[0].score):
        return []
    abstract = Weighted(OneOf(Field.ABSTRACT, (PRESENT,)), ABSTRACT * best)
    bonuses = [Signal("", Source.ABSTRACT, abstract)]
    if with_feedback:
        analyses = read([hit.key for hit in top])
        documents = [(analyses.get(h.key, ()), (h.score / best) ** 2) for h in top]
        alike = Weighted(profile(documents, scope, least_documents=2), FEEDBACK * best)
        bonuses.append(Signal("", Source.FEEDBACK, alike))
    return bonuses
