"""Co-indexing tables: the concepts that indexers gave each record."""

import re
from collections.abc import Iterator
from pathlib import Path

from corpus.core.tables import read_table
from jobs.core.errors import FileError
from terminology.core.readers.fields import clean_text, concept_id

_COLUMNS = {
    "record": ("record", "pmid", "id", "datensatz"),
    "concepts": ("concepts", "concept", "headings", "konzepte", "schlagwörter"),
}
_SEPARATOR = re.compile(r"[|;,]")


def read_headings(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each record once, with the concepts of all its rows. Records without any are left out."""
    records: dict[str, list[str]] = {}
    ids: dict[str, str] = {}
    for row in read_table(path, _COLUMNS, required=("record", "concepts")):
        record = clean_text(row.cells["record"])
        if not record:
            raise FileError(path.name, "the record id is missing", row.position)
        for part in filter(str.strip, _SEPARATOR.split(row.cells["concepts"])):
            if part not in ids:
                try:
                    ids[part] = concept_id(part)
                except ValueError as error:
                    raise FileError(path.name, str(error), row.position) from None
            records.setdefault(record, []).append(ids[part])
    for record, concepts in records.items():
        yield record, sorted(set(concepts))
