"""Saying plainly which server is down."""

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from jobs.core.errors import ServiceDown, UserError

# Raised by the engine, which knows no Django.
gettext_noop("The search engine does not answer.")


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UserError):
            return _answer(request, str(error), 400)
        if isinstance(error, ServiceDown):
            return _answer(request, _(str(error)), 503)
        # A fault in a query has a code of its own; a lost connection has none.
        if isinstance(error, OperationalError) and getattr(error.__cause__, "sqlstate", "") is None:
            return _answer(request, _("The database does not answer."), 503)
        return None


def _answer(request: HttpRequest, cause: str, status: int) -> HttpResponse:
    headers = {"Retry-After": "10"} if status == 503 else {}
    if request.path.startswith(("/api/", "/healthz")):
        return JsonResponse({"detail": cause}, status=status, headers=headers)
    # Without the request: drawing the menu would ask the database.
    page = render_to_string("unavailable.html", {"cause": cause, "passing": status == 503})
    return HttpResponse(page, status=status, headers=headers)
