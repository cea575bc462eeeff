"""`muchmore annotate`."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs import command
from wsd.annotations import current_annotator
from wsd.core.formats.export import version_as_json
from wsd.core.formats.inputs import read_texts


class Command(command.Command):
    """Annotates a file's documents with the home's terminology and sense model."""

    help = "Prints the mentions in each document of a JSONL file. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.jsonl", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        texts = read_texts(options["file"])
        self.refresh()
        annotator = current_annotator()
        for given in texts:
            version = given.version
            analysis = annotator.annotate(version.text, version.lang, given.journal)
            found = version_as_json(version, analysis.mentions)
            del found["title"], found["text"]
            self.stdout.write(json.dumps({"id": given.id, **found}))
