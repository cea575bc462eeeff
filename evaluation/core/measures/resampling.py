"""Bootstrap intervals and the paired randomisation test (Smucker et al. 2007)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evaluation.core.measures.definitions import EvaluationKind, Numbers, as_matrix, compute
from evaluation.core.measures.tallies import Counts, Tally

RESAMPLES = 1000
CONFIDENCE = 0.95
# Resamples drawn at once; it bounds the memory that a large gold set takes.
BLOCK = 100
TOLERANCE = 1e-12


class Figure(NamedTuple):
    """A measure's value with its confidence interval. None stands for undefined."""

    value: float | None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Difference:
    """One measure of two systems, with their difference and its p-value."""

    first: float | None
    second: float | None
    # The first minus the second.
    difference: Figure
    p: float | None


def figures(kind: EvaluationKind, counts: Counts, seed: int) -> dict[str, Figure]:
    """Computes each measure with its percentile bootstrap interval, by resampling the items."""
    if not counts:
        return {}
    names, rows = as_matrix(counts)
    sums = np.vstack([rows.sum(0), *(draw @ rows for draw in _draws(len(rows), seed))])
    return {name: _figure(values) for name, values in _measures(kind, names, sums).items()}


def paired(first: Tally, second: Tally) -> tuple[Tally, Tally]:
    """Cuts two tallies down to the items and counts that they share, in the same order."""
    items = sorted({*first.items} & {*second.items})
    names = [name for name in first.counts if name in second.counts] if items else []

    def cut(tally: Tally) -> Tally:
        places = {item: place for place, item in enumerate(tally.items)}
        return Tally(items, {n: [tally.counts[n][places[i]] for i in items] for n in names})

    return cut(first), cut(second)


def compare(kind: EvaluationKind, first: Tally, second: Tally, seed: int) -> dict[str, Difference]:
    """Runs a two-sided paired randomisation test on each measure; on none if no item is shared."""
    first, second = paired(first, second)
    if not first.counts:
        return {}
    (names, ours), (_, theirs) = as_matrix(first.counts), as_matrix(second.counts)
    draws = [np.ones((1, len(ours))), *_draws(len(ours), seed)]
    a, b = (_measures(kind, names, np.vstack([d @ x for d in draws])) for x in (ours, theirs))
    swaps = np.random.default_rng(seed).integers(0, 2, (RESAMPLES, len(ours)), dtype=np.int8)
    moved = swaps @ (theirs - ours)
    mixed_a = _measures(kind, names, ours.sum(0) + moved)
    mixed_b = _measures(kind, names, theirs.sum(0) - moved)
    differences = {}
    for name in a:
        observed, p = _figure(a[name] - b[name]), None
        if observed.value is not None:
            chance = np.abs(mixed_a[name] - mixed_b[name])
            chance = chance[np.isfinite(chance)]
            p = (int((chance >= abs(observed.value) - TOLERANCE).sum()) + 1) / (len(chance) + 1)
        differences[name] = Difference(_figure(a[name]).value, _figure(b[name]).value, observed, p)
    return differences


def _draws(size: int, seed: int) -> Iterator[Numbers]:
    """How often each item is drawn, with a row for each resample."""
    generator = np.random.default_rng(seed)
    for _ in range(RESAMPLES // BLOCK):
        drawn = generator.integers(0, size, (BLOCK, size)) + size * np.arange(BLOCK)[:, None]
        yield np.bincount(drawn.ravel(), minlength=BLOCK * size).reshape(BLOCK, size).astype(float)


def _measures(kind: EvaluationKind, names: list[str], sums: Numbers) -> dict[str, Numbers]:
    return compute(kind, dict(zip(names, sums.T, strict=True)))


def _figure(values: Numbers) -> Figure:
    """The first value is the observed one; the others are its resamples."""
    if not np.isfinite(values[0]):
        return Figure(None)
    resampled = np.sort(values[1:][np.isfinite(values[1:])])
    tail = int(len(resampled) * (1 - CONFIDENCE) / 2)
    return Figure(float(values[0]), float(resampled[tail]), float(resampled[-1 - tail]))
