"""The jobs that change terminology and co-indexing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.urls import reverse

from accounts import audit
from jobs import uploads as stored_uploads
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run
from terminology import releases
from terminology.core.readers import Format, terminology_format
from terminology.importing import import_files


@job("import_terminology", lane=IMPORTS)
def import_terminology(
    run: Run,
    paths: Sequence[str] = (),
    uploads: Sequence[str] = (),
    sample: bool = False,
    version: str = "",
    licence: str = "",
) -> dict[str, Any]:
    files = [(path, terminology_format(path)) for path in _files(paths, uploads)]
    return import_files(run, files, sample, version, licence) | _link(uploads)


@job("import_coindexing", lane=IMPORTS)
def import_coindexing(
    run: Run,
    paths: Sequence[str] = (),
    uploads: Sequence[str] = (),
    sample: bool = False,
    version: str = "",
    licence: str = "",
) -> dict[str, Any]:
    files = [(path, Format.COINDEXING) for path in _files(paths, uploads)]
    return import_files(run, files, sample, version, licence) | _link(uploads)


@job("roll_back_release", lane=IMPORTS)
def roll_back_release(run: Run, release: int) -> dict[str, Any]:
    withdrawn, restored = releases.roll_back(release)
    audit.record(run.job.user, "roll back release", withdrawn)
    sequel = " The earlier file of that name is in use again." if restored else ""
    return {"summary": f"{withdrawn} is no longer in use.{sequel}", "url": reverse("terminology")}


def _files(paths: Sequence[str], uploads: Sequence[str]) -> list[Path]:
    return [*map(Path, paths), *stored_uploads.paths(uploads)]


def _link(uploads: Sequence[str]) -> dict[str, str]:
    return {"url": reverse("terminology")} if uploads else {}
