"""Keeping the search index in step with the database."""

import uuid
from collections.abc import Iterator, Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_noop

from jobs.queue import request_refresh
from jobs.running import Run
from retrieval.core.engine import Engine, IndexUnavailable, Searcher
from retrieval.core.entries import LAYOUT, Derivations, Entry, Field, analysed_fields, derivations
from retrieval.core.query import Everything
from retrieval.core.tantivy_engine import TantivyEngine
from retrieval.models import Index, IndexedDocument
from wsd.annotating import current_annotator
from wsd.models import Annotation

# Documents to a commit, and to a query for their rows.
BATCH = 10_000
CHUNK = 250
METADATA = ("corpus", "year", "subdomain", "publication_types", "pmid", "doi")
COLUMNS = ("words", "versions", *(f"document__{name}" for name in METADATA))
STEP = gettext_noop("Indexing")


def refresh(run: Run) -> None:
    """Indexes what changed. An index that cannot be trusted is built again beside the old one."""
    index = _live()
    if index is None or not _is_sound(index):
        _drop(Index.objects.filter(live=False))
        index = Index.objects.create(name=uuid.uuid4().hex, layout=LAYOUT)
        _engine(index).create()
    _remove_deleted(index)
    _add_stale(index, run)
    if not index.live:
        with transaction.atomic():
            Index.objects.update(live=False)
            Index.objects.filter(pk=index.pk).update(live=True)
    _drop(Index.objects.filter(live=False))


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
    except IndexUnavailable:
        return False
    return True


def _live() -> Index | None:
    return Index.objects.filter(live=True, layout=LAYOUT).first()


def _engine(index: Index) -> Engine:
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


def _add_stale(index: Index, run: Run) -> None:
    current = index.documents.filter(
        key=OuterRef("pk"), digest=OuterRef("digest"), edition=OuterRef("edition")
    )
    stale = Annotation.objects.filter(~Exists(current)).order_by("pk")
    total = stale.count()
    if not total:
        return
    derived = derivations(current_annotator().gazetteer.compound_parts)
    done = after = 0

    def entries(keys: Sequence[int]) -> Iterator[Entry]:
        nonlocal done
        for start in range(0, len(keys), CHUNK):
            rows = Annotation.objects.filter(pk__in=keys[start : start + CHUNK])
            # One by one: rows that are all decoded at once keep the garbage collector busy.
            for annotation in rows.select_related("document").only(*COLUMNS).iterator():
                run.progress(done, total, STEP)
                done += 1
                yield _entry(annotation, derived)

    while batch := list(stale.filter(pk__gt=after).values_list("pk", "digest", "edition")[:BATCH]):
        keys = [key for key, _, _ in batch]
        # Blank rows first: after a crash they say that these entries may be in any state, even
        # if their documents have meanwhile been deleted or changed back.
        _record(index, [IndexedDocument(key=key) for key in keys])
        _engine(index).write(entries(keys))
        _record(index, [IndexedDocument(key=k, digest=d, edition=e) for k, d, e in batch])
        after = keys[-1]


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
