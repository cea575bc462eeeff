"""Keeping queries, which may hold patient details, out of the error log."""

from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import OperationalError
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from accounts.roles import View
from jobs.core.errors import ServiceDown, UserError


class RedactedError(Exception):
    """Stands in the log for an error whose own message may quote a query or a text."""


def redact_errors(view: View) -> View:
    """Wraps a view so that an unexpected error is logged with its type and traceback alone."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except (
            Http404,
            PermissionDenied,
            SuspiciousOperation,
            ServiceDown,
            UserError,
            OperationalError,
        ):
            raise
        except Exception as error:
            failure = RedactedError(f"{type(error).__name__}; its message may hold a query")
            raise failure.with_traceback(error.__traceback__) from None

    return guarded
