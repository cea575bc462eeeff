"""`muchmore restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.services import audit
from jobs import command
from muchmore_site.operations.backups import restore


class Command(command.Command):
    """Copies the rows and uploads of a backup, then builds everything derived."""

    help = "Fills this home, embedded or on servers, from a backup or from an embedded home."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", metavar="FILE.zip|HOME", type=Path)
        parser.add_argument("--replace", action="store_true", help="lose what this home holds")

    def handle(self, *args: Any, **options: Any) -> None:
        for warning in restore(options["source"], options["replace"]):
            self.stderr.write(warning, style_func=str)
        audit.record(None, "restored", options["source"].name)
        self.refresh()
        self.stderr.write(f"Restored {options['source']}.", style_func=str)
