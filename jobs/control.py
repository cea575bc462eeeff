"""What people may see of jobs and do to them."""

from django.db.models import QuerySet

from accounts import audit
from accounts.roles import Role, Visitor, has_role
from jobs import queue
from jobs.models import Job


def jobs_of(user: Visitor) -> QuerySet[Job]:
    jobs = Job.objects.filter(parent=None).select_related("follow_up", "user").order_by("-pk")
    if has_role(user, Role.ADMIN):
        return jobs
    return jobs.filter(user=user.pk) if user.is_authenticated else jobs.none()


def cancel(user: Visitor, job: Job) -> None:
    queue.cancel(job, user)


def retry(user: Visitor, job: Job) -> None:
    queue.retry(job.stage)
    audit.record(user, "retried job", job.title)
