"""What an admin can do to users and access groups, from the pages and the API alike."""

from collections.abc import Collection, Iterable

from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.contrib.auth.models import Group, User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import ACCESS_PREFIX, AccessGroup
from accounts.roles import Role, Visitor

GROUP_NAME_CHARACTERS = 80
_GROUP_ROLES = (Role.CURATOR, Role.RESEARCHER)


def users() -> QuerySet[User]:
    return User.objects.prefetch_related("groups").order_by("-is_active", "username")


def roles_of(user: User) -> list[Role]:
    names = {group.name for group in user.groups.all()}
    admin = [Role.ADMIN] if user.is_superuser else []
    return [Role.CLINICIAN, *(role for role in _GROUP_ROLES if role in names), *admin]


def groups_of(user: User) -> list[AccessGroup]:
    ours = (group for group in user.groups.all() if group.name.startswith(ACCESS_PREFIX))
    return sorted((AccessGroup(group.pk, group.name) for group in ours), key=str)


@transaction.atomic
def create_user(
    admin: Visitor,
    username: str,
    password: str,
    roles: Collection[str] = (),
    groups: Iterable[Group] = (),
    active: bool = True,
) -> User:
    user = User(username=User.normalize_username(username))
    if User.objects.filter(username__iexact=user.username).exists():
        raise ValidationError(_("There is a user of that name already."))
    user.clean_fields(exclude=["password"])
    validate_password(password, user)
    user.set_password(password)
    user.save()
    _assign(user, roles, groups, active)
    audit.record(admin, "created user", _described(user))
    return user


@transaction.atomic
def change_user(
    admin: Visitor,
    user: User,
    roles: Collection[str] | None = None,
    groups: Iterable[Group] | None = None,
    active: bool | None = None,
    password: str = "",
) -> User:
    """What is left out stays as it is."""
    # The lock keeps two admins from demoting each other at the same moment.
    admins = User.objects.select_for_update().filter(is_superuser=True, is_active=True)
    is_last_admin = list(admins.order_by("pk").values_list("pk", flat=True)) == [user.pk]
    user = User.objects.get(pk=user.pk)
    roles = roles_of(user) if roles is None else roles
    active = user.is_active if active is None else active
    if is_last_admin and not (active and Role.ADMIN in roles):
        raise ValidationError(_("This is the last admin. Make someone else an admin first."))
    if password:
        validate_password(password, user)
        user.set_password(password)
        reset(username=user.username)
        audit.record(admin, "set password", user)
    before = _described(user)
    _assign(user, roles, groups_of(user) if groups is None else groups, active)
    if (after := _described(user)) != before:
        audit.record(admin, "changed user", after)
    return user


def _assign(user: User, roles: Collection[str], groups: Iterable[Group], active: bool) -> None:
    user.is_superuser, user.is_active = Role.ADMIN in roles, active
    user.save()
    held = [Group.objects.get_or_create(name=role)[0] for role in _GROUP_ROLES if role in roles]
    user.groups.set([group.pk for group in (*held, *groups)])


def _described(user: User) -> str:
    groups = ", ".join(map(str, groups_of(user)))
    state = "" if user.is_active else "; deactivated"
    return f"{user}: {', '.join(roles_of(user))}{groups and f'; in {groups}'}{state}"


def locked_names() -> set[str]:
    since = timezone.now() - settings.AXES_COOLOFF_TIME
    # axes keeps a row for each browser, and locks by their sum.
    locked = (
        AccessAttempt.objects.filter(attempt_time__gte=since)
        .values("username", "ip_address")
        .annotate(failures=Sum("failures_since_start"))
        .filter(failures__gte=settings.AXES_FAILURE_LIMIT)
    )
    return {name for attempts in locked if (name := attempts["username"])}


def unlock(admin: Visitor, user: User) -> None:
    reset(username=user.username)
    audit.record(admin, "lifted lock-out", user)


@transaction.atomic
def save_group(
    admin: Visitor,
    group: AccessGroup,
    name: str | None = None,
    members: Iterable[User] | None = None,
) -> AccessGroup:
    """Creates the group if it is new. What is left out stays as it is."""
    if name is not None:
        group.name = ACCESS_PREFIX + " ".join(name.split())
    if str(group).casefold() in list(Role):
        raise ValidationError(_("That is the name of a role. Name the group after its people."))
    if AccessGroup.objects.filter(name__iexact=group.name).exclude(pk=group.pk).exists():
        raise ValidationError(_("There is a group of that name already."))
    action = "changed group" if group.pk else "created group"
    group.save()
    if members is not None:
        group.user_set.set(members)
    names = ", ".join(group.user_set.order_by("username").values_list("username", flat=True))
    audit.record(admin, action, f"{group}: {names or 'no members'}")
    return group


@transaction.atomic
def delete_group(admin: Visitor, group: AccessGroup) -> None:
    audit.record(admin, "deleted group", group)
    Group.objects.filter(pk=group.pk).delete()
