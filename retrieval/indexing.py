"""Keeping the search index in step with the database."""

import uuid
from collections.abc import Iterator, Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_noop

from jobs.batches import fan_out
from jobs.core.errors import ServiceDown
from jobs.queue import request_refresh
from jobs.running import Run
from retrieval.core.engine import Engine, IndexUnavailable, Searcher
from retrieval.core.entries import LAYOUT, Derivations, Entry, Field, analysed_fields, derivations
from retrieval.core.query import Everything
from retrieval.core.tantivy_engine import TantivyEngine
from retrieval.models import Index, IndexedDocument
from terminology import lexicon
from wsd.models import Annotation

# Documents to a commit, and to a query for their rows.
BATCH = 10_000
CHUNK = 250
# Documents to a worker, where the engine takes several writers.
SHARED_BATCH = 2000
METADATA = ("corpus", "year", "subdomain", "publication_types", "pmid", "doi")
COLUMNS = ("digest", "edition", "words", "versions", *(f"document__{name}" for name in METADATA))
STEP = gettext_noop("Indexing")


def refresh(run: Run) -> None:
    """Indexes what changed."""
    index = index_to_fill()
    _remove_deleted(index)
    _add_stale(index, run)
    if not index.live:
        with transaction.atomic():
            Index.objects.update(live=False)
            Index.objects.filter(pk=index.pk).update(live=True)
    _drop(Index.objects.filter(live=False))


def index_to_fill() -> Index:
    """The live index. One that cannot be trusted is built again beside the old one."""
    for index in Index.objects.filter(layout=LAYOUT).order_by("-live"):
        if _is_sound(index):
            return index
    _drop(Index.objects.filter(live=False))
    index = Index.objects.create(name=uuid.uuid4().hex, layout=LAYOUT)
    _engine(index).create()
    return index


def update(run: Run, index: int, keys: Sequence[int]) -> None:
    """Indexes those of these documents that changed."""
    row = Index.objects.get(pk=index)
    _write(run, row, list(_stale(row).filter(pk__in=keys)))


def discard() -> None:
    """The next refresh builds the index anew."""
    _drop(Index.objects.all())


def current_searcher() -> Searcher:
    """Raises IndexUnavailable if there is no whole index, after asking for one."""
    try:
        if index := _live():
            return _engine(index).searcher()
        raise IndexUnavailable("There is no index yet.")
    except IndexUnavailable:
        request_refresh()
        raise


def is_ready() -> bool:
    try:
        current_searcher()
    except (IndexUnavailable, ServiceDown):
        return False
    return True


def _live() -> Index | None:
    return Index.objects.filter(live=True, layout=LAYOUT).first()


def _engine(index: Index) -> Engine:
    if settings.OPENSEARCH_URL:
        from retrieval.core.opensearch_engine import OpenSearchEngine

        name = f"muchmore-{index.name}"
        return OpenSearchEngine(settings.OPENSEARCH_URL, name, settings.OPENSEARCH_SHARDS)
    return TantivyEngine(settings.HOME / "index" / index.name)


def _is_sound(index: Index) -> bool:
    try:
        held = _engine(index).searcher().count(Everything())
    except IndexUnavailable:
        return False
    return index.documents.exclude(edition="").count() <= held <= index.documents.count()


def _drop(indexes: QuerySet[Index]) -> None:
    for index in indexes:
        _engine(index).drop()
        index.delete()


def _remove_deleted(index: Index) -> None:
    gone = index.documents.filter(~Exists(Annotation.objects.filter(pk=OuterRef("key"))))
    while keys := list(gone.values_list("key", flat=True)[:BATCH]):
        _record(index, [IndexedDocument(key=key) for key in keys])
        _engine(index).write((), removed=keys)
        index.documents.filter(key__in=keys).delete()


def _stale(index: Index) -> QuerySet[Annotation, int]:
    current = index.documents.filter(
        key=OuterRef("pk"), digest=OuterRef("digest"), edition=OuterRef("edition")
    )
    return Annotation.objects.filter(~Exists(current)).order_by("pk").values_list("pk", flat=True)


def _add_stale(index: Index, run: Run) -> None:
    keys = list(_stale(index))
    if settings.OPENSEARCH_URL and len(keys) > SHARED_BATCH:
        parts = range(0, len(keys), SHARED_BATCH)
        batches = [{"index": index.pk, "keys": keys[at : at + SHARED_BATCH]} for at in parts]
        fan_out(run, "index_batch", batches, STEP)
    elif keys:
        # The embedded engine takes one writer at a time.
        _write(run, index, keys)


def _write(run: Run, index: Index, keys: Sequence[int]) -> None:
    derived = derivations(lexicon.current().gazetteer)
    written: list[IndexedDocument] = []

    def entries(first: int, last: int) -> Iterator[Entry]:
        for start in range(first, last, CHUNK):
            run.progress(start, len(keys), STEP)
            rows = Annotation.objects.filter(pk__in=keys[start : min(start + CHUNK, last)])
            # One by one: rows that are all decoded at once keep the garbage collector busy.
            for row in rows.select_related("document").only(*COLUMNS).iterator():
                written.append(IndexedDocument(key=row.pk, digest=row.digest, edition=row.edition))
                yield _entry(row, derived)

    for first in range(0, len(keys), BATCH):
        # Blank rows first: after a crash they say that these entries may be in any state, even
        # if their documents have meanwhile been deleted or changed back.
        _record(index, [IndexedDocument(key=key) for key in keys[first : first + BATCH]])
        _engine(index).write(entries(first, min(first + BATCH, len(keys))))
        _record(index, written)
        written.clear()


def _record(index: Index, rows: list[IndexedDocument]) -> None:
    for row in rows:
        row.index = index
    IndexedDocument.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["index", "key"],
        update_fields=["digest", "edition"],
    )


def _entry(annotation: Annotation, derived: Derivations) -> Entry:
    document = annotation.document
    labels = {
        Field.CORPUS: [document.corpus_id],
        Field.YEAR: [document.year],
        Field.JOURNAL: [document.subdomain],
        Field.PUBLICATION_TYPE: document.publication_types,
        Field.PMID: [document.pmid],
        Field.DOI: [document.doi.lower()],
    }
    fields = analysed_fields(annotation.analyses(), derived)
    for field, values in labels.items():
        fields[field] = [str(value) for value in values if value]
    return Entry(document.pk, fields)
