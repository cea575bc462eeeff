"""The trail of who changed what."""

from accounts.models import AuditEntry
from accounts.roles import Visitor


def record(user: Visitor | None, action: str, subject: object) -> None:
    """Without a user, the change came from the command line."""
    name = user.get_username() if user else ""
    AuditEntry.objects.create(username=name, action=action, subject=str(subject))
