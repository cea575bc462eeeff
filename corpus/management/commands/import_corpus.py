from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts import audit
from corpus.core.names import corpus_name
from jobs import command


class Command(command.Command):
    help = "Adds the documents in these files to a corpus, or updates them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the corpus; it is created if it is new")
        parser.add_argument(
            "files",
            metavar="FILE",
            nargs="+",
            type=Path,
            help="PubMed XML, JSON Lines, CSV, TSV, XLSX or line-aligned files, gzipped or not",
        )
        parser.add_argument(
            "--public", action="store_true", default=None, help="show the corpus to everyone"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name = corpus_name(options["name"])
        self.run_job(
            "import_corpus",
            f"Import into {name}",
            name=name,
            paths=[str(path.absolute()) for path in options["files"]],
            public=options["public"],
        )
        audit.record(None, "imported into corpus", name)
