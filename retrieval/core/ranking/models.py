"""Ranking models. Each turns a reading into a plan, which is run through the index."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from linguistics.stopwords import stop_norms
from linguistics.tokens import tokenize
from retrieval.core.index.entries import Field
from retrieval.core.index.scope import Scope
from retrieval.core.index.tree import (
    And,
    Combination,
    Everything,
    Filtered,
    Query,
    Sum,
    Term,
    Weighted,
)
from retrieval.core.query.items import Kind, Slot
from retrieval.core.query.options import Options
from retrieval.core.query.parsing import Condition, Reading
from retrieval.core.query.syntax import Group, Operator
from retrieval.core.ranking import boosts
from retrieval.core.ranking.expansion import Evidence, EvidenceFinder
from retrieval.core.ranking.feedback import ReadAnalyses
from retrieval.core.ranking.resources import Knowledge
from retrieval.core.ranking.score_components import Signal, Source

LATENT_MODELS = ("lsa-tokens", "lsa-concepts", "lsa-senses")
MODELS = ("default", "bm25", *LATENT_MODELS)

# Against 1 for a slot with a concept.
PLAIN_WORD = 0.6
# The share of its documents that have an ordinary word in the title, and the range that counts.
USUAL_TITLE_SHARE = 0.15
TITLE_SHARES = (0.03, 0.3)
# A query with more slots is a question: it has enough hits without related concepts.
MOST_KEYWORDS = 3
# In a question, a clue is left out if it can add less than this share of the weightiest slot.
NEGLIGIBLE = 0.2
# OpenSearch's limit, and how much of it is kept for bonuses and filters.
MAX_CLAUSES = 1024
RESERVED_CLAUSES = 64
MAX_SCORED_SLOTS = 60


@dataclass(frozen=True, slots=True)
class Plan:
    # Matches and scores every hit.
    hits: Query
    # The hits that meet this are the full matches. Unless it is `Everything`, only hits meet it.
    full: Query
    evidence: Mapping[Slot, Evidence]
    # A hit's score is the sum of these.
    signals: Sequence[Signal] = ()

    @property
    def full_hits(self) -> Query:
        """The full matches, for counting: the clauses of `hits` are many."""
        return self.hits if isinstance(self.full, Everything) else self.full


def default_model(
    reading: Reading, scope: Scope, options: Options, knowledge: Knowledge, read: ReadAnalyses
) -> Plan:
    """BM25 over slots. A slot is as rare as all its evidence together, in whichever language."""
    keywords = len(reading.sought) <= MOST_KEYWORDS
    finder = EvidenceFinder(knowledge, reading.lang, options, with_related=keywords)
    evidence, full, signals = _within_limits(reading, finder, scope)
    scores = [signal.query for signal in signals]
    hits: Query
    if reading.strict:
        hits, full = Filtered(Sum(Everything(), *scores), (full,)), Everything()
    else:
        hits = Filtered(Sum(*scores), _exact(evidence))
    top = scope.top(hits, boosts.FEEDBACK_DOCUMENTS)
    if not (top and top[0].score):
        return Plan(hits, full, evidence, signals)

    added = [boosts.for_abstracts(top)]
    # The best hits for one term share some aspect or language by chance, which must not spread.
    terms = sum(1 if slot.concepts else len(slot.parts) or 1 for slot in evidence)
    if terms > 1 and not options.literal:
        added.append(boosts.for_likeness(top, scope, read))
    if keywords:
        added += boosts.for_languages(Filtered(boosts.reordered(hits, added), (full,)), scope)
    return Plan(boosts.reordered(hits, added), full, evidence, signals + added)


def bm25_model(reading: Reading, scope: Scope) -> Plan:
    """The baseline: the query's lemmas as a bag of words, with no syntax and no concept."""
    tokens = tokenize(reading.text, reading.lang)
    signals = []
    for form, key in zip(tokens.forms, tokens.norms, strict=True):
        if key not in stop_norms(reading.lang):
            term = Term(Field.WORDS, key)
            signals.append(Signal(form, Source.WORD, Weighted(term, scope.rarity(term))))
    return Plan(Sum(*(signal.query for signal in signals)), Everything(), {}, signals)


def _within_limits(
    reading: Reading, finder: EvidenceFinder, scope: Scope
) -> tuple[dict[Slot, Evidence], Query, list[Signal]]:
    """The longer the query, the fewer clauses are spent on each slot."""
    rich = {slot: finder.evidence(slot) for slot in reading.sought}
    full = _conjunction(reading, rich, finder.evidence)
    for evidence in (rich, {slot: replace(found, clues=()) for slot, found in rich.items()}):
        scored = [q for e in evidence.values() for q in (e.match, *(c.query for c in e.clues))]
        if _clauses(And(full, *scored, *_exact(evidence))) <= MAX_CLAUSES - RESERVED_CLAUSES:
            return evidence, full, _signals(evidence, scope)
    brief = {slot: finder.brief(slot) for slot in rich}
    counts = {slot: scope.count(found.anywhere) for slot, found in brief.items()}
    rarest = sorted(filter(counts.get, counts), key=counts.__getitem__)[:MAX_SCORED_SLOTS]
    signals = _signals({slot: brief[slot] for slot in rarest}, scope)
    return brief, _conjunction(reading, brief, finder.brief), signals


def _conjunction(
    reading: Reading, evidence: Mapping[Slot, Evidence], find: Callable[[Slot], Evidence]
) -> Query:
    def met(condition: Condition) -> Query:
        if not isinstance(condition, Group):
            return (evidence.get(condition) or find(condition)).anywhere
        members = tuple(map(met, condition.members))
        if condition.operator == Operator.NOT:
            return Filtered(Everything(), excluded=members)
        return And(*members) if condition.operator == Operator.AND else Sum(*members)

    return And(*map(met, reading.conditions))


def _exact(evidence: Mapping[Slot, Evidence]) -> tuple[Query, ...]:
    """What even a partial match must have."""
    return tuple(e.anywhere for s, e in evidence.items() if s.kind == Kind.PHRASE or s.title_only)


def _clauses(query: Query) -> int:
    match query:
        case Combination():
            return sum(map(_clauses, query.clauses))
        case Filtered():
            return sum(map(_clauses, (query.query, *query.required, *query.excluded)))
        case Weighted():
            return _clauses(query.query)
    return 1


def _signals(evidence: Mapping[Slot, Evidence], scope: Scope) -> list[Signal]:
    rarities = {slot: scope.rarity(found.anywhere) for slot, found in evidence.items()}
    weights = {slot: _importance(slot, found, scope) for slot, found in evidence.items()}
    least = 0.0
    if len(evidence) > MOST_KEYWORDS:
        least = NEGLIGIBLE * max(weights[slot] * rarities[slot] for slot in evidence)
    signals = []
    for slot, found in evidence.items():
        weight, rarity = weights[slot], rarities[slot]
        source = Source.CONCEPT if slot.concepts else Source.WORD
        signals.append(Signal(slot.text, source, Weighted(found.match, weight * rarity)))
        for clue in found.clues:
            if weight * clue.weight * rarity >= least:
                # A clue never says more than the slot itself would.
                own = rarity if clue.source == Source.RELATED else scope.rarity(clue.query)
                scored = Weighted(clue.query, weight * clue.weight * min(rarity, own))
                signals.append(Signal(clue.label, clue.source, scored))
    return signals


def _importance(slot: Slot, evidence: Evidence, scope: Scope) -> float:
    if slot.concepts:
        return 1
    if slot.kind != Kind.WORD or slot.parts:
        return PLAIN_WORD
    # Authors put subjects in titles: "sweat" is one and "reported" is not, however rare.
    titles, documents = scope.count(evidence.in_title), scope.count(evidence.anywhere)
    share = (titles + 2 * USUAL_TITLE_SHARE) / (documents + 2)
    least, most = TITLE_SHARES
    return PLAIN_WORD * math.sqrt(min(max(share, least), most) / USUAL_TITLE_SHARE)
