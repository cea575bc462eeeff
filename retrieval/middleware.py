"""The middleware that gives each searching request a place in a queue and a time budget."""

from collections.abc import Callable
from contextlib import ExitStack

from django.http import HttpRequest, HttpResponse

from accounts.guards.rate_limit import client_address
from retrieval.core.limits.budget import Budget, limited_by
from retrieval.core.limits.turns import SearchQueue

View = Callable[[HttpRequest], HttpResponse]
ANONYMOUS_SECONDS = 10
SIGNED_IN_SECONDS = 30
# Two queues, so that no crowd of visitors keeps a user waiting.
_anonymous, _signed_in = SearchQueue(), SearchQueue()


def search_budget(get_response: View) -> View:
    """Queues a request at its first use of the index, by when the API knows its user."""

    def limit(request: HttpRequest) -> HttpResponse:
        def begin() -> int:
            if request.user.is_authenticated:
                held.enter_context(_signed_in.turn(request.user.pk))
                return SIGNED_IN_SECONDS
            held.enter_context(_anonymous.turn(client_address(request)))
            return ANONYMOUS_SECONDS

        with ExitStack() as held, limited_by(Budget(begin)):
            return get_response(request)

    return limit
