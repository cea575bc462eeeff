"""What the two import commands share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs.command import Command
from linguistics.messages import message
from terminology.services.releases import IMPORT_TITLES


class ImportCommand(Command):
    """Runs the job `import_KIND` on the files that are named on the command line."""

    kind: str
    # Each option that narrows the import, with its help.
    filters: dict[str, str] = {}

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="or folder or archive"
        )
        parser.add_argument(
            "--release",
            default="",
            help="the files' version; by default their own, or a year in their names",
        )
        parser.add_argument("--licence", default="", help="a notice to show with the files")
        for name, help in self.filters.items():
            parser.add_argument(f"--{name}", default="", metavar="LIST", help=help)

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        self.run_job(
            f"import_{self.kind}",
            message(IMPORT_TITLES[self.kind]),
            paths=[str(file.absolute()) for file in files],
            version=options["release"],
            licence=options["licence"],
            **{name: options[name] for name in self.filters},
        )
