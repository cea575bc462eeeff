"""The jobs that change corpora. They share a lane, so no two of them ever interleave."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.urls import reverse

from corpus import deleting  # noqa: F401 (declares its jobs)
from corpus.core.document_rows import Mapped
from corpus.core.names import corpus_name
from corpus.importing import import_files
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run
from jobs.uploads import paths as upload_paths


@job("import_corpus", lane=IMPORTS)
def import_corpus(
    run: Run,
    name: str,
    paths: Sequence[str] = (),
    uploads: Sequence[str] = (),
    public: bool | None = None,
    searchable: bool | None = None,
    sample: bool = False,
    columns: Mapped | None = None,
) -> dict[str, Any]:
    """A flag that is None stays as it is; a new corpus is then private and searchable."""
    name = corpus_name(name)
    given = {"public": public, "searchable": searchable, "sample": sample}
    flags = {flag: value for flag, value in given.items() if value is not None}
    files = [*map(Path, paths), *upload_paths(uploads)]
    report = import_files(run, name, files, flags, columns or {})
    return {
        **{outcome: count for outcome, count in asdict(report).items() if outcome != "faults"},
        "summary": f"{name}, {report.summary()}",
        "warnings": report.warnings(),
        "url": reverse("corpus-report", args=[run.job.pk]),
    }
