"""The errors behind a point of a curve, which differ from those at the system's own threshold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from evaluation.core.measures.definitions import EvaluationKind
from evaluation.core.measures.tallies import FILTERED, LEVELS, Case, Tally


def split_measure(name: str) -> tuple[str, float | None]:
    """Splits a name such as "recall@0.5" into its measure and its level."""
    measure, _, written = name.partition("@")
    return measure, next((level for level in LEVELS if f"{level}" == written), None)


def cases_at(
    kind: EvaluationKind,
    tally: Tally,
    level: float | None,
    abstentions: Mapping[str, Case],
) -> list[Case]:
    """Returns the errors at a threshold, or without `level` at the system's own.

    `abstentions` has a case for each sense instance, as a run stores none for a right choice.
    """
    if level is None or not any(name.endswith(f"@{level}") for name in tally.counts):
        return [case for case in tally.cases if case.kind != FILTERED]
    if kind == EvaluationKind.RETRIEVAL:
        imperfect = set(_short_of_one(tally, f"interpolated@{level}"))
        return [case for case in tally.cases if case.item in imperfect]
    wrong = [
        replace(case, kind="wrong")
        for case in tally.cases
        if case.kind in ("wrong", FILTERED) and (case.score or 0) >= level
    ]
    if kind == EvaluationKind.MINING:
        missed = _short_of_one(tally, f"found@{level}")
        return wrong + [Case("missed", concept, expected=(concept,)) for concept in missed]
    undecided = _short_of_one(tally, f"decided@{level}")
    return wrong + [abstentions.get(item, Case("abstained", item)) for item in undecided]


def _short_of_one(tally: Tally, count: str) -> Sequence[str]:
    return [item for item, n in zip(tally.items, tally.counts[count], strict=True) if n < 1]
