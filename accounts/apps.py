"""The app's configuration."""

from django.apps import AppConfig
from django.utils.formats import get_format
from django.utils.translation import gettext, ngettext

from linguistics.messages import Catalogue, use_catalogue


class AccountsConfig(AppConfig):
    """Gives stored messages Django's translations, as the lowest app that knows Django."""

    name = "accounts"

    def ready(self) -> None:
        use_catalogue(Catalogue(gettext, ngettext, _separators))


def _separators() -> str:
    return get_format("THOUSAND_SEPARATOR") + get_format("DECIMAL_SEPARATOR")
