"""Tables with one concept a row and a column for each language."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from corpus.core.files.opening import TextReader, read_text
from corpus.core.files.tables import Columns, ParsedTable, Row, open_table, read_table
from corpus.core.language_codes import NAMED_LANGUAGES, language_code
from jobs.core.errors import FileError
from terminology.core.readers import term_table
from terminology.core.readers.code_columns import CODE_COLUMNS, prefix_of_codes
from terminology.core.readers.codes import code_record
from terminology.core.readers.fields import clean_text, concept_id, term_text
from terminology.core.readers.wordings import wording
from terminology.core.records import ConceptRecord, TermRecord

ID_COLUMNS = {"concept": (*term_table.COLUMNS["concept"], "kode", "schlüssel"), **CODE_COLUMNS}
# A list of codes has one such column, in the language of its name.
_TITLE_COLUMNS = {
    "de": ("titel", "bezeichnung", "klassentitel", "beschreibung"),
    "en": ("title", "description"),
}
# So many tell what kind of ids a table has.
_TELLING_ROWS = 200
_NAME_WORD = re.compile(r"(?i)name|term|label|title|titel|bezeichnung|begriff|benennung|text")
_GERMAN_ADJECTIVE = re.compile(r"(?<=sch)e[rs]?$")
# As a column's name, these are not Indonesian and Norwegian.
_NO_LANGUAGES = ("id", "no")


def has_languages(path: Path, text_of: TextReader) -> bool:
    """Tells whether the table has ids and a column for a language, or columns for two."""
    id_column, languages = _columns(path, text_of)
    return len(languages) >= (1 if id_column else 2)


def read_language_table(path: Path) -> Iterator[ConceptRecord]:
    """Yields each row as a concept with a name in each language.

    Without ids, each cell is a wording that the others explain.
    """
    id_column, languages = _columns(path, read_text)
    rows = read_table(path, {**ID_COLUMNS, **languages}, ())
    first = list(islice(rows, _TELLING_ROWS))
    ids = [row.cells[id_column] for row in first] if id_column else []
    prefix = prefix_of_codes(id_column or "", ids)
    # Row numbers are no ids: those of two files would clash.
    has_ids = not all(id.isdecimal() for id in ids)
    for row in chain(first, rows):
        names = {lang: text for lang in languages if (text := clean_text(row.cells[lang]))}
        try:
            if id_column and has_ids:
                id = row.cells[id_column]
                yield from _concept(prefix + id if id and ":" not in id else id, names)
            elif len(names) > 1:
                yield from (wording(lang, text, names.items()) for lang, text in names.items())
        except ValueError as error:
            raise FileError(path.name, str(error), row.position) from None


def _columns(path: Path, text_of: TextReader) -> tuple[str | None, Columns]:
    """Which of the ID_COLUMNS the table has, and the name of each language's column."""
    table = open_table(path, {**ID_COLUMNS, **_TITLE_COLUMNS, "la": ("latein",)}, text_of=text_of)
    id_column = next((name for name in ID_COLUMNS if name in table.matched), None)
    languages = {lang: [name] for name in table.column_names[::-1] if (lang := _language(name))}
    if id_column and (languages or id_column in CODE_COLUMNS or _has_codes(table, id_column)):
        for lang in table.matched.keys() & _TITLE_COLUMNS.keys():
            languages.setdefault(lang, [table.matched[lang]])
    return id_column, dict(sorted(languages.items()))


def _has_codes(table: ParsedTable, column: str) -> bool:
    cells = [
        row.cells[column].strip()
        for row in islice(table.rows, _TELLING_ROWS)
        if isinstance(row, Row)
    ]
    return bool(prefix_of_codes(column, cells))


def _language(name: str) -> str | None:
    """The language of a column called `de`, `Latein`, `title_en` or `Englische Bezeichnung`."""
    words = re.findall(r"[^\W_]+", _NAME_WORD.sub(" ", clean_text(name).lower()))
    if len(words) != 1 or words[0] in _NO_LANGUAGES:
        return None
    lang = language_code(_GERMAN_ADJECTIVE.sub("", words[0]).replace("lateinisch", "latein"))
    return lang if lang in NAMED_LANGUAGES else None


def _concept(cell: str, names: Mapping[str, str]) -> Iterator[ConceptRecord]:
    if terms := tuple(TermRecord(lang, term_text(text), True) for lang, text in names.items()):
        yield code_record(concept_id(cell), terms)
