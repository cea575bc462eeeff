"""Tables with one term a row."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from corpus.core.files.opening import read_head, read_text
from corpus.core.files.tables import ZIP_MAGIC, read_table
from corpus.core.files.truncation import cut_off
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.fields import concept_id, language, term_text
from terminology.core.records import ConceptRecord, TermRecord

REQUIRED = ("concept", "lang", "term")
COLUMNS = {
    "concept": ("concept", "concept id", "id", "code", "cui", "mesh id", "konzept", "mesh"),
    "lang": ("lang", "language", "sprache"),
    "term": ("term", "synonym", "name", "label", "benennung", "bezeichnung", "begriff"),
    "preferred": ("preferred", "bevorzugt", "vorzugsbenennung"),
}
_YES = {"1", "1.0", "1,0", "true", "yes", "y", "x", "wahr", "ja", "j"}
_NO = {"", "0", "0.0", "0,0", "false", "no", "n", "falsch", "nein"}
_LONGEST_ENDING = 3


def read_term_table(path: Path) -> Iterator[ConceptRecord]:
    """Yields a record for each run of rows with the same concept."""
    for id, rows in groupby(_terms(path), key=itemgetter(0)):
        yield ConceptRecord(id, tuple(term for _, term in rows))


def _terms(path: Path) -> Iterator[tuple[str, TermRecord]]:
    # The terms of the concept that was read last.
    concept, texts = "", list[str]()
    for row in read_table(path, COLUMNS, REQUIRED):
        try:
            id = concept_id(row.cells["concept"])
            lang, text = language(row.cells["lang"]), term_text(row.cells["term"])
            yield id, TermRecord(lang, text, _is_preferred(row.cells["preferred"]))
        except ValueError as error:
            raise FileError(path.name, str(error), row.position) from None
        if id != concept:
            concept, texts = id, []
        texts.append(text)
    if texts and _is_stump(texts[-1], texts) and _ends_with(path, row.cells["term"]):
        raise cut_off(path, row.position)


def _is_stump(term: str, synonyms: list[str]) -> bool:
    """Beside "Herzinsuffizienz", "Herz" is; "Ödem" beside "Ödeme" is not."""
    return any(
        other.startswith(term) and len(other) > len(term) + _LONGEST_ENDING for other in synonyms
    )


def _ends_with(path: Path, cell: str) -> bool:
    return read_head(path, 4) != ZIP_MAGIC and read_text(path).rstrip(" ").endswith(cell)


def _is_preferred(cell: str) -> bool:
    answer = cell.strip().casefold()
    if answer not in _YES and answer not in _NO:
        raise ValueError(
            message("the column “preferred” holds “{cell}”; use 1 or 0", cell=cell[:40])
        )
    return answer in _YES
