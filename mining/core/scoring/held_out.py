"""Measuring the filters on concepts whose terms were hidden.

This is the partial recreation of a terminology of Hellrich and Hahn (2013, section 2.4).
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from mining.core.alignment.bitext import Floats
from mining.core.candidates.phrase_table import PhraseTable
from mining.core.candidates.spans import Flags
from mining.core.proposals.builder import ProposalBuilder
from mining.core.proposals.proposed_terms import Example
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
    """A candidate for a hidden concept, with the score that one filter gave it."""

    concept: str
    term: str
    score: float
    # Whether it is one of the concept's hidden terms, ignoring inflection.
    correct: bool
    # Whether that term is traceable. One that shows only as part of a compound is not.
    traceable: bool
    example: Example


@dataclass(frozen=True)
class FilterResult:
    """The terms that one filter proposes for the hidden traceable concepts, and its measures."""

    # "none", "paper", "paper-length", "ours" or "paper-our-setup"
    filter: str
    threshold: float
    # Best first, including those below the threshold.
    proposals: tuple[ScoredTerm, ...]
    # For each hidden traceable concept, the number of its traceable terms.
    synonyms: Mapping[str, int]

    @property
    def kept(self) -> list[ScoredTerm]:
        """The proposals that reach the threshold."""
        return [proposal for proposal in self.proposals if proposal.score >= self.threshold]

    @property
    def precision(self) -> float:
        """The share of the kept proposals that are hidden terms."""
        return sum(proposal.correct for proposal in self.kept) / max(1, len(self.kept))

    @property
    def recall(self) -> float:
        """Recall by concept: the share of the concepts for which some hidden term is kept."""
        return len({p.concept for p in self.kept if p.correct}) / max(1, len(self.synonyms))

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall by concept."""
        return _harmonic_mean(self.precision, self.recall)

    @property
    def synonym_recall(self) -> float:
        """Recall by synonym, as in the paper: the share of the traceable terms that are kept."""
        return sum(p.traceable for p in self.kept) / max(1, sum(self.synonyms.values()))

    @property
    def synonym_f1(self) -> float:
        """The harmonic mean of precision and recall by synonym."""
        return _harmonic_mean(self.precision, self.synonym_recall)


@dataclass(frozen=True)
class HeldOutEvaluation:
    """The results of all filters on one language's hidden terms."""

    lang: str
    seed: int
    pairs: int
    # The hidden traceable concepts, each with its hidden terms.
    hidden: dict[str, tuple[str, ...]]
    results: tuple[FilterResult, ...]

    def result_of(self, filter: str) -> FilterResult:
        """The result of the filter with this name."""
        return next(result for result in self.results if result.filter == filter)


def is_hidden(concept: str, seed: int) -> bool:
    """Whether a concept's terms are held out. A hash decides, so other concepts play no part."""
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
    """Trains each filter on the visible concepts, and scores the candidates of the hidden ones.

    The paper's set-up has phrase pairs of whole words, counts every unlisted one as wrong, and
    cuts at 0.5. Ours adds compound parts, drops ill-formed phrases, does not train on likely
    synonyms, and fits the threshold. The paper's filter runs in both, so that the last result
    differs from ours by the filter alone.

    The phrase table and the gazetteer must have been made without the hidden terms.
    """
    candidates, mentions, lang = table.candidates, table.mentions, table.bitext.foreign.lang
    known = KnownTerms.of(terms, mentions, lang, gazetteer)
    traceable = known.traceable(mentions, table.extractor.foreign.factors)
    right, traced = known.matches(candidates), traceable.matches(candidates)
    synonyms = traceable.per_concept(mentions)
    hidden = np.array([is_hidden(id, seed) for id in mentions.ids], bool)
    trained, tested = (((synonyms > 0) & side)[candidates.concepts] for side in (~hidden, hidden))
    extracted = candidates.total(candidates.phrase_pairs.extracted) > 0
    formed = well_formed(table)
    features = extract_features(table, thesaurus)
    theirs = TrainingSet(trained & extracted, right & trained, candidates.concepts)
    unlisted = likely_synonyms(candidates, features, theirs.right)
    ours = replace(theirs, included=trained & formed & ~unlisted)
    if not (theirs.is_sufficient and ours.is_sufficient and tested.any()):
        raise TooLittleText(len(table.bitext.pairs), lang)
    wanted = {mentions.ids[n]: int(synonyms[n]) for n in np.flatnonzero(synonyms * hidden)}
    proposal_for = cache(partial(ProposalBuilder(table).build, score=0))
    # As in mining, the threshold is set on the candidates that are not known to be right.
    new = formed & (hidden[candidates.concepts] | ~right)

    def result(name: str, among: Flags, scores: Floats, threshold: float) -> FilterResult:
        proposals = (
            ScoredTerm(
                p.concept, p.term, float(scores[n]), bool(right[n]), bool(traced[n]), p.examples[0]
            )
            for n in np.flatnonzero(among & tested).tolist()
            for p in (proposal_for(n),)
        )
        ranked = tuple(sorted(proposals, key=lambda proposal: -proposal.score))
        return FilterResult(name, threshold, ranked, wanted)

    def in_our_setup(name: str, scores: Floats) -> FilterResult:
        return result(name, formed, scores, threshold_for(precision, scores[new]))

    paper = features.paper
    without_ratio = {name: values for name, values in paper.items() if name != LENGTH_RATIO}
    results = (
        result("none", extracted, np.ones(len(candidates)), 0.0),
        result("paper", extracted, maximum_entropy(without_ratio, theirs), EVEN_ODDS),
        result("paper-length", extracted, maximum_entropy(paper, theirs), EVEN_ODDS),
        in_our_setup("ours", calibrated_scores(features, ours, formed)),
        in_our_setup("paper-our-setup", maximum_entropy(paper, ours)),
    )
    texts = defaultdict(list)
    for term in terms:
        texts[term.concept].append(term.text)
    hidden_terms = {id: tuple(texts[id]) for id in sorted(wanted)}
    return HeldOutEvaluation(lang, seed, len(table.bitext.pairs), hidden_terms, results)


def _harmonic_mean(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall or 1)
