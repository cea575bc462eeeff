"""The pages that show jobs."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from jobs import services
from jobs.core.errors import UserError
from jobs.files import disk
from jobs.models import STOPPED, State
from jobs.queue import REFRESH
from jobs.workers.presence import live_workers


@login_required
def job_list(request: HttpRequest) -> HttpResponse:
    """Lists the user's jobs, without the refreshes that went well."""
    jobs = services.jobs_of(request.user).exclude(kind=REFRESH, state=State.DONE)
    page = Paginator(jobs, 30).get_page(request.GET.get("page"))
    busy = any(job.phase.unfinished for job in page)
    return render(request, "jobs/list.html", {"page": page, "busy": busy, **_hindrances()})


@login_required
def job_detail(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows a job's progress or result, and offers to cancel it or try it again."""
    job = get_object_or_404(services.jobs_of(request.user), pk=pk)
    stopped = job.phase.state in STOPPED
    context = {
        "job": job,
        "stopped": stopped,
        "can_cancel": services.can_cancel(request.user, job),
        "obstacle": services.obstacle_to_retry(request.user, job.phase) if stopped else "",
    }
    return render(request, "jobs/detail.html", context | _hindrances())


def _hindrances() -> dict[str, object]:
    # On a full disk, a job may be unable even to record why it does not move.
    full = disk.full_message() if disk.is_full() else ""
    return {"worker_alive": bool(live_workers()), "disk_full": full}


@require_POST
@login_required
def cancel_job(request: HttpRequest, pk: int) -> HttpResponse:
    """Cancels a job, or says that it had already ended."""
    job = get_object_or_404(services.jobs_of(request.user), pk=pk)
    if not (services.cancel(request.user, job) or job.phase.stopping):
        messages.info(request, _("Nothing was cancelled: the job had already ended."))
    return redirect(job)


@require_POST
@login_required
def retry_job(request: HttpRequest, pk: int) -> HttpResponse:
    """Starts a failed or cancelled job again."""
    job = get_object_or_404(services.jobs_of(request.user), pk=pk)
    try:
        if not services.retry(request.user, job):
            messages.info(request, _("Nothing was started: the job was already tried again."))
    except UserError:
        # The job's page gives the reason.
        messages.error(request, _("The job was not started again."))
    return redirect(job)
