from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts import audit
from jobs import command
from muchmore_site.backups import back_up


class Command(command.Command):
    help = "Saves the home to a zip file. The portal may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        back_up(options["file"])
        audit.record(None, "made a backup", options["file"].name)
        self.stdout.write(str(options["file"]))
