"""Scoring the choice of senses."""

from collections.abc import Iterable

from evaluation.core.gold.items import GoldInstance
from evaluation.core.measures.tallies import LEVELS, Case, Tally, places_of
from wsd.core.mentions import SenseDecision


def score(decisions: Iterable[tuple[GoldInstance, SenseDecision | None]]) -> Tally:
    """Counts right and decided instances, also at each confidence, and keeps the errors."""
    tally = Tally()
    for gold, decision in decisions:
        instance = gold.instance
        right = int(decision is not None and decision.concept == gold.gold)
        counts = {"right": right, "decided": int(decision is not None)}
        for level in LEVELS:
            sure = int(decision is not None and decision.score >= level)
            counts |= {f"right@{level}": right * sure, f"decided@{level}": sure}
        tally.add(str(instance.id), counts)
        place = (str(instance.id), instance.start, instance.end)
        if decision is None:
            tally.cases.append(Case("abstained", *place, expected=(gold.gold,)))
        elif not right:
            evidence = places_of(decision.evidence, instance.text, instance.start)
            tally.cases.append(
                Case("wrong", *place, decision.concept, (gold.gold,), decision.score, evidence)
            )
    return tally
