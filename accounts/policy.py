"""The switch that closes the whole site to anonymous visitors."""

from django.conf import settings

from accounts import audit
from accounts.models import Policy
from accounts.roles import Visitor


def sign_in_required() -> bool:
    return settings.REQUIRE_SIGN_IN or Policy.objects.filter(sign_in_required=True).exists()


def require_sign_in(admin: Visitor, required: bool) -> None:
    Policy.objects.update_or_create(pk=1, defaults={"sign_in_required": required})
    audit.record(admin, "required sign-in" if required else "allowed anonymous use", "the site")
