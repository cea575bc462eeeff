from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also collects the templates of `linguistics.messages`."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *("--keyword=message", "--keyword=counted:1,2"),
    ]
