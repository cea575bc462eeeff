"""What people may see of jobs and do to them."""

from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet

from accounts.roles import Role, Visitor, has_role
from accounts.services import audit
from jobs import queue
from jobs.core.errors import UserError
from jobs.core.processes import machine_name
from jobs.files import uploads
from jobs.models import STOPPED, Job
from jobs.registry import kind_named
from linguistics.messages import message


def jobs_of(user: Visitor) -> QuerySet[Job]:
    """Lists the user's own jobs, newest first and without batches; for an admin, everyone's."""
    jobs = Job.objects.filter(parent=None).select_related("follow_up", "user").order_by("-pk")
    if has_role(user, Role.ADMIN):
        return jobs
    return jobs.filter(user=user.pk) if user.is_authenticated else jobs.none()


def can_cancel(user: Visitor, job: Job) -> bool:
    """Whether the job, or the refresh after it, is still to be stopped by this user.

    A refresh carries everyone's changes, so only an admin stops it.
    """
    allowed = job.phase is job or has_role(user, Role.ADMIN)
    return allowed and job.phase.unfinished and not job.phase.stopping


def cancel(user: Visitor, job: Job) -> bool:
    """Stops the job or, once it has done its own work, its refresh. False if that is too late."""
    return can_cancel(user, job) and queue.cancel(job.phase, user)


@transaction.atomic
def retry(user: Visitor, job: Job) -> bool:
    """Starts a stopped job, or its stopped refresh, again. False if neither is stopped."""
    # The lock keeps the job's uploads from being removed meanwhile.
    stopped = Job.objects.select_for_update().filter(pk=job.phase.pk, state__in=STOPPED).first()
    if stopped is None:
        return False
    if reason := obstacle_to_retry(user, stopped):
        raise UserError(reason)
    queue.retry(stopped)
    audit.record(user, "retried job", job.title)
    return True


def obstacle_to_retry(user: Visitor, job: Job) -> str:
    """Why this user cannot start the stopped job again; empty if nothing is in the way."""
    if job.kind != queue.REFRESH and not has_role(user, kind_named(job.kind).role):
        return message("Your account no longer has the role that this job needs.")
    if job.machine not in ("", machine_name()):
        # No worker might ever take it, and it would hold up its lane.
        return message(
            "This job was started by a command on {machine}. Run that command again.",
            machine=job.machine,
        )
    gone = [name for name in job.uploads if uploads.size_of(name) is None]
    gone += [path for path in job.arguments.get("paths") or () if not Path(path).exists()]
    if gone:
        return message(
            "This job cannot be tried again, because its files are gone: {files}. "
            "Upload or import them again.",
            files=", ".join(Path(name).name for name in gone),
        )
    return ""
