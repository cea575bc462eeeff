"""Running one job under a lease."""

import logging
import math
import os
import subprocess
import threading
import time
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from jobs import queue
from jobs.core.errors import ServiceDown, UserError
from jobs.files import disk, uploads
from jobs.models import Job, State
from jobs.registry import kind_named
from linguistics.messages import message

logger = logging.getLogger(__name__)
BEAT_SECONDS = 0.5
GRACE_SECONDS = 60
OUTAGE_PAUSE_SECONDS = 2
BATCH_WAIT_SECONDS = 0.1


class Interrupted(BaseException):
    """The job was cancelled, passed its time limit, or now belongs to another worker."""


class Run:
    """A handler's link to its job row."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.assistants: list[subprocess.Popen[bytes]] = []
        self._position: tuple[int, int, str] = (0, 0, "")
        self._told_to_stop = False
        self._ended = threading.Event()

    def progress(self, done: int, total: int, step: str = "") -> None:
        """Notes how far the job has come. Raises `Interrupted` if it is to stop."""
        if self._told_to_stop:
            raise Interrupted
        self._position = (done, total, step or self._position[2])

    def _keep_lease(self) -> None:
        deadline = time.monotonic() + settings.JOB_TIME_LIMIT
        patience = math.inf
        while not self._ended.wait(BEAT_SECONDS):
            try:
                self._beat(overdue=time.monotonic() > deadline)
            except DatabaseError as error:
                logger.warning("No heartbeat for job %s: %s", self.job.pk, error)
                connection.close()
            if self._told_to_stop:
                patience = min(patience, time.monotonic() + GRACE_SECONDS)
            if time.monotonic() > patience:
                # Only the end of its process takes the lane from a stuck handler.
                logger.error("Job %s did not stop when told to.", self.job.pk)
                os._exit(1)
        connection.close()

    def _beat(self, overdue: bool) -> None:
        wanted = queue.held(self.job).filter(stopping="")
        if overdue:
            reason = message(
                "The job passed its time limit of {seconds:,} seconds.",
                seconds=settings.JOB_TIME_LIMIT,
            )
            wanted.update(stopping=State.FAILED, error=reason)
        # Read first: a write may have to wait for the very handler that is to stop.
        self._told_to_stop = self._told_to_stop or not wanted.exists()
        done, total, step = self._position
        queue.held(self.job).update(heartbeat_at=timezone.now(), done=done, total=total, step=step)

    def _dismiss_assistants(self) -> None:
        while self.assistants:
            process = self.assistants.pop()
            process.kill()
            process.communicate()

    def _stop(self, state: State, error: str = "") -> None:
        """Ends the job early, once none of its batches runs any more."""
        self._dismiss_assistants()
        while queue.held(self.job).exists():
            queue.stop_batches(self.job)
            queue.recover()
            if not self.job.batches.filter(state=State.RUNNING).exists():
                break
            time.sleep(BATCH_WAIT_SECONDS)
        queue.finish(self.job, state, error=error)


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
        run._stop(State.CANCELLED)
    except Exception as error:
        run._stop(State.FAILED, _reason_of(job, error))
    except (KeyboardInterrupt, SystemExit):
        queue.put_back(job)
        raise
    else:
        queue.finish(job, State.DONE, result)
        if Job.objects.filter(pk=job.pk, state=State.DONE).exists():
            uploads.discard(job.uploads)
    finally:
        run._dismiss_assistants()
        run._ended.set()
        lease.join()
    return True


def _reason_of(job: Job, error: Exception) -> str:
    if disk.ran_full(error):
        return disk.full_message()
    if isinstance(error, UserError):
        return str(error)
    logger.exception("Job %s failed.", job.pk)
    return message("An unexpected fault: {fault}", fault=f"{type(error).__name__}: {error}")


def _outlasting_outages(run: Run) -> dict[str, Any]:
    """Handlers can be repeated, so one simply starts again until the server is back."""
    while True:
        try:
            return kind_named(run.job.kind).handler(run, **run.job.arguments)
        except ServiceDown as outage:
            run.progress(0, 0, str(outage))
            time.sleep(OUTAGE_PAUSE_SECONDS)
