"""Running a plan: full matches first, then partial ones with what they lack."""

from dataclasses import dataclass
from functools import cached_property

from retrieval.core.query import Filtered
from retrieval.core.ranking import Plan
from retrieval.core.scope import Scope

# The model's score at which a hit is halfway up its range.
HALFWAY = 10


@dataclass(frozen=True, slots=True)
class Ranked:
    key: int
    # From 1 to 2 for a full match, from 0 to 1 for a partial one.
    score: float
    full: bool


class Results:
    def __init__(self, plan: Plan, scope: Scope) -> None:
        self.plan = plan
        self._scope = scope
        self._full = Filtered(plan.hits, required=(plan.full,))
        self._partial = Filtered(plan.hits, excluded=(plan.full,))

    @cached_property
    def full_count(self) -> int:
        return self._scope.count(self._full)

    @cached_property
    def partial_count(self) -> int:
        return self._scope.count(self._partial)

    def between(self, start: int, stop: int) -> list[Ranked]:
        """The hits at these ranks, counted from 0."""
        ranked = []
        for query, full, first, last in (
            (self._full, True, start, min(stop, self.full_count)),
            (self._partial, False, max(0, start - self.full_count), stop - self.full_count),
        ):
            if first < last:
                ranked += [
                    Ranked(key, full + score / (score + HALFWAY), full)
                    for key, score in self._scope.top(query, last)[first:]
                ]
        return ranked

    def missing(self, hits: list[Ranked]) -> dict[int, list[str]]:
        """The text of the slots that each hit lacks."""
        lacking: dict[int, list[str]] = {hit.key: [] for hit in hits}
        if partial := [hit.key for hit in hits if not hit.full]:
            for slot, evidence in self.plan.evidence.items():
                for key in set(partial) - self._scope.matching(evidence.match, partial):
                    lacking[key].append(slot.text)
        return lacking
