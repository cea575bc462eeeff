"""Turning a batch of changes into document rows."""

import hashlib
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from corpus.core.changes import Change, apply_changes, mixes_works
from corpus.core.preview import without_bodies
from corpus.core.records import DocumentRecord
from corpus.core.report import Report
from corpus.models import Corpus, Document

_METADATA = (
    *("subdomain", "year", "authors", "pmid", "doi", "publication_types", "headings"),
    *("retracted", "source_version"),
)


@dataclass
class Writes:
    """Worked out before the transaction, which then only has to write."""

    saved: list[Document] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)

    def execute(self) -> None:
        Document.objects.filter(pk__in=self.deleted).only("pk").delete()
        Document.objects.bulk_create(
            self.saved,
            update_conflicts=True,
            unique_fields=["corpus", "external_id"],
            update_fields=["digest", "languages", "texts", *_METADATA],
        )


def plan_writes(corpus: Corpus, batch: Mapping[str, Sequence[Change]], report: Report) -> Writes:
    """Counts each id's outcome in `report`."""
    stored = {row.external_id: row for row in corpus.documents.filter(external_id__in=batch)}
    writes = Writes()
    for external_id, changes in batch.items():
        before = stored.get(external_id)
        earlier = _record_of(before) if before else None
        if mixes_works(earlier, changes):
            report.clash(external_id)
        record = apply_changes(earlier, changes)
        after = _row_of(corpus, record) if record else None
        if before and after and before.digest == after.digest:
            report.unchanged += 1
        elif after:
            writes.saved.append(after)
            report.updated += before is not None
            report.new += before is None
        elif before:
            writes.deleted.append(before.pk)
            report.deleted += 1
        else:
            report.absent += 1
    return writes


def stored_records(name: str, ids: Collection[str]) -> dict[str, DocumentRecord]:
    rows = Document.objects.filter(corpus__name=name, external_id__in=ids).iterator(100)
    return {row.external_id: without_bodies(_record_of(row)) for row in rows}


def _record_of(row: Document) -> DocumentRecord:
    metadata = {name: getattr(row, name) for name in _METADATA}
    return DocumentRecord(row.external_id, row.versions, **metadata)


def _row_of(corpus: Corpus, record: DocumentRecord) -> Document:
    # Sorted, so that the order of rows and files makes no difference.
    texts = sorted([version.lang, version.title, version.body] for version in record.versions)
    metadata = {name: getattr(record, name) for name in _METADATA}
    return Document(
        corpus_id=corpus.pk,
        external_id=record.id,
        digest=hashlib.sha256(json.dumps([texts, metadata]).encode()).hexdigest()[:32],
        languages=f" {' '.join(lang for lang, _, _ in texts)} ",
        texts=texts,
        **metadata,
    )
