"""`muchmore evaluate`."""

import json
from argparse import ArgumentParser
from typing import Any

from evaluation.core.measures.definitions import EvaluationKind
from evaluation.models import EvaluationRun
from evaluation.reports import exports
from evaluation.services import runs
from jobs import command
from jobs.core.errors import UserError


class Command(command.Command):
    """Runs the evaluations as a job, or takes the latest runs, and prints them."""

    help = "Runs and stores the evaluations, and prints their tables in Markdown."

    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = [kind.value for kind in EvaluationKind]
        parser.add_argument("--json", action="store_true", help="print JSON instead")
        parser.add_argument("--only", action="append", choices=kinds, help="may be repeated")
        parser.add_argument("--seed", type=int, default=0, help="of resampling and hidden terms")
        parser.add_argument("--stored", action="store_true", help="only print the latest runs")

    def handle(self, *args: Any, **options: Any) -> None:
        kinds = [
            kind.value for kind in EvaluationKind if kind in (options["only"] or EvaluationKind)
        ]
        if not 0 <= options["seed"] <= runs.MAX_SEED:
            raise UserError(f"--seed must lie between 0 and {runs.MAX_SEED}.")
        found = EvaluationRun.objects.all()
        if not options["stored"]:
            self.refresh()
            result = self.run_job("evaluate", runs.TITLE, kinds=kinds, seed=options["seed"])
            found = found.filter(pk__in=result["runs"])
        latest = (found.filter(kind=kind).first() for kind in kinds)
        views = [runs.RunView(run, None) for run in latest if run]
        if not views:
            raise UserError("No run is stored yet. Leave out --stored to make one.")
        for view in views:
            for warning in exports.warnings(view):
                self.stderr.write(f"{view.kind}: {warning}", style_func=str)
        if options["json"]:
            answer = {"runs": [exports.as_json(view) for view in views]}
            self.stdout.write(json.dumps(answer, allow_nan=False))
        else:
            self.stdout.write("\n".join(map(exports.as_markdown, views)))
