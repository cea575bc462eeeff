"""API tokens. Only a digest is stored, so a copy of the database opens nothing."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import ApiToken
from accounts.roles import Role, Visitor, has_role
from accounts.services import audit


@transaction.atomic
def issue(user: User, name: str) -> tuple[ApiToken, str]:
    """Creates a token and returns it with its secret, which cannot be had again."""
    secret = f"mm_{secrets.token_urlsafe(32)}"
    token = ApiToken.objects.create(user=user, name=name, digest=_digest(secret))
    audit.record(user, "created API token", token)
    return token, secret


def find(secret: str) -> ApiToken | None:
    """Looks up an active user's token by its secret, and notes the day of its use."""
    usable = ApiToken.objects.select_related("user").filter(user__is_active=True)
    token = usable.filter(digest=_digest(secret)).first()
    # By the day, so that reading does not wait for the database's one writer each time.
    if token and token.last_used_on != (today := timezone.localdate()):
        ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
    return token


def revocable_by(user: Visitor) -> QuerySet[ApiToken]:
    """Lists the user's own tokens; for an admin, everyone's."""
    tokens = ApiToken.objects.select_related("user")
    return tokens if has_role(user, Role.ADMIN) else tokens.filter(user=user.pk)


@transaction.atomic
def revoke(user: Visitor, token: ApiToken) -> None:
    """Deletes the token, and audits that unless it was already gone."""
    if ApiToken.objects.filter(pk=token.pk).delete()[0]:
        audit.record(user, "revoked API token", token)


def revoke_all(admin: Visitor, owner: User) -> None:
    """Revokes each token of the owner."""
    for token in owner.api_tokens.all():
        revoke(admin, token)


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
