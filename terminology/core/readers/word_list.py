"""Lists that explain words and give them no id: abbreviations, lay terms, synonyms and brands."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from corpus.core.files.tables import Row, comparable_name, open_table
from corpus.core.records.record import Skipped
from jobs.core.errors import FileError
from linguistics.languages import detect_language
from linguistics.messages import message
from terminology.core.readers.code_columns import CODE_COLUMNS, codes_in
from terminology.core.readers.fields import clean_text, language
from terminology.core.readers.list_cells import alternatives, brand_name, is_junk
from terminology.core.readers.wordings import wording
from terminology.core.records import ConceptRecord
from terminology.core.thesaurus.categories import Category

# Each column's German names, then its English ones.
_NAMES = {
    "brand": (
        "präparat, präparate, praeparat, präparatename, präparatname, handelsname, handelsnamen, "
        "markenname, marke, arzneimittel, arzneimittelname, fertigarzneimittel, medikament, "
        "produkt, produktname, artikel, artikelbezeichnung, artikelname",
        "brand, brands, brand name, trade name, product, product name, medicine, medication, drug",
    ),
    "substance": (
        "wirkstoff, wirkstoffe, wirkstoff(e), wirkstoffname, substanz, wirksubstanz, arzneistoff, "
        "freiname",
        "substance, active substance, ingredient, ingredients, active ingredient, "
        "active ingredients, generic, generic name, inn",
    ),
    "short": (
        "abkürzung, abkürzungen, abkuerzung, abk, kürzel, kuerzel, kurzform, akronym",
        "abbreviation, abbreviations, abbr, abbrev, acronym, short form",
    ),
    "lay": (
        "umgangssprache, umgangssprachlich, laienbegriff, laiensprache, laienbezeichnung, "
        "alltagssprache, patientensprache, volksmund, jargon",
        "lay term, lay terms, lay word, lay, plain language, common name, colloquial",
    ),
    "technical": (
        "fachbegriff, fachbegriffe, fachausdruck, fachwort, fachsprache, medizinischer begriff",
        "medical term, technical term",
    ),
    "meaning": (
        "bedeutung, langform, langtext, ausgeschrieben, auflösung, steht für, vorzugsbegriff, "
        "erklärung, erläuterung, beschreibung",
        "meaning, long form, full form, expansion, stands for, preferred term, sense, "
        "explanation, definition, description",
    ),
    "word": (
        "begriff, wort, ausdruck, stichwort, diagnose, diagnosetext, bezeichnung, benennung",
        "term, word, wording, diagnosis, name, text",
    ),
    "synonym": ("synonyme", "synonym, synonyms, alias"),
}
COLUMNS = {
    **{column: tuple(", ".join(names).split(", ")) for column, names in _NAMES.items()},
    **CODE_COLUMNS,
    "lang": ("language", "sprache"),
}
_GERMAN = {comparable_name(name) for german, _ in _NAMES.values() for name in german.split(", ")}
_TELLING_ROWS = 200
# The column with the word, and those that may explain it. The first pair that a table has counts.
_PAIRS = {
    "brand": ("substance", "meaning"),
    "short": ("meaning", "technical", "word"),
    "lay": ("technical", "meaning", "word"),
    "technical": ("meaning",),
    "word": ("substance", "meaning"),
    "synonym": ("meaning", "technical", "substance", "word"),
}


@dataclass(frozen=True)
class Layout:
    """Which of a list's columns holds the word, and which its meaning, if any."""

    word: str
    meaning: str
    lang: str
    is_formulary: bool


def layout_of(matched: Mapping[str, str]) -> Layout | None:
    """The layout of a table with these COLUMNS, or None if it is no word list."""
    pairs = [(word, other) for word in _PAIRS for other in _PAIRS[word] if other in matched]
    if matched.keys() & CODE_COLUMNS.keys():
        pairs += [(word, "") for word in (*_PAIRS, "substance")]
    is_german = any(comparable_name(name) in _GERMAN for name in matched.values())
    for word, meaning in pairs:
        if word in matched:
            is_formulary = word == "brand" or (word, meaning) == ("word", "substance")
            return Layout(word, meaning, "de" if is_german else "en", is_formulary)
    return None


def read_word_list(path: Path) -> Iterator[ConceptRecord | Skipped]:
    """Yields a record for each word in a row, or why the row is of no use."""
    table = open_table(path, COLUMNS)
    if not (layout := layout_of(table.matched)):
        raise FileError(path.name, message("it has no columns for a word and its meaning"))
    read: Callable[..., Iterator[ConceptRecord]] = _brand if layout.is_formulary else _words
    with_codes = [column for column in CODE_COLUMNS if column in table.matched]
    first = list(islice(table.rows, _TELLING_ROWS))
    layout = _in_its_language(layout, first)
    for row in chain(first, table.rows):
        if isinstance(row, Skipped):
            raise FileError(row.file, row.reason, row.position)
        word, meaning = row.cells[layout.word].strip(), row.cells.get(layout.meaning, "").strip()
        try:
            lang = language(row.cells["lang"]) if row.cells["lang"].strip() else layout.lang
            codes = [id for each in with_codes for id in codes_in(each, row.cells[each].strip())]
            if is_junk(word):
                raise ValueError(message("“{cell}” is not a word", cell=word[:40]))
            if not codes and is_junk(meaning):
                raise ValueError(message("“{cell}” has no meaning", cell=word[:40]))
            yield from read(layout, lang, word, "" if is_junk(meaning) else meaning, codes)
        except ValueError as error:
            yield Skipped(path.name, row.position, str(error))


def _in_its_language(layout: Layout, rows: list[Row | Skipped]) -> Layout:
    """German lists often have English column names. The reverse is not to be expected."""
    cells = (row.cells for row in rows if isinstance(row, Row))
    text = " ".join(f"{each[layout.word]} {each.get(layout.meaning, '')}" for each in cells)
    return replace(layout, lang="de") if detect_language(text, ("en", "de")) == "de" else layout


def _brand(
    layout: Layout, lang: str, word: str, substance: str, codes: list[str]
) -> Iterator[ConceptRecord]:
    meanings = [(layout.lang, clean_text(substance))] if substance else []
    yield wording(lang, brand_name(word), meanings, codes, Category.DRUG.value)


def _words(
    layout: Layout, lang: str, word: str, meaning: str, codes: list[str]
) -> Iterator[ConceptRecord]:
    is_prose = layout.word in ("short", "lay", "technical")
    sides = alternatives(word, is_prose), alternatives(meaning, is_prose)
    for words, meanings in _senses(*sides, layout):
        # Either side of a list of lay terms may be the one that the terminology lacks.
        explained = dict.fromkeys(meanings if layout.word == "lay" else (), words + meanings)
        for name, names in (explained | dict.fromkeys(words, meanings + words)).items():
            others = [each for each in names if each.casefold() != name.casefold()]
            if others or codes:
                yield wording(lang, name, [("", other) for other in others], codes)


def _senses(
    words: list[list[str]], meanings: list[list[str]], layout: Layout
) -> Iterator[tuple[list[str], list[str]]]:
    """Pairs the alternatives of two cells."""
    if len(words) > 1 and len(words) == len(meanings):
        # "Hyperventilation / Hypoventilation" are two things. In "Malleolus lateralis / medialis"
        # they share words, and which ones cannot be told.
        if all(len({each[0].count(" ") for each in side}) == 1 for side in (words, meanings)):
            yield from zip(words, meanings, strict=True)
    elif layout.word != "lay" and meanings:
        # Lay terms between slashes say the same thing; other meanings are different senses.
        yield from ((list(chain(*words)), sense) for sense in meanings)
    else:
        yield list(chain(*words)), list(chain(*meanings))
