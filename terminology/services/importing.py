"""Importing files: all of them are stored aside, then made live in one step."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.services import audit
from corpus.core.files.opening import digest_files, watch_reading
from jobs import artefacts
from jobs.core.errors import FileError, UserError
from jobs.running import Run
from linguistics.messages import Message, counted, joined, message
from terminology.core.contents import Contents
from terminology.core.readers.formats import COINDEXING_FORMATS, ReleaseFormat
from terminology.core.readers.notices import Notice, notice_of
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import FoundSources, ReleaseSource
from terminology.models import Release
from terminology.services import releases

_YEARLY_FORMATS = (
    ReleaseFormat.MESH,
    ReleaseFormat.MESH_SUPPLEMENT,
    ReleaseFormat.CLAML,
    ReleaseFormat.COOCCURRENCES,
)
_DATE_OR_EXTENSION = re.compile(r"(?<!\d)(?:19|20)\d\d(?:\d{4})?(?!\d)|\.(?:xml|txt|gz)\b")


def import_files(
    run: Run, found: FoundSources, sample: bool, stated: Notice, selection: Selection
) -> dict[str, Any]:
    """Stores the releases that are new, puts them in use together, and returns a summary.

    A version or licence that is `stated` goes before the files' own.
    """
    if selection.sources and not any(
        source.format == ReleaseFormat.UMLS for source in found.sources
    ):
        raise UserError(
            message("Sources can be chosen only for UMLS, and these files hold no MRCONSO.")
        )
    # Imports share a lane, so whatever is pending now was left by one that was killed.
    releases.discard(Release.objects.filter(state=Release.State.PENDING))
    live = Release.objects.live().filter(sample=sample)
    sample_was_in_use = _sample_is_in_use()
    known = {(release.format, release.digest): release for release in live}
    outcomes: list[tuple[str, Release, bool]] = []
    pending: list[Release] = []
    try:
        for source in found.sources:
            kept = _selection_for(source, selection)
            digest = digest_files(source.paths)
            digest = artefacts.stamp(digest, str(kept)) if str(kept) else digest
            is_new = (source.format, digest) not in known
            if is_new:
                known[source.format, digest] = release = Release.objects.create(
                    name=source.name,
                    format=source.format,
                    digest=digest,
                    sample=sample,
                    selection=str(kept),
                    requested_at=run.job.created_at,
                )
                pending.append(release)
                _fill(run, release, source, kept)
                own = notice_of(source, release.terms)
                release.version = stated.version or own.version
                release.licence = stated.licence or ("" if sample else own.licence)
            outcomes.append((source.name, known[source.format, digest], is_new))
        run.progress(1, 1)
        _make_live(run, pending, keep=[release.pk for _, release, _ in outcomes])
    except BaseException:
        unfinished = Release.objects.filter(state=Release.State.PENDING)
        releases.discard(unfinished.filter(pk__in=[release.pk for release in pending]))
        raise
    summary = [_summary(*outcome) for outcome in outcomes]
    if sample_was_in_use and not _sample_is_in_use():
        summary.append(message("The made-up sample terminology is no longer in use."))
    warnings = [warning for release in pending for warning in _warnings(release)]
    return {
        "summary": joined("\n", summary),
        "warnings": found.passed_over + warnings,
        "releases": [release.pk for release in pending],
    }


def _sample_is_in_use() -> bool:
    return any(release.sample for release in releases.in_lexicon())


def _selection_for(source: ReleaseSource, selection: Selection) -> Selection:
    if source.format in (*COINDEXING_FORMATS, ReleaseFormat.CUI_TABLE):
        return Selection()
    return selection if source.format == ReleaseFormat.UMLS else Selection(selection.languages)


def _fill(run: Run, release: Release, source: ReleaseSource, selection: Selection) -> None:
    sizes = {path: path.stat().st_size for path in source.paths}
    contents = Contents()
    step = gettext_noop("Reading terminology files")
    with watch_reading(lambda path, done: run.progress(done, sizes[path], step)):
        releases.store_entries(release, contents.entries(source, selection))
    release.concepts, release.terms = len(contents.ids), dict(contents.terms.most_common())
    release.records, release.pairs = contents.records, contents.pairs
    if not release.size:
        raise FileError(source.name, _why_empty(source, selection))


def _why_empty(source: ReleaseSource, selection: Selection) -> Message:
    if source.format in COINDEXING_FORMATS:
        return message("it holds no headings")
    if str(selection):
        return message("it holds no terms for {selection}", selection=selection)
    return message("it holds no terms")


@transaction.atomic
def _make_live(run: Run, pending: Sequence[Release], keep: Sequence[int]) -> None:
    """Files of one import never supersede each other, even with the same name."""
    for release in pending:
        if not Release.objects.filter(pk=release.pk).exists():
            raise UserError(message("Another import took over from this one. Try again."))
        alike = Release.objects.live().filter(format=release.format, sample=release.sample)
        editions = [each.pk for each in alike if _series(each) == _series(release)]
        earlier = alike.filter(pk__in=editions).exclude(pk__in=keep)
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


def _series(release: Release) -> str:
    """desc2027.gz follows desc2026.xml. A table named after a year may be one part of many."""
    if release.format not in _YEARLY_FORMATS:
        return release.name
    return _DATE_OR_EXTENSION.sub("", release.name.lower())


def _summary(name: str, release: Release, is_new: bool) -> Message:
    if not is_new and release.name == name:
        return message("{name}: already imported, nothing changed.", name=name)
    if not is_new:
        return message(
            "{name}: already imported as {other}, nothing changed.", name=name, other=release.name
        )
    concepts = counted("{count:,} concept", "{count:,} concepts", release.concepts)
    summary = joined("", [name, ": ", _size(release), ", ", concepts, "."])
    if earlier := ", ".join(each.name for each in release.predecessors.all()):
        sequel = message(
            "It supersedes the earlier {names}, which is kept for rollback.", names=earlier
        )
        return joined(" ", [summary, sequel])
    return summary


def _size(release: Release) -> Message:
    if release.records:
        return counted("{count:,} record", "{count:,} records", release.records)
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
