"""`muchmore mine`: prints new terms, or the filters' measures, as TSV."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from corpus.core.files.csv_writer import write_csv
from corpus.core.language_codes import language_code
from jobs.command import Command as BaseCommand
from linguistics.messages import message
from mining import pipeline
from mining.services import proposals
from mining.services.parallel_text import TARGET_LANGUAGES
from mining.tasks import MEASURES


class Command(BaseCommand):
    """Runs a mining job and prints its table."""

    help = "Finds new terms in parallel text and prints those that pass the filter."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lang", required=True, help=", ".join(TARGET_LANGUAGES))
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
        rows = self._measures(lang, precision) if evaluate else self._terms(lang, precision, accept)
        # Decoding drops the byte order mark, which a program would take for part of the header.
        self.stdout.write(write_csv(rows, "\t").decode("utf-8-sig"))

    def _measures(self, lang: str, precision: float | None) -> Iterator[Sequence[object]]:
        title = message("Evaluate mining ({lang})", lang=lang)
        result = self.run_job("evaluate_mining", title, lang=lang, precision=precision)
        yield "filter", "threshold", "proposals", *MEASURES
        for name, threshold, kept, *measures in result["filters"]:
            yield name, f"{threshold:.3f}", kept, *(f"{m:.3f}" for m in measures)

    def _terms(
        self, lang: str, precision: float | None, accept: bool
    ) -> Iterator[Sequence[object]]:
        # Accepted here and not by the job, since accepted terms are no longer listed.
        title = message("Mine terms ({lang})", lang=lang)
        result = self.run_job("mine", title, lang=lang, precision=precision)
        rows = list(proposals.passing(lang)) if result.get("mined") else []
        if accept and rows:
            added = proposals.accept_passing(lang)
            self.refresh()
            self.stderr.write(f"{added:,} were added to the terminology.", style_func=str)
        yield "concept", "lang", "term", "score", "frequency", "source"
        for row in rows:
            yield row.concept, row.lang, row.term, f"{row.score:.3f}", row.frequency, row.source
