"""The switch that closes the whole site to anonymous visitors."""

from django.conf import settings
from django.db import transaction

from accounts.models import Policy
from accounts.roles import Visitor
from accounts.services import audit


def sign_in_required() -> bool:
    """Whether the environment or an admin has closed the site to anonymous visitors."""
    return settings.REQUIRE_SIGN_IN or Policy.objects.filter(sign_in_required=True).exists()


@transaction.atomic
def require_sign_in(admin: Visitor, required: bool) -> None:
    """Closes the site to anonymous visitors or opens it, and audits an actual change."""
    Policy.objects.get_or_create(pk=1)
    if not Policy.objects.exclude(sign_in_required=required).update(sign_in_required=required):
        return
    if required:
        audit.record(admin, "required sign-in", "the site")
    else:
        audit.record(admin, "allowed anonymous use", "the site")
