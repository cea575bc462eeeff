"""The trail of who changed what."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.message_fields import english_text
from accounts.models import AuditEntry
from accounts.roles import Visitor

SEARCH_CHARACTERS = 200


def record(user: Visitor | None, action: str, subject: object) -> None:
    """Adds an entry to the trail. Without a user, the change came from the command line.

    The action is stored in English and translated when shown. `makemessages` finds it if the call
    spells it out; mark any other with `gettext_noop`.
    """
    name = user.get_username() if user else ""
    AuditEntry.objects.create(username=name, action=action, subject=str(subject))


def entries(search: str = "") -> QuerySet[AuditEntry]:
    """Finds the entries that hold every word, newest first; actions also in translation."""
    found = AuditEntry.objects.alias(subject_text=english_text("subject"))
    actions = AuditEntry.objects.order_by().values_list("action", flat=True).distinct()
    for word in search[:SEARCH_CHARACTERS].split():
        meant = [a for a in actions if a and word.casefold() in f"{a} {gettext(a)}".casefold()]
        found = found.filter(
            Q(username__icontains=word) | Q(action__in=meant) | Q(subject_text__icontains=word)
        )
    return found
