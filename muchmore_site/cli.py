"""The `muchmore` command: Django's, on a home that is created and migrated first."""

import gc
import os
import sys

import django
from django.core.management import execute_from_command_line
from django.db import DatabaseError

NEED_NO_HOME = {"help", "version", "makemigrations", "makemessages", "migrate"}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    asks_for_help = command.startswith("-") or {"-h", "--help"} & {*sys.argv}
    try:
        set_up(with_home=not (asks_for_help or command in NEED_NO_HOME))
    except (OSError, DatabaseError) as error:
        sys.exit(f"The home or its database cannot be opened (see MUCHMORE_HOME): {error}")
    execute_from_command_line(["muchmore", *sys.argv[1:]])


def set_up(with_home: bool = True) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "muchmore_site.settings"
    # Work is spread over processes; threads inside the numeric libraries would only compete.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Annotation makes millions of short-lived tuples and no cycles; the default collects too often.
    gc.set_threshold(100_000, 20, 100)
    django.setup()
    if with_home:
        from muchmore_site.home import prepare_home

        prepare_home()
