"""Spreading one job's work over all workers."""

import time
from collections.abc import Sequence
from typing import Any

from django.conf import settings

from jobs import broker, queue
from jobs.core.errors import UserError
from jobs.models import UNFINISHED, Job, State
from jobs.running import Run, execute
from jobs.worker import start_worker

# Starting a process costs about as much as a batch does.
BATCHES_PER_PROCESS = 2


def fan_out(
    run: Run, kind: str, batches: Sequence[dict[str, Any]], step: str
) -> list[dict[str, Any]]:
    """Runs a job of `kind` for each set of arguments and returns their results in order.

    The caller works on the batches too, so one worker is enough and none sits waiting.
    """
    rows = Job.objects.filter(parent=run.job)
    rows.delete()
    created = Job.objects.bulk_create(
        Job(kind=kind, title=step, arguments=arguments, parent=run.job) for arguments in batches
    )
    broker.announce(job.pk for job in created[1:])
    local = 0 if settings.REDIS_URL else min(settings.WORKERS, len(batches) // BATCHES_PER_PROCESS)
    assistants = [start_worker("--batches-of", str(run.job.pk)) for _ in range(local - 1)]
    try:
        while True:
            left = rows.filter(state__in=UNFINISHED).count()
            run.progress(len(batches) - left, len(batches), step)
            if failed := rows.filter(state=State.FAILED).first():
                raise UserError(failed.error)
            if not left:
                break
            waiting = rows.filter(state=State.QUEUED).values_list("pk", flat=True)
            if not any(map(execute, waiting[:5])):
                queue.recover()
                time.sleep(0.1)
    finally:
        for process in assistants:
            process.kill()
            process.wait()
    results = list(rows.filter(state=State.DONE).values_list("result", flat=True))
    if len(results) < len(batches):
        raise UserError("The job was cancelled.")
    rows.delete()
    return results
