"""Putting jobs in the table, taking them out, and putting back those whose worker died."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from jobs import broker
from jobs.core.processes import has_died, machine_name, process_name
from jobs.models import UNFINISHED, Job, State
from jobs.registry import kind_named

REFRESH = "refresh"
# The lane of all jobs that change corpora or terminology.
IMPORTS = "imports"
MAX_CRASHES = 5


def enqueue(kind: str, title: str, user: Visitor | None = None, **arguments: Any) -> Job:
    return _add(kind, title, user, arguments, machine="")


def enqueue_here(kind: str, title: str, arguments: dict[str, Any]) -> Job:
    """For a command's job, which only this machine can run."""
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
        return waiting or enqueue(REFRESH, gettext_noop("Update annotations and index"))


def startable() -> QuerySet[Job]:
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
    """The job's row, for as long as this claim on it stands."""
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=State.RUNNING)


def finish(job: Job, state: State, result: dict[str, Any] | None = None, error: str = "") -> None:
    with transaction.atomic():
        ended = held(job).update(
            state=state, result=result or {}, error=error, finished_at=timezone.now()
        )
        if ended:
            job.batches.all().delete()
        # A job that failed or was cancelled may have changed something all the same.
        if kind_named(job.kind).refreshes:
            Job.objects.filter(pk=job.pk).update(follow_up=request_refresh())
    if job.lane:
        broker.announce(startable().filter(lane=job.lane).values_list("pk", flat=True))


def recover() -> None:
    """Requeues the jobs of dead workers; one that keeps killing its worker fails."""
    expired = timezone.now() - timedelta(seconds=settings.JOB_LEASE)
    for job in Job.objects.filter(state=State.RUNNING).defer("arguments"):
        if not (has_died(job.worker) or (job.heartbeat_at and job.heartbeat_at < expired)):
            continue
        if job.crashes + 1 >= MAX_CRASHES:
            reason = f"The worker died {MAX_CRASHES} times on this job; it may be short of memory."
            finish(job, State.FAILED, error=reason)
        elif job.machine not in ("", machine_name()):
            # Waiting for that machine would hold up the job's whole lane.
            finish(job, State.FAILED, error=f"The command on {job.machine} died. Run it again.")
        elif held(job).update(state=State.QUEUED, crashes=F("crashes") + 1):
            broker.announce([job.pk])


def forget_old_refreshes() -> None:
    """Every command and every change leaves one, and nobody reads those that went well."""
    long_ago = timezone.now() - timedelta(days=1)
    Job.objects.filter(kind=REFRESH, state=State.DONE, finished_at__lt=long_ago).delete()


def cancel(job: Job) -> None:
    Job.objects.filter(Q(pk=job.pk) | Q(parent=job), state__in=UNFINISHED).update(
        state=State.CANCELLED, finished_at=timezone.now()
    )


def retry(job: Job) -> None:
    stopped = Job.objects.filter(pk=job.pk, state__in=(State.FAILED, State.CANCELLED))
    if stopped.update(state=State.QUEUED, crashes=0, error="", finished_at=None, follow_up=None):
        broker.announce([job.pk])
