"""Measuring the filters on concepts whose terms were hidden, after the paper's section 2.4."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from mining.core.alignment.bitext import Floats
from mining.core.candidates.phrase_table import PhraseTable
from mining.core.candidates.spans import Flags
from mining.core.proposals.builder import ProposalBuilder
from mining.core.proposals.proposed_terms import Example, ProposedTerm
from mining.core.scoring.features import extract_features, well_formed
from mining.core.scoring.filters import (
    EVEN_ODDS,
    TrainingSet,
    calibrated_scores,
    likely_synonyms,
    maximum_entropy,
    threshold_for,
)
from mining.core.scoring.known_terms import KnownTerms
from mining.core.scoring.paper_features import LENGTH_RATIO
from mining.core.scoring.selection import TooLittleText
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptTerm
from terminology.core.thesaurus import Thesaurus

HIDDEN_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class ScoredTerm:
    concept: str
    term: str
    score: float
    # Whether it is one of the concept's hidden terms, ignoring inflection.
    correct: bool
    example: Example


@dataclass(frozen=True)
class FilterResult:
    """What one filter made of the hidden traceable concepts."""

    # "none", "paper", "paper-length" or "ours"
    filter: str
    threshold: float
    # Best first, including those below the threshold.
    proposals: tuple[ScoredTerm, ...]
    concepts: int

    @property
    def kept(self) -> list[ScoredTerm]:
        return [proposal for proposal in self.proposals if proposal.score >= self.threshold]

    @property
    def precision(self) -> float:
        return sum(proposal.correct for proposal in self.kept) / max(1, len(self.kept))

    @property
    def recall(self) -> float:
        return len({p.concept for p in self.kept if p.correct}) / max(1, self.concepts)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


@dataclass(frozen=True)
class HeldOutEvaluation:
    lang: str
    seed: int
    pairs: int
    # The hidden traceable concepts, each with its hidden terms.
    hidden: dict[str, tuple[str, ...]]
    results: tuple[FilterResult, ...]


def is_hidden(concept: str, seed: int) -> bool:
    digest = hashlib.sha256(f"{seed} {concept}".encode()).digest()
    return int.from_bytes(digest[:4]) < HIDDEN_SHARE * 2**32


def measure(
    table: PhraseTable,
    thesaurus: Thesaurus,
    gazetteer: Gazetteer,
    terms: Sequence[ConceptTerm],
    seed: int,
    precision: float,
) -> HeldOutEvaluation:
    """The survey and the gazetteer must have been made without the hidden terms."""
    candidates, mentions, lang = table.candidates, table.mentions, table.bitext.foreign.lang
    known = KnownTerms.of(terms, mentions, lang, gazetteer)
    right = known.matches(candidates)
    traceable = known.traceable(mentions, table.extractor.foreign.factors)
    hidden = np.array([is_hidden(id, seed) for id in mentions.ids], bool)
    taught, tested = ((traceable & side)[candidates.concepts] for side in (~hidden, hidden))
    extracted = candidates.total(candidates.phrase_pairs.extracted) > 0
    scored = well_formed(table)
    theirs = TrainingSet(taught & extracted, right & taught, candidates.concepts)
    features = extract_features(table, thesaurus)
    unlisted = likely_synonyms(candidates, features, theirs.right)
    ours = replace(theirs, included=taught & scored & ~unlisted)
    if not (theirs.is_sufficient and ours.is_sufficient and tested.any()):
        raise TooLittleText(len(table.bitext.pairs), lang)
    paper = features.paper
    without_ratio = {name: values for name, values in paper.items() if name != LENGTH_RATIO}
    ids = {mentions.ids[n] for n in np.flatnonzero(traceable & hidden)}
    builder = ProposalBuilder(table)

    @cache
    def worded(candidate: int) -> ProposedTerm:
        return builder.build(candidate, 0)

    def outcome(name: str, among: Flags, scores: Floats, threshold: float) -> FilterResult:
        proposals = (
            ScoredTerm(p.concept, p.term, float(scores[n]), bool(right[n]), p.examples[0])
            for n in np.flatnonzero(among & tested).tolist()
            for p in (worded(n),)
        )
        ranked = tuple(sorted(proposals, key=lambda proposal: -proposal.score))
        return FilterResult(name, threshold, ranked, len(ids))

    scores = calibrated_scores(features, ours, scored)
    # As in mining, the threshold is set on the candidates that are not known to be right.
    new = hidden[candidates.concepts] | ~right
    results = (
        outcome("none", extracted, np.ones(len(candidates)), 0.0),
        outcome("paper", extracted, maximum_entropy(without_ratio, theirs), EVEN_ODDS),
        outcome("paper-length", extracted, maximum_entropy(paper, theirs), EVEN_ODDS),
        outcome("ours", scored, scores, threshold_for(precision, scores[new])),
    )
    texts = defaultdict(list)
    for term in terms:
        texts[term.concept].append(term.text)
    hidden_terms = {id: tuple(texts[id]) for id in sorted(ids)}
    return HeldOutEvaluation(lang, seed, len(table.bitext.pairs), hidden_terms, results)
