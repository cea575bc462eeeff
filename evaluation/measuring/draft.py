"""The results of a run while it is being made."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from typing import Any

from evaluation.core.measures.definitions import FORMULAS, EvaluationKind
from evaluation.core.measures.resampling import Figure, figures
from evaluation.core.measures.tallies import Case, Tally
from evaluation.models import GoldSet, Result
from jobs.core.errors import ServiceDown, UserError
from jobs.running import Run
from linguistics.messages import message

logger = logging.getLogger(__name__)
_CASE_DEFAULTS = {one.name: one.default for one in fields(Case)}


@dataclass(frozen=True)
class MeasuredData:
    """The data on which something is measured."""

    dataset: str = ""
    lang: str = ""
    corpora: Sequence[int] = ()
    gold_set: GoldSet | None = None
    origin: str = ""
    overlap: Sequence[tuple[int, int]] = ()
    # Judged topics that are left out, as they have no query in this language.
    unasked: int = 0
    # Sense instances that name no journal, or one from which the sense model has no document.
    without_journal: int = 0


@dataclass
class RunDraft:
    """Collects a run's results, so that they are stored together when all are measured."""

    job: Run
    kind: EvaluationKind
    seed: int
    settings: dict[str, Any] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)

    def add(
        self, data: MeasuredData, system: str, tally: Tally, slice: str = "", trec: str = ""
    ) -> None:
        """Adds a system's result, with the figures and intervals that follow from its tally."""
        self._append(
            data,
            system=system,
            slice=slice,
            size=len(next(iter(tally.counts.values()), ())),
            measured=figures(self.kind, tally.counts, self.seed),
            items=tally.items,
            counts=tally.counts,
            cases=[_packed(case) for case in tally.cases],
            trec_run=trec,
        )

    def add_undefined(self, data: MeasuredData, system: str, size: int, slice: str = "") -> None:
        """Adds a result whose figures read "n/a", for a system that does not apply to the data."""
        measured = dict.fromkeys(FORMULAS[self.kind], Figure(None))
        self._append(data, system=system, slice=slice, size=size, measured=measured)

    @contextmanager
    def attempt(self, data: MeasuredData, system: str = "") -> Iterator[None]:
        """Records a failure in place of the result, so that the other parts go on."""
        try:
            yield
        except ServiceDown:
            # The job outlasts an outage by starting again.
            raise
        except UserError as error:
            self._append(data, system=system, problem=str(error))
        except Exception as error:
            logger.exception("Evaluating %s on %s failed.", self.kind, data.dataset)
            # The error's own words may quote a private text.
            problem = message(
                "It failed with {error}; the worker's log has the details.",
                error=type(error).__name__,
            )
            self._append(data, system=system, problem=problem)

    def _append(self, data: MeasuredData, **columns: Any) -> None:
        gold: dict[str, Any] = {"origin": data.origin} if data.origin else {}
        if gold_set := data.gold_set:
            gold |= {"id": gold_set.pk, "digest": gold_set.digest, "credit": gold_set.credit}
        if data.unasked:
            gold["unasked"] = data.unasked
        if data.without_journal:
            gold["without_journal"] = data.without_journal
        self.results.append(
            Result(
                dataset=data.dataset,
                lang=data.lang,
                corpora=list(data.corpora),
                gold_set=gold_set,
                gold=gold,
                overlap=list(data.overlap),
                **columns,
            )
        )


def _packed(case: Case) -> dict[str, Any]:
    values = ((name, getattr(case, name)) for name in _CASE_DEFAULTS)
    return {name: value for name, value in values if value != _CASE_DEFAULTS[name]}
