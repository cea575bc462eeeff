"""Saying plainly which server is down, or that the disk is full."""

import sys

from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _
from django.views import defaults

from jobs.core.errors import ServiceDown, UserError
from jobs.files import disk

# Raised by the engine, which knows no Django.
gettext_noop("The search engine does not answer.")


class OutageMiddleware(MiddlewareMixin):
    """Turns a user's error, a full disk or a server that is down into a plain answer."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UserError) and not disk.ran_full(error):
            return answer(request, str(error), 400)
        # These are answers, not faults, however little room the disk has.
        if isinstance(error, Http404 | PermissionDenied | BadRequest):
            return None
        return _outage(request, error)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also gets the faults of middleware, such as a session's."""
    error = sys.exception()
    return (error and _outage(request, error)) or defaults.server_error(request)


def _outage(request: HttpRequest, error: BaseException) -> HttpResponse | None:
    if disk.ran_full(error):
        return answer(request, disk.full_message(), 507)
    if isinstance(error, ServiceDown):
        return answer(request, _(str(error)), 503)
    # A fault in a query has a code of its own; a lost connection has none.
    if isinstance(error, OperationalError) and getattr(error.__cause__, "sqlstate", "") is None:
        return answer(request, _("The database does not answer."), 503)
    return None


def answer(request: HttpRequest, cause: str, status: int) -> HttpResponse:
    """The cause as JSON or as a page, drawn without the database or the request's content."""
    headers = {"Retry-After": "10"} if status == 503 else {}
    if request.path.startswith(("/api/", "/healthz")):
        return JsonResponse({"detail": cause}, status=status, headers=headers)
    context = {"cause": cause, "passing": status == 503, "LANGUAGE_CODE": get_language()}
    page = render_to_string("unavailable.html", context)
    return HttpResponse(page, status=status, headers=headers)
