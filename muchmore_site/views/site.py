"""Pages that concern the whole site."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from retrieval import index


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Answers 200 once every corpus can be searched, and 503 until then."""
    ready = index.is_ready()
    return JsonResponse({"status": "ready" if ready else "starting"}, status=200 if ready else 503)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Tells the user what to do about a form whose CSRF token was refused."""
    explanation = _(
        "The form has expired, or cookies are blocked. Nothing was changed. "
        "Go back, reload the page and try again."
    )
    return render(request, "site/refused.html", {"reason": explanation}, status=403)
