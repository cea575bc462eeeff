"""Importing files: all of them are stored aside, then made live in one step."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import audit
from corpus.core.files import digest_files, watch_reading
from jobs.core.errors import FileError, UserError
from jobs.running import Run
from terminology import releases
from terminology.core.packing import pack
from terminology.core.readers import Format, read_concepts
from terminology.core.readers.headings import read_headings
from terminology.models import Release

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_MESH_NOTICE = "MeSH: courtesy of the U.S. National Library of Medicine."
_GERMAN_MESH_NOTICE = "German MeSH: ZB MED, CC BY 4.0 and ZB MED's terms of use."


def import_files(
    run: Run, files: Sequence[tuple[Path, Format]], sample: bool, version: str, licence: str
) -> dict[str, Any]:
    if not files:
        raise UserError("No file was given.")
    # Imports share a lane, so whatever is pending now was left by one that was killed.
    releases.discard(Release.objects.filter(state=Release.State.PENDING))
    live = Release.objects.live().filter(sample=sample)
    sample_was_in_use = _sample_is_in_use()
    known = {(release.format, release.digest): release for release in live}
    outcomes: list[tuple[Path, Release, bool]] = []
    pending: list[Release] = []
    try:
        for path, format in files:
            digest = digest_files([path])
            is_new = (format, digest) not in known
            if is_new:
                known[format, digest] = release = Release.objects.create(
                    name=path.name,
                    format=format,
                    digest=digest,
                    sample=sample,
                    version=version or "".join(_YEAR.findall(path.name)[:1]),
                    licence=licence,
                )
                pending.append(release)
                _fill(run, release, path)
            outcomes.append((path, known[format, digest], is_new))
        run.progress(1, 1)
        _make_live(run, pending, keep=[release.pk for _, release, _ in outcomes])
    except BaseException:
        unfinished = Release.objects.filter(state=Release.State.PENDING)
        releases.discard(unfinished.filter(pk__in=[release.pk for release in pending]))
        raise
    summary = [_summary(*outcome) for outcome in outcomes]
    if sample_was_in_use and not _sample_is_in_use():
        summary.append("The made-up sample terminology is no longer in use.")
    return {
        "summary": "\n".join(summary),
        "warnings": [warning for release in pending for warning in _warnings(release)],
        "releases": [release.pk for release in pending],
    }


def _sample_is_in_use() -> bool:
    return any(release.sample for release in releases.in_lexicon())


def _fill(run: Run, release: Release, path: Path) -> None:
    size = path.stat().st_size
    is_coindexing = release.format == Format.COINDEXING
    entries = _heading_entries if is_coindexing else _concept_entries
    with watch_reading(lambda _, done: run.progress(done, size, f"Reading {path.name}")):
        releases.store_entries(release, entries(release, path))
    if not release.size:
        raise FileError(path.name, f"it holds no {'headings' if is_coindexing else 'terms'}")
    if release.format == Format.MESH and not (release.licence or release.sample):
        german = f" {_GERMAN_MESH_NOTICE}" if "de" in release.terms else ""
        release.licence = _MESH_NOTICE + german


def _concept_entries(release: Release, path: Path) -> Iterator[Any]:
    """Once all are read, the release holds their counts."""
    ids: set[str] = set()
    terms: Counter[str] = Counter()
    for record in read_concepts(path):
        ids.add(record.id)
        terms.update(term.lang for term in record.terms)
        yield pack(record)
    release.concepts, release.terms = len(ids), dict(terms.most_common())


def _heading_entries(release: Release, path: Path) -> Iterator[Any]:
    ids: set[str] = set()
    for record, concepts in read_headings(path):
        ids.update(concepts)
        release.records += 1
        yield record, concepts
    release.concepts = len(ids)


@transaction.atomic
def _make_live(run: Run, pending: Sequence[Release], keep: Sequence[int]) -> None:
    """Files of one import never supersede each other, even with the same name."""
    for release in pending:
        if not Release.objects.filter(pk=release.pk).exists():
            raise UserError("Another import took over from this one. Try again.")
        earlier = (
            Release.objects.live()
            .filter(name=release.name, format=release.format, sample=release.sample)
            .exclude(pk__in=keep)
        )
        release.rank = min(earlier.values_list("rank", flat=True), default=release.pk)
        earlier.update(state=Release.State.SUPERSEDED, successor=release)
        release.state, release.imported_at = Release.State.LIVE, timezone.now()
        release.save()
        action = "import co-indexing" if release.records else "import terminology"
        audit.record(run.job.user, action, release)


def _summary(path: Path, release: Release, is_new: bool) -> str:
    if not is_new:
        other_name = "" if release.name == path.name else f" as {release.name}"
        return f"{path.name}: already imported{other_name}, nothing changed."
    unit = "record" if release.records else "term"
    summary = f"{path.name}: {_count(release.size, unit)}, {_count(release.concepts, 'concept')}."
    if release.predecessors.exists():
        summary += " It supersedes the earlier file of that name, which is kept for rollback."
    return summary


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _warnings(release: Release) -> Iterator[str]:
    # A table that was cut off between two rows shows no other sign of it.
    earlier_size = sum(earlier.size for earlier in release.predecessors.all())
    if release.size < earlier_size:
        yield (
            f"{release.name} is shorter than the file it supersedes ({release.size:,} entries "
            f"against {earlier_size:,}). If it is incomplete, roll it back on the Terminology page."
        )
