"""Django's `makemessages`, with the project's own ways of marking text."""

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also collects the templates of `linguistics.messages`, and the actions of `audit.record`."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *("--keyword=message", "--keyword=counted:1,2", "--keyword=record:2,3t"),
    ]
