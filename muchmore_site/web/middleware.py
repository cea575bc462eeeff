"""What holds for every request and response."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.guards import rate_limit
from accounts.guards.authentication import AnonymousAccess
from accounts.services import policy

View = Callable[[HttpRequest], HttpResponse]
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
OPEN_ROUTES = {"health", "login", "logout", "set_language"}
# These name the parameter at fault, and the search page still answers without it.
CHECK_OWN_PARAMETERS = {"search", "api-search", "api-completions"}


def content_security_policy(get_response: View) -> View:
    """Middleware that forbids pages to load anything from elsewhere, or to be framed."""

    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return add_policy


def private_caching(get_response: View) -> View:
    """Middleware that keeps pages from shared caches, and a user's also from their browser's."""

    def mark(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_cache_control(response, private=True)
        if request.user.is_authenticated:
            patch_cache_control(response, no_store=True)
        return response

    return mark


class Gate(MiddlewareMixin):
    """Turns away NUL bytes, and anonymous visitors who must sign in or ask too often."""

    def process_view(self, request: HttpRequest, view: Any, *_arguments: Any) -> Any:
        route = request.resolver_match.url_name if request.resolver_match else None
        if route not in CHECK_OWN_PARAMETERS and _holds_nul(request):
            return _refusal(request, _("The request holds a NUL character."), 400)
        if route == "health" or request.user.is_authenticated:
            return None
        # The API knows its client only after reading the token, so it does both checks itself.
        authenticators = getattr(getattr(view, "cls", None), "authentication_classes", ())
        if AnonymousAccess in authenticators and route != "api-docs":
            return None
        if seconds := rate_limit.seconds_to_wait(request):
            response = _refusal(request, _("Too many requests. Try again in a minute."), 429)
            response["Retry-After"] = seconds
            return response
        if route in OPEN_ROUTES or not policy.sign_in_required():
            return None
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        return redirect_to_login(request.get_full_path())


def _holds_nul(request: HttpRequest) -> bool:
    """PostgreSQL cannot store or compare the character, and no real input has it."""
    fields = (*request.GET.lists(), *request.POST.lists())
    return "\0" in request.path or any("\0" in "".join([name, *texts]) for name, texts in fields)


def _refusal(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": reason}, status=status)
    return render(request, "site/refused.html", {"reason": reason}, status=status)
