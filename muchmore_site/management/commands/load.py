from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs import command
from muchmore_site.bundle import read_bundle


class Command(command.Command):
    help = "Loads everything that DIR/bundle.toml lists. Safe to repeat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        read_bundle(options["folder"])
        folder = options["folder"].absolute()
        self.run_job("load", f"Load {folder.name}", folder=str(folder))
