"""The word list that ships with MuchMore: what clinicians say for MeSH's concepts."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from threading import Lock

from corpus.core.files.tables import read_table
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.gazetteer.filings import Filing
from terminology.core.gazetteer.term_variants import Rank
from terminology.core.readers.fields import clean_text
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.merging import ListedTerm, answers_to
from terminology.core.thesaurus.name_index import name_key

SHIPPED = Path(__file__).parent.parent / "word_lists"
# An abbreviation or a brand in another order, or spelled a little differently, is something else.
_FIXED_KINDS = ("abbreviation", "brand")
_COLUMNS = ("word", "lang", "kind", "concepts", "names", "only")


@dataclass(frozen=True, slots=True)
class Entry:
    """One sense of one word."""

    word: str
    langs: tuple[str, ...]
    kind: str
    # MeSH ids, several for a combination, and their English names.
    concepts: tuple[str, ...]
    names: tuple[str, ...]
    # Too ordinary or too ambiguous to be highlighted in documents.
    queries_only: bool = False
    specialty: str = ""


def folder() -> Path:
    """Returns the folder of the lists in use: the shipped ones, unless the site has its own."""
    return Path(os.environ.get("MUCHMORE_WORD_LISTS") or SHIPPED)


@cache
def read_entries(folder: Path) -> tuple[Entry, ...]:
    """Reads all lists of a folder, in the order of their names and rows."""
    return tuple(entry for path in sorted(folder.glob("*.tsv")) for entry in _entries(path))


@cache
def digest(folder: Path) -> str:
    """Hashes the entries that `read_entries` gives."""
    return hashlib.sha256(repr(read_entries(folder)).encode()).hexdigest()


def listed_terms(entries: Iterable[Entry]) -> Iterator[ListedTerm]:
    """Yields the words that are terms of one concept wherever they stand, for the thesaurus."""
    for entry in entries:
        if len(entry.concepts) == 1 and not entry.queries_only:
            for lang in entry.langs:
                can_name = entry.kind == "term"
                yield ListedTerm(entry.concepts[0], entry.names[0], lang, entry.word, can_name)


class WordList:
    """The entries, as they apply to one thesaurus."""

    def __init__(self, entries: Iterable[Entry], thesaurus: Thesaurus) -> None:
        self._unread = entries
        self._reading = Lock()
        self._entries: tuple[Entry, ...] | None = None
        self._thesaurus = thesaurus

    @property
    def entries(self) -> tuple[Entry, ...]:
        """All entries. They are read on first use, since annotation needs only the gazetteer."""
        with self._reading:
            if self._entries is None:
                self._entries = tuple(self._unread)
            return self._entries

    def concepts(self, entry: Entry) -> tuple[str, ...]:
        """The ids under which the thesaurus has the entry's concepts; () if it lacks any.

        An id counts only with its name, since a home-made one may look like MeSH's.
        """
        ids = tuple(map(self._thesaurus.resolve, entry.concepts))
        records = map(self._thesaurus.record, ids)
        return ids if all(map(answers_to, records, entry.names)) else ()

    def applies(self, entry: Entry) -> bool:
        """Whether all of the entry's concepts are loaded."""
        return bool(self.concepts(entry))

    def of_concept(self, id: str) -> list[Entry]:
        """The entries that mean this concept, alone or in a combination."""
        return [entry for entry in self._by_concept.get(id, ()) if self.applies(entry)]

    def unloaded(self, text: str, lang: str) -> Entry | None:
        """The word's likeliest entry, if the list has the word but none of its senses is loaded."""
        entries = [each for each in self._by_word.get(name_key(text), ()) if lang in each.langs]
        return entries[0] if entries and not any(map(self.applies, entries)) else None

    def filings(self) -> Iterator[Filing]:
        """Yields what the gazetteer gets, with a word's senses in the order of their rows."""
        senses: Counter[tuple[str, str]] = Counter()
        for entry in self.entries:
            if not (concepts := self.concepts(entry)):
                continue
            rewordable = entry.kind not in _FIXED_KINDS and not entry.queries_only
            for lang in entry.langs:
                order = senses[lang, entry.word]
                senses[lang, entry.word] += 1
                yield Filing(
                    concepts, lang, entry.word, Rank.LISTED, order, entry.queries_only, rewordable
                )

    @cached_property
    def _by_concept(self) -> dict[str, list[Entry]]:
        grouped = defaultdict(list)
        for entry in self.entries:
            for concept in entry.concepts:
                grouped[self._thesaurus.resolve(concept)].append(entry)
        return grouped

    @cached_property
    def _by_word(self) -> dict[str, list[Entry]]:
        grouped = defaultdict(list)
        for entry in self.entries:
            grouped[name_key(entry.word)].append(entry)
        return grouped


def _entries(path: Path) -> Iterator[Entry]:
    for row in read_table(path, {name: (name,) for name in _COLUMNS}, _COLUMNS):
        word, lang, kind, ids, english, only = (clean_text(row.cells[name]) for name in _COLUMNS)
        concepts = tuple(map(str.strip, ids.upper().split("+")))
        names = tuple(english.split(" + "))
        if not (word and lang and ids and english and len(concepts) == len(names)):
            cause = message("a row needs a word, its language, and a name for each concept")
            raise FileError(path.name, cause, row.position)
        langs = tuple(map(str.strip, lang.lower().split(",")))
        yield Entry(word, langs, kind.lower(), concepts, names, only.lower() == "query", path.stem)
