"""`muchmore disambiguate`."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from jobs import command
from wsd import sense_model
from wsd.annotations import current_annotator
from wsd.core.formats.inputs import read_rows
from wsd.core.formats.instances import given_instance, pose
from wsd.core.methods.registry import Method, Window


class Command(command.Command):
    """Runs one disambiguator on given instances, so that outside scorers can compare methods."""

    help = "Chooses among the candidates of each instance in a JSONL file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.jsonl", type=Path)
        parser.add_argument("--method", choices=[m.value for m in Method], default="default")
        parser.add_argument(
            "--window",
            choices=[window.value for window in Window],
            default="document",
            help="for relations, hierarchy, coindexing and vote",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        instances = read_rows(options["file"], given_instance)
        self.refresh()
        method, annotator = Method(options["method"]), current_annotator()
        disambiguator = sense_model.resources().disambiguator(method, Window(options["window"]))
        for instance in instances:
            decision = disambiguator.choose(*pose(instance, annotator, method == Method.BILINGUAL))
            answer = {
                "id": instance.id,
                "concept": decision.concept if decision else None,
                "method": method,
                "confidence": decision.score if decision else None,
                "evidence": decision.evidence if decision else [],
                "rivals": dict(decision.rivals) if decision else {},
            }
            self.stdout.write(json.dumps(answer))
