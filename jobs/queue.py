"""Putting jobs in the table, taking them out, and putting back those whose worker died."""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.roles import Visitor
from accounts.services import audit
from jobs import broker
from jobs.core.processes import has_died, machine_name, process_name
from jobs.models import STOPPED, Job, State
from jobs.registry import kind_named
from linguistics.messages import message

logger = logging.getLogger(__name__)
REFRESH = "refresh"
# The lane of all jobs that change corpora or terminology.
IMPORTS = "imports"
MAX_CRASHES = 5


def enqueue(kind: str, title: str, user: Visitor | None = None, **arguments: Any) -> Job:
    """Adds a job that any worker may take. The arguments go to its kind's handler, as JSON."""
    return _add(kind, title, user, arguments, machine="")


def enqueue_here(kind: str, title: str, arguments: dict[str, Any]) -> Job:
    """Adds a command's job, which only this machine may take, since its files are here."""
    return _add(kind, title, None, arguments, machine_name())


def _add(
    kind: str, title: str, user: Visitor | None, arguments: dict[str, Any], machine: str
) -> Job:
    job = Job.objects.create(
        machine=machine,
        kind=kind,
        title=title,
        lane=kind_named(kind).lane,
        arguments=arguments,
        user=user if isinstance(user, User) else None,
    )
    broker.announce([job.pk])
    return job


def request_refresh() -> Job:
    """Asks for everything derived to be brought up to date. A waiting refresh serves all."""
    with transaction.atomic():
        # The lock keeps the refresh from starting before the caller's changes are committed.
        waiting = Job.objects.select_for_update().filter(kind=REFRESH, state=State.QUEUED).first()
        refresh = waiting or enqueue(REFRESH, message("Update annotations and index"))
        # It also does what stopped refreshes left undone.
        Job.objects.filter(follow_up__state__in=STOPPED).update(follow_up=refresh)
        return refresh


def startable() -> QuerySet[Job]:
    """Lists the waiting jobs that this machine may take and whose lane has none ahead."""
    ahead = Job.objects.filter(
        Q(state=State.RUNNING) | Q(state=State.QUEUED, pk__lt=OuterRef("pk")),
        lane=OuterRef("lane"),
    )
    waiting = Job.objects.filter(state=State.QUEUED, machine__in=("", machine_name()))
    return waiting.filter(Q(lane="") | ~Exists(ahead))


def claim(job_id: int) -> Job | None:
    """Takes the job, unless another worker has or its lane is busy."""
    try:
        with transaction.atomic():
            taken = (
                startable()
                .filter(pk=job_id)
                .update(
                    state=State.RUNNING,
                    attempt=F("attempt") + 1,
                    worker=process_name(),
                    heartbeat_at=timezone.now(),
                )
            )
            return Job.objects.get(pk=job_id) if taken else None
    except IntegrityError:
        return None


def held(job: Job) -> QuerySet[Job]:
    """Selects the job's row for as long as this claim on it stands, and nothing after."""
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=State.RUNNING)


def finish(job: Job, state: State, result: dict[str, Any] | None = None, error: str = "") -> None:
    """Ends a claimed job whose handler no longer runs. Work that was completed counts as done."""
    with transaction.atomic():
        if current := held(job).select_for_update().first():
            if current.stopping and state != State.DONE:
                state, error = State(current.stopping), current.error
            _end(current, state, result or {}, error)
        elif kind_named(job.kind).refreshes:
            # A worker that lost its claim may have changed something since.
            request_refresh()


def _end(job: Job, state: State, result: dict[str, Any], error: str) -> None:
    job.state, job.stopping, job.error, job.finished_at = state, "", error, timezone.now()
    job.result = result if state == State.DONE else result_on_stop(job)
    job.batches.all().delete()
    # A job that failed or was cancelled may have changed something all the same.
    if job.attempt and kind_named(job.kind).refreshes:
        job.follow_up = request_refresh()
    job.save(update_fields=["state", "stopping", "error", "finished_at", "result", "follow_up"])
    if state == State.CANCELLED and job.cancelled_by:
        audit.record(job.cancelled_by, "cancelled job", job.title)
    if job.lane:
        broker.announce(startable().filter(lane=job.lane).values_list("pk", flat=True))


def result_on_stop(job: Job) -> dict[str, Any]:
    """Asks the job's kind what a job that ended early has left behind."""
    on_stop = kind_named(job.kind).on_stop
    try:
        with transaction.atomic():
            return on_stop(job) if on_stop else {}
    except Exception:
        # The job must end all the same, or it would hold its lane for good.
        logger.exception("Job %s could not say what it left behind.", job.pk)
        return {}


def put_back(job: Job, crashes: int = 0) -> None:
    """Lets a job whose handler was cut off wait again, unless it was to stop anyway."""
    if held(job).filter(stopping="").update(state=State.QUEUED, crashes=F("crashes") + crashes):
        broker.announce([job.pk])
    elif held(job).exists():
        finish(job, State.CANCELLED)


def recover() -> None:
    """Requeues the jobs of dead workers; one that keeps killing its worker fails."""
    expired = timezone.now() - timedelta(seconds=settings.JOB_LEASE)
    for job in Job.objects.filter(state=State.RUNNING).defer("arguments"):
        if not (has_died(job.worker) or (job.heartbeat_at and job.heartbeat_at < expired)):
            continue
        if job.crashes + 1 >= MAX_CRASHES:
            reason = message(
                "The worker died {times} times on this job; it may be short of memory.",
                times=MAX_CRASHES,
            )
            finish(job, State.FAILED, error=reason)
        elif job.machine not in ("", machine_name()):
            # Waiting for that machine would hold up the job's whole lane.
            reason = message("The command on {machine} died. Run it again.", machine=job.machine)
            finish(job, State.FAILED, error=reason)
        else:
            put_back(job, crashes=1)


def forget_old_refreshes() -> None:
    """Deletes refreshes that went well over a day ago: every change leaves one."""
    long_ago = timezone.now() - timedelta(days=1)
    Job.objects.filter(kind=REFRESH, state=State.DONE, finished_at__lt=long_ago).delete()


def cancel(job: Job, user: Visitor | None = None) -> bool:
    """Ends a waiting job, or tells a running one to stop. False if it was too late for both."""
    with transaction.atomic():
        current = Job.objects.select_for_update().filter(pk=job.pk, stopping="").first()
        if not (current and current.unfinished):
            return False
        current.stopping = State.CANCELLED
        current.cancelled_by = user if isinstance(user, User) else None
        current.save(update_fields=["stopping", "cancelled_by"])
        if current.state == State.QUEUED:
            _end(current, State.CANCELLED, {}, "")
        else:
            stop_batches(job)
    return True


def stop_batches(job: Job) -> None:
    """Cancels the job's waiting batches, and tells the running ones to stop."""
    job.batches.filter(state=State.QUEUED).update(state=State.CANCELLED)
    job.batches.filter(state=State.RUNNING).update(stopping=State.CANCELLED)


def retry(job: Job) -> bool:
    """Lets a failed or cancelled job wait again. False if it is in any other state."""
    waits = Job.objects.filter(pk=job.pk, state__in=STOPPED).update(
        **dict.fromkeys(("finished_at", "follow_up", "cancelled_by")),
        **dict.fromkeys(("crashes", "done", "total"), 0),
        state=State.QUEUED,
        step="",
        error="",
        result={},
    )
    if waits:
        broker.announce([job.pk])
    return bool(waits)
