"""`muchmore export_annotations`."""

import sys
from argparse import ArgumentParser
from typing import Any

from corpus.models import Document
from jobs import command
from jobs.core.errors import UserError
from wsd.core.formats.export_files import FORMATS
from wsd.services.exports import export


class Command(command.Command):
    """Exports a corpus's stored annotations, with curators' corrections."""

    help = "Writes a corpus with its annotations to standard output; brat as a zip archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("corpus", metavar="NAME")
        parser.add_argument("--format", choices=list(FORMATS), default="jsonl")

    def handle(self, *args: Any, **options: Any) -> None:
        documents = Document.objects.filter(corpus__name=options["corpus"])
        if not documents.exists():
            raise UserError(f"There is no corpus named “{options['corpus']}” with documents.")
        self.refresh()
        export(documents, options["format"], sys.stdout.buffer)
