"""Which releases count, what they hold, and taking them back."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from django.core.files import File
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from jobs.files import uploads
from jobs.models import Job
from jobs.queue import enqueue
from linguistics.messages import message
from terminology.core.codes import canonical_id
from terminology.core.packing import unpack
from terminology.core.readers.formats import LINK_FORMATS, WORDING_FORMATS, ReleaseFormat
from terminology.core.records import ConceptRecord
from terminology.models import Chunk, Release, ReleaseQuerySet

IMPORT_TITLES = {
    "terminology": gettext_noop("Import terminology"),
    "coindexing": gettext_noop("Import co-indexing"),
}
# Earlier versions stored their ids as the file wrote them, such as `ICD-10:A00.0`.
_FORMATS_WITH_OLD_IDS = (
    ReleaseFormat.CLAML,
    ReleaseFormat.TERM_TABLE,
    ReleaseFormat.OBO,
    ReleaseFormat.BABELON,
)
_ENTRIES_PER_CHUNK = 1000
_CHUNKS_DELETED_AT_ONCE = 100


def has_real_terms() -> bool:
    """Tells whether a terminology other than the starter's is in use."""
    return (
        Release.objects.live()
        .of_terms()
        .filter(sample=False)
        .exclude(format__in=(*LINK_FORMATS, *WORDING_FORMATS))
        .exists()
    )


def in_lexicon() -> list[Release]:
    """Returns the releases that make up the lexicon, by rank.

    The starter gives way to the first real terminology.
    """
    live = list(Release.objects.live().of_terms())
    return [release for release in live if not release.sample] if has_real_terms() else live


def listed() -> ReleaseQuerySet:
    """Returns the releases that admins see: all whose import was completed."""
    return Release.objects.exclude(state=Release.State.PENDING)


def queue_import(
    user: Visitor,
    kind: str,
    files: Iterable[File],
    version: str,
    licence: str,
    languages: str = "",
    sources: str = "",
) -> Job:
    """Stores uploaded files and queues the job that imports them, without a preview."""
    return queue_stored(user, kind, uploads.store(files), version, licence, languages, sources)


def queue_stored(
    user: Visitor,
    kind: str,
    names: list[str],
    version: str,
    licence: str,
    languages: str,
    sources: str,
) -> Job:
    """Queues the job that imports stored uploads.

    `kind` is a key of IMPORT_TITLES; co-indexing has neither languages nor sources.
    """
    arguments = {"version": version, "licence": licence}
    if kind == "terminology":
        arguments |= {"languages": languages, "sources": sources}
    return enqueue(f"import_{kind}", message(IMPORT_TITLES[kind]), user, uploads=names, **arguments)


def store_entries(release: Release, entries: Iterable[Any]) -> None:
    """Stores a release's content in chunks, each in a transaction, so that no writer waits long."""
    remaining = iter(entries)
    while chunk := list(islice(remaining, _ENTRIES_PER_CHUNK)):
        release.chunks.create(entries=zlib.compress(json.dumps(chunk).encode(), 1))


def stored_entries(release: Release) -> Iterator[Any]:
    """Yields what `store_entries` stored, one chunk in memory at a time."""
    for pk in list(release.chunks.order_by("pk").values_list("pk", flat=True)):
        # None when the starter is removed meanwhile; the refresh that follows puts that right.
        if chunk := Chunk.objects.filter(pk=pk).first():
            yield from json.loads(zlib.decompress(chunk.entries))


def stored_records(release: Release) -> Iterator[ConceptRecord]:
    """Yields the records of a terminology, each term and link with the release as its source."""
    for entry in stored_entries(release):
        record = unpack(entry, release.name)
        yield _with_todays_ids(record) if release.format in _FORMATS_WITH_OLD_IDS else record


def _with_todays_ids(record: ConceptRecord) -> ConceptRecord:
    return replace(
        record, id=canonical_id(record.id), parents=tuple(map(canonical_id, record.parents))
    )


def remove_samples() -> None:
    """Deletes the starter's terminology and co-indexing."""
    discard(Release.objects.filter(sample=True))


def discard(releases: ReleaseQuerySet) -> None:
    """Takes releases out of use in one step, then deletes them in short ones.

    The next import clears whatever an interruption leaves.
    """
    doomed = Release.objects.filter(pk__in=list(releases.values_list("pk", flat=True)))
    doomed.update(state=Release.State.PENDING)
    chunks = Chunk.objects.filter(release__in=doomed).values_list("pk", flat=True)
    while some := list(chunks[:_CHUNKS_DELETED_AT_ONCE]):
        Chunk.objects.filter(pk__in=some).delete()
    doomed.delete()
