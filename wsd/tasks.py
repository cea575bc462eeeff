from typing import Any

from jobs.registry import job
from jobs.running import Run
from wsd import annotating, senses


@job("annotate_batch", refreshes=False)
def annotate_batch(run: Run, ids: list[int], stamp: str) -> dict[str, Any]:
    annotating.annotate_documents(run, ids, stamp)
    return {}


@job("observe_batch", refreshes=False)
def observe_batch(run: Run, ids: list[int]) -> dict[str, Any]:
    return {"observations": senses.observe_documents(run, ids)}
