"""Babelon tables: the translations of an OBO ontology."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from corpus.core.files.tables import read_table
from jobs.core.errors import FileError
from terminology.core.readers.fields import clean_text, concept_id, language, term_text
from terminology.core.records import ConceptRecord, TermRecord

REQUIRED = ("subject_id", "predicate_id", "translation_language", "translation_value")
COLUMNS = dict.fromkeys((*REQUIRED, "translation_status"), ())
_PREFIX = re.compile(r".*[:#]")


def read_babelon(path: Path) -> Iterator[ConceptRecord]:
    """Yields a record for each translated name, synonym or definition."""
    for row in read_table(path, COLUMNS, REQUIRED):
        try:
            yield from _records(row.cells)
        except ValueError as error:
            raise FileError(path.name, str(error), row.position) from None


def _records(cells: Mapping[str, str]) -> Iterator[ConceptRecord]:
    id, lang = concept_id(cells["subject_id"]), language(cells["translation_language"])
    text = clean_text(cells["translation_value"])
    if not text or cells["translation_status"].upper() == "NOT_TRANSLATED":
        return
    match _PREFIX.sub("", cells["predicate_id"].lower()):
        case "label":
            yield ConceptRecord(id, (TermRecord(lang, term_text(text), preferred=True),))
        case "hasexactsynonym":
            yield ConceptRecord(id, (TermRecord(lang, term_text(text)),))
        case "hasnarrowsynonym":
            yield ConceptRecord(id, (TermRecord(lang, term_text(text), narrower=True),))
        case "0000115" | "definition":
            yield ConceptRecord(id, definitions=((lang, text),))
