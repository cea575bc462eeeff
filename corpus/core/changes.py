"""What a series of records with one id does to the stored document."""

from collections.abc import Iterable
from dataclasses import replace

from corpus.core.records import Deletion, DocumentRecord

Change = DocumentRecord | Deletion


def apply_changes(
    document: DocumentRecord | None, changes: Iterable[Change]
) -> DocumentRecord | None:
    for change in changes:
        if document and isinstance(change, DocumentRecord) and change.partial:
            document = _with_row(document, change)
        elif document is None or change.source_version >= document.source_version:
            document = None if isinstance(change, Deletion) else change
    return document


def _with_row(document: DocumentRecord, row: DocumentRecord) -> DocumentRecord:
    versions = {version.lang: version for version in (*document.versions, *row.versions)}
    return replace(
        document,
        versions=tuple(versions.values()),
        subdomain=row.subdomain or document.subdomain,
        year=row.year or document.year,
        authors=row.authors or document.authors,
        pmid=row.pmid or document.pmid,
        doi=row.doi or document.doi,
        publication_types=row.publication_types or document.publication_types,
        headings=row.headings or document.headings,
        retracted=row.retracted or document.retracted,
    )
