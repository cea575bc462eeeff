"""Who may do what. A role is a group of that name; admins are superusers and hold every role."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Any

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from rest_framework.permissions import SAFE_METHODS, BasePermission

Visitor = AbstractBaseUser | AnonymousUser
View = Callable[..., HttpResponseBase]


class Role(StrEnum):
    """What a user may do. Everyone who is signed in is a clinician."""

    CLINICIAN = "clinician"
    CURATOR = "curator"
    RESEARCHER = "researcher"
    ADMIN = "admin"


def has_role(user: Visitor, role: Role) -> bool:
    """Whether the visitor is an active user with this role; an admin has them all."""
    if not (isinstance(user, User) and user.is_active):
        return False
    if user.is_superuser or role == Role.CLINICIAN:
        return True
    return role != Role.ADMIN and user.groups.filter(name=role).exists()


def role_required(role: Role) -> Callable[[View], View]:
    """Guards a page: visitors are sent to sign in, and users without the role get 403."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not has_role(request.user, role):
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return guarded

    return guard


def roles_in_templates(request: HttpRequest) -> dict[str, dict[str, bool]]:
    """Gives templates `roles.curator` and the like, so that they offer only what is allowed."""
    user = getattr(request, "user", AnonymousUser())
    return {"roles": {role.value: has_role(user, role) for role in Role}}


class _HasRole(BasePermission):
    role: Role

    def has_permission(self, request: Any, view: Any) -> bool:
        return has_role(request.user, self.role)


class IsAdmin(_HasRole):
    """Opens an API view to admins."""

    role = Role.ADMIN


class IsCurator(_HasRole):
    """Opens an API view to curators and admins."""

    role = Role.CURATOR


class IsResearcher(_HasRole):
    """Opens an API view to researchers and admins."""

    role = Role.RESEARCHER


class AdminWrites(IsAdmin):
    """The API's default: anyone reads, and only admins change anything."""

    def has_permission(self, request: Any, view: Any) -> bool:
        return request.method in SAFE_METHODS or super().has_permission(request, view)
