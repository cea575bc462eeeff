"""Scoring mined terms, concept by concept."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from evaluation.core.measures.tallies import INCOMPLETE, LEVELS, Case, Tally

if TYPE_CHECKING:
    from mining.core.scoring.held_out import FilterResult


def score(outcome: "FilterResult", hidden: Iterable[str]) -> Tally:
    """Counts a filter's kept, right and found terms for each hidden concept, at each threshold."""
    proposals = defaultdict(list)
    for proposal in outcome.proposals:
        proposals[proposal.concept].append(proposal)
    thresholds = {"": outcome.threshold, **{f"@{level}": level for level in LEVELS}}
    tally = Tally()
    for concept in hidden:
        counts = {}
        for suffix, threshold in thresholds.items():
            kept = [p.correct for p in proposals[concept] if p.score >= threshold]
            counts[f"kept{suffix}"], counts[f"right{suffix}"] = len(kept), sum(kept)
            counts[f"found{suffix}"] = int(any(kept))
        counts["synonyms"] = outcome.synonyms[concept]
        counts["synonyms-found"] = sum(
            p.traceable for p in proposals[concept] if p.score >= outcome.threshold
        )
        tally.add(concept, counts)
        if not counts["found"]:
            tally.cases.append(Case("missed", concept, expected=(concept,)))
        elif counts["synonyms-found"] < counts["synonyms"]:
            tally.cases.append(Case(INCOMPLETE, concept, expected=(concept,)))
    return tally


def verdicts(accepted: int, rejected: int) -> Tally:
    """Counts the curators' decisions. The items have no names, so no other tally pairs with it."""
    judgements = [1.0] * (accepted + rejected)
    return Tally([], {"accepted": [1.0] * accepted + [0.0] * rejected, "judgements": judgements})
