"""The `muchmore` command: Django's, on a home that is created and migrated first."""

import gc
import io
import os
import sys
import textwrap
from importlib import metadata

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError

from jobs.files import disk

NEED_NO_HOME = {"help", "version", "makemigrations", "makemessages", "migrate"}


def main() -> None:
    """Runs the command that the arguments name, on a home that is ready for it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Output is read again as a file, and the locale's encoding may lack its letters.
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = sys.argv[1:] or ["help"]
    command = arguments[0]
    asks_for_help = command.startswith("-") or {"-h", "--help"} & {*arguments}
    try:
        set_up(with_home=False)
        if not (asks_for_help or command in NEED_NO_HOME) and command in get_commands():
            open_home(command)
    except (OSError, DatabaseError) as error:
        if disk.ran_full(error):
            sys.exit(disk.full_message())
        sys.exit(f"The home or its database cannot be opened (see MUCHMORE_HOME): {error}")
    if arguments in (["help"], ["-h"], ["--help"]):
        print(overview())
    elif arguments in (["version"], ["--version"]):
        print(metadata.version("muchmore"))
    else:
        _run(arguments)


def _run(arguments: list[str]) -> None:
    try:
        execute_from_command_line(["muchmore", *arguments])
    except (OSError, DatabaseError) as error:
        # MuchMore's commands say so themselves; this is for Django's.
        if disk.ran_full(error):
            sys.exit(disk.full_message())
        raise


def overview() -> str:
    """Lists MuchMore's own commands, each with what it does."""
    from jobs.command import Command

    lines = ["Usage: muchmore COMMAND [OPTIONS]", "", "Commands:"]
    for name, app in sorted(get_commands().items()):
        own = None if app.startswith("django") else load_command_class(app, name)
        if isinstance(own, Command):
            start = f"  {name:<20}"
            lines += textwrap.wrap(own.help, 100, initial_indent=start, subsequent_indent=" " * 22)
    return "\n".join([*lines, "", "Run `muchmore COMMAND --help` for a command's options."])


def set_up(with_home: bool = True) -> None:
    """Sets Django up for batch work and, unless told otherwise, opens the home."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "muchmore_site.settings"
    # Work is spread over processes; threads inside the numeric libraries would only compete.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Annotation makes millions of short-lived tuples and no cycles; the default collects too often.
    gc.set_threshold(100_000, 20, 100)
    django.setup()
    if with_home:
        open_home("python")


def open_home(command: str) -> None:
    """Readies the home for this process, and clears away what a killed one left."""
    from muchmore_site.home import prepare_home, register_process
    from muchmore_site.operations.backups import remove_leftovers

    # First, as the room that it frees may be needed to open the database at all.
    remove_leftovers()
    prepare_home()
    register_process(command)
