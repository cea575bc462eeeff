from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from accounts import audit
from corpus.core.document_rows import COLUMNS, column_mapping
from corpus.core.formats import Format
from corpus.core.names import corpus_name
from corpus.core.preview import Preview, preview_files
from corpus.core.report import clash_warning
from corpus.storing import stored_records
from jobs import command
from jobs.core.errors import UserError


class Command(command.Command):
    help = "Adds the documents in these files to a corpus, or updates them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the corpus; it is created if it is new")
        parser.add_argument(
            "files",
            metavar="FILE",
            nargs="+",
            type=Path,
            help=f"{', '.join(Format)}; or zip or tar archives or folders of these",
        )
        parser.add_argument(
            "--public", action="store_true", default=None, help="show the corpus to everyone"
        )
        parser.add_argument(
            "--training-only", action="store_true", help="keep the corpus out of search results"
        )
        parser.add_argument(
            "--column",
            metavar="FIELD=HEADER",
            action="append",
            default=[],
            help=f"the table's column to read a field from; the fields: {', '.join(COLUMNS)}",
        )
        parser.add_argument(
            "--preview", action="store_true", help="show what would be read, and store nothing"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name = corpus_name(options["name"])
        columns = column_mapping(options["column"])
        if options["preview"]:
            preview = preview_files(options["files"], columns, partial(stored_records, name))
            self.stdout.write("\n".join(_lines(preview)))
            if preview.error:
                raise UserError(preview.error)
            return
        self.run_job(
            "import_corpus",
            f"Import into {name}",
            name=name,
            paths=[str(path.absolute()) for path in options["files"]],
            public=options["public"],
            searchable=False if options["training_only"] else None,
            columns=columns,
        )
        audit.record(None, "imported into corpus", name)


def _lines(preview: Preview) -> Iterator[str]:
    if not preview.complete:
        yield "Only the beginning was read; the counts are of that part."
    yield f"Files: {_counted(preview.formats)}"
    yield (
        f"Records: {preview.records:,} (documents: {preview.documents:,}, "
        f"deletions: {preview.deletions:,}, skipped: {preview.skipped:,})"
    )
    yield f"Languages: {_counted(preview.languages)}"
    if preview.headings:
        yield f"Columns: {', '.join(f'{name}={each}' for name, each in preview.columns.items())}"
        if unused := [each for each in preview.headings if each not in preview.columns.values()]:
            yield f"Not read: {', '.join(unused)}"
    for sample in preview.samples:
        yield "\n" + ", ".join(
            str(part) for part in (sample.id, sample.subdomain, sample.year) if part
        )
        for version in sample.versions:
            text = " | ".join(filter(None, (version.title, version.body)))
            yield f"  {version.lang}: {' '.join(text.split())}"
    yield from (f"Skipped {fault}" for fault in preview.faults)
    if preview.clashing_ids:
        yield clash_warning(len(preview.clashing_ids), preview.clashing_ids)


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts.items()) or "none"
