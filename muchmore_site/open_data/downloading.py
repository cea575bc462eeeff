"""The job that fetches open data and hands it to the import jobs' handlers."""

import hashlib
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext_noop

from corpus.services.targets import ImportTarget, agreed, corpora_of
from corpus.tasks.partial_imports import left_behind
from jobs.core.errors import FileError, UserError
from jobs.queue import IMPORTS
from jobs.registry import job, kind_named
from jobs.running import Run
from linguistics.messages import joined, message
from muchmore_site.open_data.fetching import download
from muchmore_site.open_data.pubmed import PubMed
from muchmore_site.open_data.sources import PUBMED, DataSource, named

TITLE = gettext_noop("Download open data")


def requested_targets(
    sources: Iterable[str], name: str, public: bool | None, learn: bool
) -> list[ImportTarget]:
    """The corpora that these sources fill; `name` is that for PubMed's records."""
    given: dict[str, Any] = {"name": name, "public": public, "learn_while_private": learn}
    corpora = (source for source in named(sources) if source.job == "import_corpus")
    return [ImportTarget(**given | source.arguments) for source in corpora]


@job("download", lane=IMPORTS, on_stop=left_behind)
def download_sources(
    run: Run,
    sources: Sequence[str],
    public: bool | None = None,
    query: str = "",
    email: str = "",
    name: str = PUBMED.name,
    targets: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Files stay in the home until every source is imported, so a retry fetches only the rest.

    `targets` holds, by name, the terms that were agreed for each corpus.
    """
    folders, summaries, warnings, failures = [], [], [], list[str]()
    for source in named(sources):
        origin = query if source is PUBMED else str(settings.OPEN_DATA[source.name])
        key = hashlib.sha256(origin.encode()).hexdigest()[:12]
        folder = settings.HOME / "downloads" / f"{source.name}-{key}"
        folders.append(folder)
        arguments = dict(source.arguments)
        if source.job == "import_corpus":
            arguments = agreed(run.job, arguments.pop("name", name), public=public, **arguments)
        try:
            if source is PUBMED:
                paths, notes = _records(run, folder, query, email)
                warnings += notes
            else:
                paths = _files(run, folder, source)
            result = kind_named(source.job).handler(run, paths=list(map(str, paths)), **arguments)
        except UserError as error:
            # Kept, a damaged file would fail every retry.
            if isinstance(error, FileError):
                shutil.rmtree(folder)
            # One publisher's dead address must not hold up the others.
            failures.append(
                message("{source} was not imported. {error}", source=source.name, error=error)
            )
        else:
            summaries.append(result["summary"])
            warnings += result.get("warnings", ())
    if failures:
        raise UserError(joined("\n", failures + summaries))
    for folder in folders:
        shutil.rmtree(folder)
    return {
        "summary": joined("\n", summaries),
        "warnings": warnings,
        "corpora": corpora_of(run.job),
        "url": reverse("search"),
    }


def _files(run: Run, folder: Path, source: DataSource) -> list[Path]:
    paths = []
    for name, address in settings.OPEN_DATA[source.name].items():
        run.progress(0, 0, message("Downloading {name}", name=name))
        download(address, folder / name, run.progress)
        paths.append(folder / name)
    return paths


def _records(run: Run, folder: Path, query: str, email: str) -> tuple[list[Path], list[str]]:
    position = (0, 0)

    def progress(done: int, total: int) -> None:
        nonlocal position
        position = done, total
        run.progress(done, total, gettext_noop("Downloading PubMed records"))

    run.progress(0, 0, gettext_noop("Searching PubMed"))
    pubmed = PubMed(email, pulse=lambda: run.progress(*position))
    found = pubmed.find(query)
    paths, records = pubmed.fetch(found.ids, folder, progress)
    warnings: list[str] = [
        message("PubMed left out this part of the query: {part}", part=part)
        for part in found.ignored
    ]
    if records < found.count:
        shortfall = message(
            "PubMed counted {counted:,} records but delivered {delivered:,}.",
            counted=found.count,
            delivered=records,
        )
        if not records:
            shutil.rmtree(folder)
            raise UserError(shortfall)
        warnings.append(shortfall)
    return paths, warnings
