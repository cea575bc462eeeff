"""How often one client may ask: a signed-in user, or else an address."""

import ipaddress
import time
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from rest_framework.throttling import BaseThrottle

WINDOW_SECONDS = 60


def client_address(request: HttpRequest) -> str | None:
    """Returns the client's IP address; behind a trusted proxy, the one that the proxy saw."""
    # The proxy appends the address that it saw; what stands before it, the client wrote.
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.HTTPS else ""
    try:
        return str(ipaddress.ip_address(forwarded.rpartition(",")[2].strip()))
    except ValueError:
        return request.META.get("REMOTE_ADDR")


def seconds_to_wait(request: HttpRequest) -> int:
    """Counts the request. 0 means that it may go ahead."""
    if not settings.RATE_LIMIT:
        return 0
    window, passed = divmod(int(time.time()), WINDOW_SECONDS)
    key = f"requests:{window}:{request.user.pk or client_address(request)}"
    count = 1 if cache.add(key, 1, 2 * WINDOW_SECONDS) else cache.incr(key)
    return WINDOW_SECONDS - passed if count > settings.RATE_LIMIT else 0


class ClientThrottle(BaseThrottle):
    """Applies the pages' rate limit to the API, once its client is known."""

    def allow_request(self, request: Any, view: Any) -> bool:
        self._seconds = seconds_to_wait(request)
        return not self._seconds

    def wait(self) -> float:
        return self._seconds
