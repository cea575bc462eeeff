"""Tables with one term a row."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from corpus.core.files import read_bytes
from corpus.core.tables import ZIP_MAGIC, read_table
from jobs.core.errors import FileError
from terminology.core.readers.fields import concept_id, language, term_text
from terminology.core.records import ConceptRecord, Term

REQUIRED = ("concept", "lang", "term")
COLUMNS = {
    "concept": ("concept", "concept id", "id", "code", "cui", "mesh id", "konzept", "mesh"),
    "lang": ("lang", "language", "sprache"),
    "term": ("term", "synonym", "name", "label", "benennung", "bezeichnung", "begriff"),
    "preferred": ("preferred", "bevorzugt", "vorzugsbenennung"),
}
_YES = {"1", "1.0", "1,0", "true", "yes", "y", "x", "wahr", "ja", "j"}
_NO = {"", "0", "0.0", "0,0", "false", "no", "n", "falsch", "nein"}


def read_term_table(path: Path) -> Iterator[ConceptRecord]:
    for id, rows in groupby(_terms(path), key=itemgetter(0)):
        yield ConceptRecord(id, tuple(term for _, term in rows))


def _terms(path: Path) -> Iterator[tuple[str, Term]]:
    rows = filled = 0
    for row in read_table(path, COLUMNS, REQUIRED):
        try:
            id = concept_id(row.cells["concept"])
            lang, text = language(row.cells["lang"]), term_text(row.cells["term"])
            yield id, Term(lang, text, _is_preferred(row.cells["preferred"]))
        except ValueError as error:
            raise FileError(path.name, str(error), row.position) from None
        rows += 1
        filled += bool(row.cells["preferred"])
    only_last_is_short = 0 < filled == rows - 1 and not row.cells["preferred"]
    if only_last_is_short and _ends_within_a_line(path):
        cause = "the file seems cut off in this row; if it is complete, fill in “preferred”"
        raise FileError(path.name, cause, row.position)


def _ends_within_a_line(path: Path) -> bool:
    content = read_bytes(path)
    # A complete row ends in a line break or, with an empty last cell, in a separator.
    return not content.startswith(ZIP_MAGIC) and content.rstrip(b"\0")[-1] not in b"\r\n\t;,"


def _is_preferred(cell: str) -> bool:
    answer = cell.strip().casefold()
    if answer not in _YES and answer not in _NO:
        raise ValueError(f"the column “preferred” holds “{cell[:40]}”; use 1 or 0")
    return answer in _YES
