"""`muchmore backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.services import audit
from jobs import command
from muchmore_site.operations.backups import back_up


class Command(command.Command):
    """Writes a backup, and warns of each corpus whose import had not finished."""

    help = "Saves the home to a zip file. The portal may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        for warning in back_up(options["file"]):
            self.stderr.write(warning, style_func=str)
        audit.record(None, "made a backup", options["file"].name)
        self.stdout.write(str(options["file"]))
