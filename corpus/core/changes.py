"""What a series of records with one id does to the stored document."""

import re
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


def mixes_works(document: DocumentRecord | None, changes: Iterable[Change]) -> bool:
    """Whether the id seems to stand for different works, as two exports' running numbers do."""
    for change in changes:
        if document and isinstance(change, DocumentRecord) and _is_other_work(document, change):
            return True
        document = change if isinstance(change, DocumentRecord) else None
    return False


def unrelated(title: str, other: str) -> bool:
    """A corrected title keeps at least half of its words."""
    words, others = ({*re.findall(r"\w+", text.casefold())} for text in (title, other))
    return 2 * len(words & others) < min(len(words), len(others))


def _is_other_work(document: DocumentRecord, record: DocumentRecord) -> bool:
    if document.pmid and record.pmid:
        return document.pmid != record.pmid
    titles = {version.lang: version.title for version in document.versions}
    return any(unrelated(titles.get(each.lang, ""), each.title) for each in record.versions)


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
