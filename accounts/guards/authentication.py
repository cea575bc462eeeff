"""How the API learns who is asking."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from drf_spectacular.authentication import BasicScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, BasicAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from accounts.services import policy, tokens


class PasswordAuthentication(BasicAuthentication):
    """HTTP Basic, with wrong passwords counted towards the same lock-out as on the page."""

    def authenticate_credentials(self, userid: str, password: str, request: Any = None) -> Any:
        if "\0" in userid:
            raise AuthenticationFailed
        # axes marks the request it is given, and its middleware sees only Django's own.
        return super().authenticate_credentials(userid, password, request._request)


class TokenAuthentication(BaseAuthentication):
    """Accepts an API token in the header `Authorization: Bearer` or `Token`."""

    def authenticate(self, request: Request) -> Any:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        if token := tokens.find(secret.strip()):
            return token.user, token
        raise AuthenticationFailed(_("The token is unknown or revoked."))


class AnonymousAccess(BaseAuthentication):
    """Refuses anonymous clients if sign-in is required, whatever a view's permissions are."""

    def authenticate(self, request: Request) -> None:
        if policy.sign_in_required():
            raise NotAuthenticated


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    """Answers 429, as a page or as JSON, to a client that gave too many wrong passwords."""
    response: HttpResponse
    if request.path_info.startswith("/api/"):
        response = JsonResponse({"detail": _("Too many attempts")}, status=429)
    else:
        response = render(request, "accounts/locked.html", status=429)
    response["Retry-After"] = int(settings.AXES_COOLOFF_TIME.total_seconds())
    return response


class _PasswordScheme(BasicScheme):
    target_class = PasswordAuthentication  # type: ignore[assignment]


class _TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "tokenAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class _NoScheme(OpenApiAuthenticationExtension):
    target_class = AnonymousAccess
    name: list[str] = []

    def get_security_requirement(self, auto_schema: Any) -> list[Any]:
        return []

    def get_security_definition(self, auto_schema: Any) -> list[Any]:
        return []
