"""The trail of who changed what."""

from django.db.models import Q, QuerySet

from accounts.models import AuditEntry
from accounts.roles import Visitor

SEARCH_CHARACTERS = 200


def record(user: Visitor | None, action: str, subject: object) -> None:
    """Without a user, the change came from the command line."""
    name = user.get_username() if user else ""
    AuditEntry.objects.create(username=name, action=action, subject=str(subject))


def entries(search: str = "") -> QuerySet[AuditEntry]:
    """Newest first: those that hold every word."""
    found = AuditEntry.objects.all()
    for word in search[:SEARCH_CHARACTERS].split():
        found = found.filter(
            Q(username__icontains=word) | Q(action__icontains=word) | Q(subject__icontains=word)
        )
    return found
