import csv
from argparse import ArgumentParser
from typing import Any

from corpus.core.language_codes import language_code
from jobs.command import Command as BaseCommand
from linguistics.messages import message
from mining import pipeline
from mining.services import proposals
from mining.tasks import MEASURES


class Command(BaseCommand):
    help = "Finds new terms in parallel text and prints those that pass the filter."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lang", required=True, help=", ".join(pipeline.TARGET_LANGUAGES))
        parser.add_argument(
            "--precision", type=float, help="the share of right terms to aim for, such as 0.9"
        )
        purpose = parser.add_mutually_exclusive_group()
        purpose.add_argument("--accept", action="store_true", help="add them, marked as mined")
        purpose.add_argument(
            "--evaluate", action="store_true", help="measure the filters on hidden terms instead"
        )

    def handle(
        self, lang: str, precision: float | None, accept: bool, evaluate: bool, **options: Any
    ) -> None:
        lang = language_code(lang) or lang
        pipeline.check(lang, precision)
        self.refresh()
        table = csv.writer(self.stdout, delimiter="\t", lineterminator="\n")
        if evaluate:
            result = self.run_job(
                "evaluate_mining",
                message("Evaluate mining ({lang})", lang=lang),
                lang=lang,
                precision=precision,
            )
            table.writerow(("filter", "threshold", "proposals", *MEASURES))
            for name, threshold, kept, *measures in result["filters"]:
                table.writerow((name, f"{threshold:.3f}", kept, *(f"{m:.3f}" for m in measures)))
            return
        # Accepted here and not by the job, since accepted terms are no longer listed.
        title = message("Mine terms ({lang})", lang=lang)
        result = self.run_job("mine", title, lang=lang, precision=precision)
        rows = list(proposals.passing(lang)) if result.get("mined") else []
        if accept and rows:
            added = proposals.accept_passing(lang)
            self.refresh()
            self.stderr.write(f"{added:,} were added to the terminology.", style_func=str)
        table.writerow(("concept", "lang", "term", "score", "frequency", "source"))
        for row in rows:
            table.writerow(
                (row.concept, row.lang, row.term, f"{row.score:.3f}", row.frequency, row.source)
            )
