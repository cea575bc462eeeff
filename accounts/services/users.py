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

from accounts.models import ACCESS_PREFIX, AccessGroup
from accounts.roles import Role, Visitor
from accounts.services import audit, tokens
from accounts.services.sessions import end_sessions
from linguistics.messages import Message, joined, message

GROUP_NAME_CHARACTERS = 80
_GROUP_ROLES = (Role.CURATOR, Role.RESEARCHER)


def users() -> QuerySet[User]:
    """Lists all accounts by name, the active ones first."""
    return User.objects.prefetch_related("groups").order_by("-is_active", "username")


def roles_of(user: User) -> list[Role]:
    """Lists the roles that the user was given, beginning with clinician."""
    names = {group.name for group in user.groups.all()}
    admin = [Role.ADMIN] if user.is_superuser else []
    return [Role.CLINICIAN, *(role for role in _GROUP_ROLES if role in names), *admin]


def role_names(user: User) -> list[Message]:
    """The user's roles as the audit trail and a refused form name them."""
    names = {
        Role.CLINICIAN: message("clinician"),
        Role.CURATOR: message("curator"),
        Role.RESEARCHER: message("researcher"),
        Role.ADMIN: message("admin"),
    }
    return [names[role] for role in roles_of(user)]


def member_names(group: AccessGroup) -> list[str]:
    """The user names of the group's members, in order."""
    return list(group.user_set.order_by("username").values_list("username", flat=True))


def groups_of(user: User) -> list[AccessGroup]:
    """Lists the user's access groups by name, from prefetched rows if there are any."""
    ours = (group for group in user.groups.all() if group.name.startswith(ACCESS_PREFIX))
    return sorted((AccessGroup(group.pk, group.name) for group in ours), key=str)


def lock() -> list[int]:
    """Holds off other changes to users and groups until the transaction ends.

    It locks the active admins, whose ids it returns, so two cannot demote each other at once.
    """
    admins = User.objects.select_for_update().filter(is_superuser=True, is_active=True)
    return list(admins.order_by("pk").values_list("pk", flat=True))


@transaction.atomic
def create_user(
    admin: Visitor,
    username: str,
    password: str,
    roles: Collection[str] = (),
    groups: Iterable[Group] = (),
    active: bool = True,
) -> User:
    """Creates an account. Raises ValidationError for a taken name or a weak password."""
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
    revoke_tokens: bool = False,
) -> User:
    """Changes what is given of an account. Raises ValidationError if no admin would be left."""
    is_last_admin = lock() == [user.pk]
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
    # Also on reactivation: a user who was deactivated by other means may still have both.
    if active != user.is_active:
        end_sessions(user)
    if revoke_tokens or active != user.is_active:
        tokens.revoke_all(admin, user)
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
    parts = [
        joined(", ", role_names(user)),
        groups and message("in {groups}", groups=groups),
        "" if user.is_active else message("deactivated"),
    ]
    return joined(": ", [user, joined("; ", filter(None, parts))])


def locked_names() -> set[str]:
    """Returns the user names that are locked out after wrong passwords."""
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
    """Forgets the user's wrong passwords, so that they can sign in at once."""
    was_locked = user.username in locked_names()
    reset(username=user.username)
    if was_locked:
        audit.record(admin, "lifted lock-out", user)


@transaction.atomic
def save_group(
    admin: Visitor,
    group: AccessGroup,
    name: str | None = None,
    members: Iterable[User] | None = None,
) -> AccessGroup:
    """Creates the group if it is new. What is left out stays as it is."""
    lock()
    before = _group_described(group) if group.pk else None
    if name is not None:
        group.name = ACCESS_PREFIX + " ".join(name.split())
    if str(group).casefold() in list(Role):
        raise ValidationError(_("That is the name of a role. Name the group after its people."))
    if AccessGroup.objects.filter(name__iexact=group.name).exclude(pk=group.pk).exists():
        raise ValidationError(_("There is a group of that name already."))
    group.save()
    if members is not None:
        group.user_set.set(members)
    if before is None:
        audit.record(admin, "created group", _group_described(group))
    elif (after := _group_described(group)) != before:
        audit.record(admin, "changed group", after)
    return group


def _group_described(group: AccessGroup) -> str:
    return joined(": ", [group, ", ".join(member_names(group)) or message("no members")])


@transaction.atomic
def delete_group(admin: Visitor, group: AccessGroup) -> None:
    """Deletes an access group, and with it the grants of corpora to it."""
    if Group.objects.filter(pk=group.pk).delete()[0]:
        audit.record(admin, "deleted group", group)
