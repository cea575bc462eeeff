"""Importing files: all of them are stored aside, then made live in one step."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.services import audit
from corpus.core.files.opening import watch_reading
from corpus.core.records.record import Skipped
from jobs.core.errors import FileError, UserError
from jobs.running import Run
from linguistics.messages import Message, counted, joined, message
from terminology.core.contents import Contents
from terminology.core.readers.formats import (
    COINDEXING_FORMATS,
    WORDING_FORMATS,
    ReleaseFormat,
    coindexing_format,
    terminology_format,
)
from terminology.core.readers.notices import Notice, notice_of
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import FoundSources, ReleaseSource, find_sources
from terminology.models import Release
from terminology.services import releases
from terminology.services.editions import Edition

_MESH_FORMATS = (ReleaseFormat.MESH, ReleaseFormat.UMLS)
_LINKED_FORMATS = (*WORDING_FORMATS, ReleaseFormat.SSSOM)


@contextmanager
def found_in(paths: Sequence[Path], kind: str, selection: Selection) -> Iterator[FoundSources]:
    """Recognises the releases in files that were given as `terminology` or as `coindexing`."""
    is_terminology = kind == "terminology"
    with find_sources(paths, terminology_format if is_terminology else coindexing_format) as found:
        if selection.sources and all(each.format != ReleaseFormat.UMLS for each in found.sources):
            raise UserError(
                message("Sources can be chosen only for UMLS, and these files hold no MRCONSO.")
            )
        cause = message("it holds terms, so import it as terminology")
        yield found if is_terminology else found.only(COINDEXING_FORMATS, cause)


def import_files(
    run: Run, found: FoundSources, sample: bool, stated: Notice, selection: Selection
) -> dict[str, Any]:
    """Stores the releases that are new, puts them in use together, and returns a summary.

    A version or licence that is `stated` goes before the files' own.
    """
    # Imports share a lane, so whatever is pending now was left by one that was killed.
    releases.discard(Release.objects.filter(state=Release.State.PENDING))
    live = Release.objects.live().filter(sample=sample)
    sample_was_in_use = _sample_is_in_use()
    known = {(release.format, release.digest): release for release in live}
    outcomes: list[tuple[str, Release, bool]] = []
    pending: dict[Release, Edition] = {}
    warnings = list(found.passed_over)
    try:
        for source in found.sources:
            edition = Edition.of(source, selection)
            is_new = (source.format, edition.digest) not in known
            if is_new:
                known[source.format, edition.digest] = release = Release.objects.create(
                    name=source.name,
                    format=source.format,
                    digest=edition.digest,
                    sample=sample,
                    selection=str(edition.selection),
                    requested_at=run.job.created_at,
                )
                pending[release] = edition
                warnings += _left_out(_fill(run, release, edition))
                own = notice_of(source, release.terms)
                release.version = stated.version or own.version
                release.licence = stated.licence or ("" if sample else own.licence)
            outcomes.append((source.name, known[source.format, edition.digest], is_new))
        run.progress(1, 1)
        _make_live(run, pending, keep=[release.pk for _, release, _ in outcomes])
    except BaseException:
        unfinished = Release.objects.filter(state=Release.State.PENDING)
        releases.discard(unfinished.filter(pk__in=[release.pk for release in pending]))
        raise
    summary = [_summary(*outcome) for outcome in outcomes]
    if sample_was_in_use and not _sample_is_in_use():
        summary.append(message("The made-up sample terminology is no longer in use."))
    warnings += [warning for release in pending for warning in _warnings(release)]
    return {
        "summary": joined("\n", summary),
        "warnings": warnings + unmet_needs(found.sources),
        "releases": [release.pk for release in pending],
    }


def take_counts(release: Release, contents: Contents) -> None:
    """Gives a release the counts of what was read."""
    release.concepts, release.terms = len(contents.ids), dict(contents.terms.most_common())
    release.records, release.pairs = contents.records, contents.pairs


def refuse_empty(release: Release, edition: Edition) -> None:
    """Raises a FileError if nothing was counted."""
    if release.size:
        return
    if release.format in COINDEXING_FORMATS:
        cause = message("it holds no headings")
    elif release.format == ReleaseFormat.SSSOM:
        cause = message("it holds no mappings")
    elif str(edition.selection):
        cause = message("it holds no terms for {selection}", selection=edition.selection)
    else:
        cause = message("it holds no terms")
    raise FileError(release.name, cause)


def unmet_needs(sources: Sequence[ReleaseSource]) -> list[str]:
    """Warns of word lists and mappings that have no MeSH to be linked to."""
    in_use = Release.objects.live().filter(sample=False).values_list("format", flat=True)
    formats = {source.format for source in sources}
    if formats.isdisjoint(_LINKED_FORMATS) or {*formats, *in_use} & {*_MESH_FORMATS}:
        return []
    return [message("Word lists and mappings are linked once MeSH is imported.")]


def _sample_is_in_use() -> bool:
    return any(release.sample for release in releases.in_lexicon())


def _fill(run: Run, release: Release, edition: Edition) -> list[Skipped]:
    """Stores and counts the file's content, and returns the rows that were left out."""
    sizes = {path: path.stat().st_size for path in edition.source.paths}
    contents = Contents()
    step = gettext_noop("Reading terminology files")
    with watch_reading(lambda path, done: run.progress(done, sizes[path], step)):
        releases.store_entries(release, contents.entries(edition.source, edition.selection))
    take_counts(release, contents)
    refuse_empty(release, edition)
    return contents.skipped


def _left_out(rows: Sequence[Skipped]) -> Iterator[str]:
    for first in rows[:1]:
        yield message(
            "{name}: rows left out: {count:,}. The first is {position}: {cause}.",
            name=first.file,
            count=len(rows),
            position=first.position,
            cause=first.reason,
        )


@transaction.atomic
def _make_live(run: Run, pending: Mapping[Release, Edition], keep: Sequence[int]) -> None:
    """Files of one import never supersede each other, even with the same name."""
    for release, edition in pending.items():
        if not Release.objects.filter(pk=release.pk).exists():
            raise UserError(message("Another import took over from this one. Try again."))
        editions = [each.pk for each in edition.predecessors(release.sample)]
        earlier = Release.objects.filter(pk__in=editions).exclude(pk__in=keep)
        if newer := earlier.filter(requested_at__gt=release.requested_at).first():
            raise UserError(
                message(
                    "Nothing was imported, because this job is older than the import of {name}, "
                    "which it would replace. If you want that, import your file anew.",
                    name=newer.name,
                )
            )
        release.rank = min(earlier.values_list("rank", flat=True), default=release.pk)
        earlier.update(state=Release.State.SUPERSEDED, successor=release)
        release.state, release.imported_at = Release.State.LIVE, timezone.now()
        release.save()
        if release.format in COINDEXING_FORMATS:
            audit.record(run.job.user, gettext_noop("import co-indexing"), release)
        else:
            audit.record(run.job.user, gettext_noop("import terminology"), release)


def _summary(name: str, release: Release, is_new: bool) -> Message:
    if not is_new and release.name == name:
        return message("{name}: already imported, nothing changed.", name=name)
    if not is_new:
        return message(
            "{name}: already imported as {other}, nothing changed.", name=name, other=release.name
        )
    concepts = counted("{count:,} concept", "{count:,} concepts", release.concepts)
    counts = joined(", ", [_size(release), concepts]) if release.concepts else _size(release)
    summary = joined("", [name, ": ", counts, "."])
    if earlier := ", ".join(each.name for each in release.predecessors.all()):
        sequel = message(
            "It supersedes the earlier {names}, which is kept for rollback.", names=earlier
        )
        return joined(" ", [summary, sequel])
    return summary


def _size(release: Release) -> Message:
    if release.records:
        return counted("{count:,} record", "{count:,} records", release.records)
    if release.format == ReleaseFormat.SSSOM:
        return counted("{count:,} mapping", "{count:,} mappings", release.pairs)
    if not release.concepts:
        return counted("{count:,} wording", "{count:,} wordings", release.size)
    if release.pairs:
        return counted("{count:,} pair", "{count:,} pairs", release.pairs)
    return counted("{count:,} term", "{count:,} terms", release.size)


def _warnings(release: Release) -> Iterator[str]:
    # A table that was cut off between two rows shows no other sign of it.
    earlier_size = sum(earlier.size for earlier in release.predecessors.all())
    if release.size < earlier_size:
        yield message(
            "{name} is shorter than the file it supersedes ({size:,} entries against {earlier:,}). "
            "If it is incomplete, roll it back on the Terminology page.",
            name=release.name,
            size=release.size,
            earlier=earlier_size,
        )
