from typing import Any

from jobs.registry import job
from jobs.running import Run
from wsd import senses


@job("observe_batch", refreshes=False)
def observe_batch(run: Run, ids: list[int]) -> dict[str, Any]:
    return {"observations": senses.observe_documents(run, ids)}
