"""Ending a user's sessions."""

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone


def end_sessions(user: User) -> None:
    """Signs the user out in every browser. Django keeps no index from users to their sessions."""
    live = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    own = [each.pk for each in live if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=own).delete()
