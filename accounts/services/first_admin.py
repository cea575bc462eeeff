"""The account that a new home starts with."""

import secrets

from django.contrib.auth.models import User

NAME = "admin"


def create_first_admin() -> str | None:
    """Creates the first admin and returns its password; None if the home has one already."""
    if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username=NAME):
        return None
    password = secrets.token_urlsafe(12)
    User.objects.create_superuser(NAME, password=password)
    return password
