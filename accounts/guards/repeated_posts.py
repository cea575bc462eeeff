"""A form that is sent twice, by a double click or a reload, acts once.

Django masks the CSRF token anew for each page that it draws. So the token, with the address and the
fields, tells a repeat from the same action asked for again on a fresh page.
"""

import hashlib
import json
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

from django.contrib import messages
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.models import Submission

V = TypeVar("V")

REMEMBERED = timedelta(days=14)
# The second click of two waits this long for the first one's answer.
WAIT_SECONDS = 10
# Django's own views, which cannot be marked.
REPEATABLE_ROUTES = {"login", "logout", "set_language"}


def repeatable(view: V) -> V:
    """Marks a view whose POST changes nothing that a repeat could harm."""
    view.repeatable = True  # type: ignore[attr-defined]
    return view


class RepeatedPostMiddleware(MiddlewareMixin):
    """Sends a repeat to where the first request led. A refusal or download may be repeated."""

    def process_view(self, request: Any, view: Any, *_arguments: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "repeatable", False):
            return None
        if request.resolver_match.url_name in REPEATABLE_ROUTES:
            return None
        if not (request.user.is_authenticated and "csrfmiddlewaretoken" in request.POST):
            return None
        digest = _digest(request)
        deadline = time.monotonic() + WAIT_SECONDS
        while not _claim(digest):
            first = Submission.objects.filter(digest=digest).first()
            if first and (first.answered or time.monotonic() > deadline):
                messages.info(request, _notice_about(first))
                return redirect(first.location or _page_of_the_form(request))
            time.sleep(0.05)
        request.submission = Submission.objects.filter(digest=digest)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        submission = getattr(request, "submission", None)
        if submission is None:
            return response
        # The answer to what was done must reach its sender, even if the disk is full by now.
        with suppress(DatabaseError):
            if response.status_code >= 400 or "Content-Disposition" in response:
                submission.delete()
            else:
                # The query may hold a patient's story, or words of a corpus that is deleted later.
                location = response.get("Location", "")
                submission.update(answered=True, location="" if "?" in location else location)
        return response


def _notice_about(first: Submission) -> str:
    if first.answered:
        return _("This was already sent, and is not done a second time.")
    return _("This was already sent, but has not finished. Check before you send it again.")


def _digest(request: HttpRequest) -> str:
    files = [_fingerprint(file) for _name, sent in request.FILES.lists() for file in sent or ()]
    parts = [request.user.pk, request.get_full_path(), list(request.POST.lists()), files]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _fingerprint(file: Any) -> tuple[str, str]:
    content = hashlib.file_digest(file.file, "sha256").hexdigest()
    file.seek(0)
    return file.name, content


def _claim(digest: str) -> bool:
    try:
        with transaction.atomic():
            Submission.objects.filter(sent_at__lt=timezone.now() - REMEMBERED).delete()
            Submission.objects.create(digest=digest)
    except IntegrityError:
        return False
    return True


def _page_of_the_form(request: HttpRequest) -> str:
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/"
