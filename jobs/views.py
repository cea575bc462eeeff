"""The pages that show jobs."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from jobs import control
from jobs.models import State
from jobs.queue import REFRESH
from jobs.worker import any_worker_alive


@login_required
def job_list(request: HttpRequest) -> HttpResponse:
    jobs = control.jobs_of(request.user).exclude(kind=REFRESH, state=State.DONE)
    page = Paginator(jobs, 30).get_page(request.GET.get("page"))
    busy = any(job.stage.unfinished for job in page)
    context = {"page": page, "busy": busy, "worker_alive": any_worker_alive()}
    return render(request, "jobs/list.html", context)


@login_required
def job_detail(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(control.jobs_of(request.user), pk=pk)
    return render(request, "jobs/detail.html", {"job": job, "worker_alive": any_worker_alive()})


@require_POST
@login_required
def cancel_job(request: HttpRequest, pk: int) -> HttpResponse:
    control.cancel(request.user, get_object_or_404(control.jobs_of(request.user), pk=pk))
    return redirect("job", pk)


@require_POST
@login_required
def retry_job(request: HttpRequest, pk: int) -> HttpResponse:
    control.retry(request.user, get_object_or_404(control.jobs_of(request.user), pk=pk))
    return redirect("job", pk)
