"""Measuring the filters on concepts whose terms were hidden, after the paper's section 2.4."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from mining.core.alignment.bitext import Floats
from mining.core.candidates.spans import Flags
from mining.core.candidates.survey import Survey
from mining.core.proposals.proposed_terms import Example, ProposedTerm
from mining.core.proposals.proposer import Proposer
from mining.core.scoring import features
from mining.core.scoring.filters import (
    EVEN_ODDS,
    Lessons,
    calibrated,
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
class Outcome:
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
class Evaluation:
    lang: str
    seed: int
    pairs: int
    # The hidden traceable concepts, each with its hidden terms.
    hidden: dict[str, tuple[str, ...]]
    outcomes: tuple[Outcome, ...]


def is_hidden(concept: str, seed: int) -> bool:
    digest = hashlib.sha256(f"{seed} {concept}".encode()).digest()
    return int.from_bytes(digest[:4]) < HIDDEN_SHARE * 2**32


def measure(
    survey: Survey,
    thesaurus: Thesaurus,
    gazetteer: Gazetteer,
    terms: Sequence[ConceptTerm],
    seed: int,
    precision: float,
) -> Evaluation:
    """The survey and the gazetteer must have been made without the hidden terms."""
    candidates, sources, lang = survey.candidates, survey.sources, survey.bitext.foreign.lang
    known = KnownTerms.of(terms, sources, lang, gazetteer)
    right = known.cover(candidates)
    traceable = known.traceable(sources, survey.extractor.foreign.layout)
    hidden = np.array([is_hidden(id, seed) for id in sources.ids], bool)
    taught, tested = ((traceable & side)[candidates.concepts] for side in (~hidden, hidden))
    extracted = candidates.total(candidates.sightings.extracted) > 0
    judged = features.well_formed(survey)
    theirs = Lessons(taught & extracted, right & taught, candidates.concepts)
    gathered = features.gather(survey, thesaurus)
    unlisted = likely_synonyms(candidates, gathered, theirs.right)
    ours = replace(theirs, taught=taught & judged & ~unlisted)
    if not (theirs.suffice and ours.suffice and tested.any()):
        raise TooLittleText(len(survey.bitext.pairs), lang)
    paper = gathered.paper
    without_ratio = {name: values for name, values in paper.items() if name != LENGTH_RATIO}
    ids = {sources.ids[n] for n in np.flatnonzero(traceable & hidden)}
    proposer = Proposer(survey)

    @cache
    def worded(candidate: int) -> ProposedTerm:
        return proposer.propose(candidate, 0)

    def outcome(name: str, among: Flags, scores: Floats, threshold: float) -> Outcome:
        proposals = (
            ScoredTerm(p.concept, p.term, float(scores[n]), bool(right[n]), p.examples[0])
            for n in np.flatnonzero(among & tested).tolist()
            for p in (worded(n),)
        )
        ranked = tuple(sorted(proposals, key=lambda proposal: -proposal.score))
        return Outcome(name, threshold, ranked, len(ids))

    scores = calibrated(gathered, ours, judged)
    # As in mining, the threshold is set on the candidates that are not known to be right.
    new = hidden[candidates.concepts] | ~right
    outcomes = (
        outcome("none", extracted, np.ones(len(candidates)), 0.0),
        outcome("paper", extracted, maximum_entropy(without_ratio, theirs), EVEN_ODDS),
        outcome("paper-length", extracted, maximum_entropy(paper, theirs), EVEN_ODDS),
        outcome("ours", judged, scores, threshold_for(precision, scores[new])),
    )
    texts = defaultdict(list)
    for term in terms:
        texts[term.concept].append(term.text)
    hidden_terms = {id: tuple(texts[id]) for id in sorted(ids)}
    return Evaluation(lang, seed, len(survey.bitext.pairs), hidden_terms, outcomes)
