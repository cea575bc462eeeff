"""The pages for users, groups, tokens and the audit trail."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Model
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from accounts.forms import ROLE_NAMES, GroupForm, NewUserForm, TokenForm, UserForm
from accounts.guards.stale_forms import State, drawn_from, stale_form_error
from accounts.models import AccessGroup
from accounts.roles import Role, has_role, role_required
from accounts.services import audit, policy, tokens, users

M = TypeVar("M", bound=Model)
PAGE_SIZE = 50


class PasswordChange(auth_views.PasswordChangeView):
    """Lets users change their own password, and audits it."""

    template_name = "accounts/password.html"
    success_url = reverse_lazy("search")

    def form_valid(self, form: Any) -> HttpResponse:
        audit.record(self.request.user, "changed password", self.request.user)
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)


@role_required(Role.ADMIN)
def user_list(request: HttpRequest) -> HttpResponse:
    """Lists users and groups, with the switch that closes the site."""
    found = users.users().filter(username__icontains=request.GET.get("q", "").strip()[:150])
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [(user, _role_names(user), users.groups_of(user)) for user in page],
        "locked": users.locked_names(),
        "groups": AccessGroup.objects.annotate(size=Count("user")).order_by("name"),
        "sign_in_required": policy.sign_in_required(),
        "sign_in_fixed": settings.REQUIRE_SIGN_IN,
    }
    return render(request, "accounts/users.html", context)


def _role_names(user: User) -> list[str]:
    roles = users.roles_of(user)
    return [str(ROLE_NAMES[role]) for role in roles[1:] or roles]


@role_required(Role.ADMIN)
def new_user(request: HttpRequest) -> HttpResponse:
    """Shows and takes the form for a new account."""
    form = NewUserForm(_posted(request))
    if _saved(request, form, partial(users.create_user, request.user)):
        return redirect("users")
    return _form_page(request, "accounts/user.html", form)


@role_required(Role.ADMIN)
def edit_user(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows and takes an account's form, unless the account changed after it was drawn."""
    with _locked_if_posted(request, User, pk) as person:
        state: State = {
            gettext_noop("Roles"): users.role_names(person),
            gettext_noop("Groups"): [str(group) for group in users.groups_of(person)],
            gettext_noop("May sign in"): person.is_active,
        }
        initial = {
            "roles": users.roles_of(person),
            "groups": users.groups_of(person),
            "active": person.is_active,
        }
        stale = stale_form_error(request.POST, state)
        form = UserForm(None if stale else _posted(request), initial=initial)
        changed = _saved(request, form, partial(users.change_user, request.user, person))
    if changed:
        update_session_auth_hash(request, changed)
        stays_admin = changed != request.user or has_role(changed, Role.ADMIN)
        return redirect("users" if stays_admin else "search")
    if not person.api_tokens.exists():
        del form.fields["revoke_tokens"]
    context = {"person": person, "locked": person.username in users.locked_names()}
    return _form_page(request, "accounts/user.html", form, state, stale, **context)


@require_POST
@role_required(Role.ADMIN)
def unlock_user(request: HttpRequest, pk: int) -> HttpResponse:
    """Lifts a user's lock-out."""
    person = get_object_or_404(User, pk=pk)
    users.unlock(request.user, person)
    messages.success(request, _("%(name)s can sign in again.") % {"name": person})
    return redirect("users")


@role_required(Role.ADMIN)
def new_group(request: HttpRequest) -> HttpResponse:
    """Shows and takes the form for a new access group."""
    form = GroupForm(_posted(request))
    if _saved(request, form, partial(users.save_group, request.user, AccessGroup())):
        return redirect("users")
    return _form_page(request, "accounts/group.html", form)


@role_required(Role.ADMIN)
def edit_group(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows and takes a group's form, unless the group changed after it was drawn."""
    with _locked_if_posted(request, AccessGroup, pk) as group:
        name, state = str(group), _state_of(group)
        stale = stale_form_error(request.POST, state)
        initial = {"name": name, "members": list(group.user_set.all())}
        form = GroupForm(None if stale else _posted(request), initial=initial)
        if _saved(request, form, partial(users.save_group, request.user, group)):
            return redirect("users")
    return _form_page(request, "accounts/group.html", form, state, stale, name=name, pk=pk)


@require_POST
@role_required(Role.ADMIN)
def delete_group(request: HttpRequest, pk: int) -> HttpResponse:
    """Deletes a group, unless it changed after its page was drawn."""
    with _locked_if_posted(request, AccessGroup, pk) as group:
        if stale := stale_form_error(request.POST, _state_of(group)):
            messages.error(request, stale)
            return redirect("group", pk)
        users.delete_group(request.user, group)
    messages.success(request, _("The group is deleted."))
    return redirect("users")


def _state_of(group: AccessGroup) -> State:
    return {
        gettext_noop("Group name"): str(group),
        gettext_noop("Members"): users.member_names(group),
    }


@require_POST
@role_required(Role.ADMIN)
def set_sign_in(request: HttpRequest) -> HttpResponse:
    """Closes the site to anonymous visitors, or opens it."""
    policy.require_sign_in(request.user, request.POST.get("required") != "no")
    return redirect("users")


@login_required
def token_list(request: HttpRequest) -> HttpResponse:
    """Lists the tokens that the user may revoke, and issues a new one."""
    form, secret = TokenForm(_posted(request)), ""
    if form.is_valid():
        # Shown in this response, since a redirect would have to store it somewhere.
        _token, secret = tokens.issue(cast(User, request.user), form.cleaned_data["name"])
        form = TokenForm()
    listed = tokens.revocable_by(request.user)
    return _form_page(request, "accounts/tokens.html", form, tokens=listed, secret=secret)


@require_POST
@login_required
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    """Revokes one of the user's tokens; an admin may revoke anyone's."""
    tokens.revoke(request.user, get_object_or_404(tokens.revocable_by(request.user), pk=pk))
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")


@role_required(Role.ADMIN)
def audit_trail(request: HttpRequest) -> HttpResponse:
    """Lists and searches the audit trail."""
    entries = audit.entries(request.GET.get("q", ""))
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "accounts/audit.html", {"page": page})


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _saved(request: HttpRequest, form: Form, save: Callable[..., Any]) -> Any:
    if not form.is_valid():
        return None
    try:
        saved = save(**form.cleaned_data)
    except ValidationError as refusal:
        form.add_error(None, refusal.messages)
        return None
    messages.success(request, _("%(name)s is saved.") % {"name": saved})
    return saved


@contextmanager
def _locked_if_posted(request: HttpRequest, model: type[M], pk: int) -> Iterator[M]:
    """The row, which no other form can change between the check of its state and the saving."""
    if request.method != "POST":
        yield get_object_or_404(model, pk=pk)
        return
    with transaction.atomic():
        users.lock()
        yield get_object_or_404(model, pk=pk)


def _form_page(
    request: HttpRequest,
    template: str,
    form: Any,
    state: State | None = None,
    stale: str | None = None,
    **context: Any,
) -> HttpResponse:
    """A stale form is drawn anew from the present state, under what has changed."""
    context |= {"form": form, "stale": stale, "drawn_from": drawn_from(state) if state else ""}
    return render(request, template, context, status=409 if stale else 400 if form.errors else 200)
