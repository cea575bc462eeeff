"""Running one job under a lease."""

import logging
import os
import subprocess
import threading
import time
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from jobs import queue, uploads
from jobs.core.errors import ServiceDown, UserError
from jobs.models import Job, State
from jobs.registry import kind_named

logger = logging.getLogger(__name__)
BEAT_SECONDS = 0.5
GRACE_SECONDS = 60
OUTAGE_PAUSE_SECONDS = 2


class Interrupted(BaseException):
    """The job was cancelled, passed its time limit, or now belongs to another worker."""


class Run:
    """A handler's link to its job row."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.assistants: list[subprocess.Popen[bytes]] = []
        self._position: tuple[int, int, str] = (0, 0, "")
        self._lost = False
        self._ended = threading.Event()

    def progress(self, done: int, total: int, step: str = "") -> None:
        if self._lost:
            raise Interrupted
        self._position = (done, total, step or self._position[2])

    def _keep_lease(self) -> None:
        deadline = time.monotonic() + settings.JOB_TIME_LIMIT
        while not self._lost and not self._ended.wait(BEAT_SECONDS):
            done, total, step = self._position
            try:
                if time.monotonic() > deadline:
                    reason = f"The job passed its time limit of {settings.JOB_TIME_LIMIT} seconds."
                    queue.finish(self.job, State.FAILED, error=reason)
                self._lost = not queue.held(self.job).update(
                    heartbeat_at=timezone.now(), done=done, total=total, step=step
                )
            except DatabaseError as error:
                logger.warning("No heartbeat for job %s: %s", self.job.pk, error)
                connection.close()
        connection.close()
        if not self._ended.wait(GRACE_SECONDS):
            # The handler is stuck and its lane is open to others, so the process must go.
            logger.error("Job %s did not stop when told to.", self.job.pk)
            os._exit(1)


def execute(job_id: int) -> bool:
    """Runs the job if it can be claimed; so a message delivered twice does no harm."""
    job = queue.claim(job_id)
    if job is None:
        return False
    run = Run(job)
    lease = threading.Thread(target=run._keep_lease, daemon=True)
    lease.start()
    try:
        result = _outlasting_outages(run)
    except Interrupted:
        queue.finish(job, State.CANCELLED)
    except UserError as error:
        queue.finish(job, State.FAILED, error=str(error))
    except Exception as error:
        logger.exception("Job %s failed.", job.pk)
        queue.finish(job, State.FAILED, error=f"{type(error).__name__}: {error}")
    except (KeyboardInterrupt, SystemExit):
        queue.held(job).update(state=State.QUEUED)
        raise
    else:
        queue.finish(job, State.DONE, result)
        if Job.objects.filter(pk=job.pk, state=State.DONE).exists():
            uploads.discard(job.arguments.get("uploads") or ())
    finally:
        for process in run.assistants:
            process.kill()
            process.communicate()
        run._ended.set()
        lease.join()
    return True


def _outlasting_outages(run: Run) -> dict[str, Any]:
    """Handlers can be repeated, so one simply starts again until the server is back."""
    while True:
        try:
            return kind_named(run.job.kind).handler(run, **run.job.arguments)
        except ServiceDown as outage:
            run.progress(0, 0, str(outage))
            time.sleep(OUTAGE_PAUSE_SECONDS)
