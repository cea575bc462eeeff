"""The `muchmore` command: Django's, on a home that is created and migrated first."""

import os
import sys

import django
from django.core.management import execute_from_command_line
from django.db import DatabaseError

NEED_NO_HOME = {"help", "version", "makemigrations", "makemessages", "migrate"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "muchmore_site.settings"
    # Work is spread over processes; threads inside the numeric libraries would only compete.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if not (command in NEED_NO_HOME or command.startswith("-") or {"-h", "--help"} & {*sys.argv}):
        try:
            django.setup()
            from muchmore_site.home import prepare_home

            prepare_home()
        except (OSError, DatabaseError) as error:
            sys.exit(f"The home cannot be opened (see MUCHMORE_HOME): {error}")
    execute_from_command_line(["muchmore", *sys.argv[1:]])
