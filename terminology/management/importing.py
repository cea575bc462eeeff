"""What the two import commands share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.command import Command
from terminology.releases import IMPORT_TITLES


class ImportCommand(Command):
    kind: str

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--release", default="", help="the files' version; by default a year in their names"
        )
        parser.add_argument("--licence", default="", help="a notice to show with the files")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        self.run_job(
            f"import_{self.kind}",
            IMPORT_TITLES[self.kind],
            paths=[str(file.absolute()) for file in files],
            version=options["release"],
            licence=options["licence"],
        )
