from typing import Any

from jobs.registry import job
from jobs.running import Run
from mining import aligning


@job("count_links", refreshes=False)
def count_links(run: Run, name: str, shard: int, round: int) -> dict[str, Any]:
    aligning.count_links(name, shard, round)
    return {}
