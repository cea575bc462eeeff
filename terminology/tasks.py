"""The jobs that change terminology and co-indexing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.urls import reverse

import jobs.files.uploads
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run
from terminology.core.readers.notices import Notice
from terminology.core.readers.selection import Selection
from terminology.services import rollbacks
from terminology.services.importing import found_in, import_files


@job("import_terminology", lane=IMPORTS)
def import_terminology(
    run: Run,
    paths: Sequence[str] = (),
    uploads: Sequence[str] = (),
    sample: bool = False,
    version: str = "",
    licence: str = "",
    languages: str = "",
    sources: str = "",
) -> dict[str, Any]:
    """Imports terminology from a command's `paths` or a page's `uploads`: all or none."""
    selection = Selection.parse(languages, sources)
    with found_in(_files(paths, uploads), "terminology", selection) as found:
        result = import_files(run, found, sample, Notice(version, licence), selection)
    return result | _link(uploads)


@job("import_coindexing", lane=IMPORTS)
def import_coindexing(
    run: Run,
    paths: Sequence[str] = (),
    uploads: Sequence[str] = (),
    sample: bool = False,
    version: str = "",
    licence: str = "",
) -> dict[str, Any]:
    """Imports co-indexing from a command's `paths` or a page's `uploads`: all or none."""
    with found_in(_files(paths, uploads), "coindexing", Selection()) as found:
        result = import_files(run, found, sample, Notice(version, licence), Selection())
    return result | _link(uploads)


@job("roll_back_release", lane=IMPORTS)
def roll_back_release(run: Run, release: int, staying: Sequence[int] = ()) -> dict[str, Any]:
    """Takes a release out of use, unless one of those `staying` has gone meanwhile."""
    summary = rollbacks.roll_back(run.job.user, release, staying)
    return {"summary": summary, "url": reverse("terminology")}


def _files(paths: Sequence[str], uploads: Sequence[str]) -> list[Path]:
    return [*map(Path, paths), *jobs.files.uploads.paths(uploads)]


def _link(uploads: Sequence[str]) -> dict[str, str]:
    return {"url": reverse("terminology")} if uploads else {}
