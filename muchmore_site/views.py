"""Pages that concern the whole site."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import audit
from accounts.roles import Role, role_required
from jobs.queue import enqueue
from retrieval import indexing


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    ready = indexing.is_ready()
    return JsonResponse({"status": "ready" if ready else "starting"}, status=200 if ready else 503)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    explanation = _(
        "The form has expired, or cookies are blocked. Nothing was changed. "
        "Go back, reload the page and try again."
    )
    return render(request, "site/refused.html", {"reason": explanation}, status=403)


@require_POST
@role_required(Role.ADMIN)
def remove_starter(request: HttpRequest) -> HttpResponse:
    audit.record(request.user, "removed", "the starter")
    return redirect(enqueue("remove_starter", _("Remove the sample"), user=request.user))
