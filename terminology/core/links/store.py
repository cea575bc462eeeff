"""All proposed links with the terms of their subjects, in one read-only, memory-mapped file."""

import hashlib
import json
import sqlite3
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from itertools import starmap
from pathlib import Path
from threading import Lock
from typing import Any

from terminology.core.links import DOUBTFUL, SURE
from terminology.core.links.vocabularies import code_of, is_code, is_wording, system_of
from terminology.core.packing import pack, unpack
from terminology.core.records import ConceptRecord, Link, LinkType, TermRecord
from terminology.core.thesaurus.categories import Category
from terminology.core.thesaurus.merging import names_among
from terminology.core.thesaurus.name_index import name_key

_SCHEMA = """
CREATE TABLE subjects (id TEXT PRIMARY KEY, code TEXT, words TEXT, record TEXT) WITHOUT ROWID;
CREATE TABLE links (key TEXT, subject TEXT, type TEXT, targets TEXT, source TEXT, confidence REAL,
    vocabulary TEXT);
CREATE TABLE targets (concept TEXT, link INTEGER, PRIMARY KEY (concept, link)) WITHOUT ROWID;
"""
_INDEXES = """
CREATE INDEX subjects_by_code ON subjects (code) WHERE code IS NOT NULL;
CREATE INDEX links_by_key ON links (key);
CREATE INDEX links_by_subject ON links (subject);
CREATE INDEX links_by_confidence ON links (confidence DESC);
"""
_JOINED = "links JOIN subjects ON subjects.id = links.subject"
_MAPPED_BYTES = 1 << 30


@dataclass(frozen=True, slots=True)
class StoredLink:
    """A link with what its subject is called."""

    subject: str
    type: LinkType
    targets: tuple[str, ...]
    source: str
    confidence: float
    terms: tuple[TermRecord, ...] = ()
    # What a word list says that the subject means: (language, text).
    meanings: tuple[tuple[str, str], ...] = ()
    category: str = ""

    @classmethod
    def of(cls, link: Link, subject: ConceptRecord) -> "StoredLink":
        """Joins a link with its subject's record."""
        claim = link.subject, link.type, link.targets, link.source, link.confidence
        return cls(*claim, subject.terms, subject.meanings, subject.category)

    @property
    def key(self) -> str:
        """Names what the link claims, whichever method or build proposed it."""
        claim = " ".join((self.subject, self.type, *sorted(self.targets)))
        return hashlib.sha256(claim.encode()).hexdigest()[:16]

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def code(self) -> str:
        """The subject's id without its system; empty for a wording."""
        return "" if is_wording(self.subject) else code_of(self.subject)

    @property
    def system(self) -> str:
        """The prefix of the subject's id; empty for a wording."""
        return "" if is_wording(self.subject) else system_of(self.subject)

    @property
    def vocabulary(self) -> str:
        """The system of a code, or else the file that the subject is from."""
        return self.system or next((term.source for term in self.terms), "")

    @property
    def is_brand(self) -> bool:
        """Whether the subject is a product's name from a formulary."""
        return is_wording(self.subject) and self.category == Category.DRUG

    def label(self, lang: str) -> str:
        """The subject's name in `lang`, or else in English, or else in any language."""
        names = names_among(self.terms)
        others = (*names.values(), *(text for _, text in self.meanings))
        return names.get(lang) or names.get("en") or next(iter(others), "")


@dataclass(frozen=True)
class LinkFilter:
    """Picks links. What is left empty picks all."""

    type: str = ""
    # Part of the subject's id or terms.
    text: str = ""
    vocabulary: str = ""
    # The concepts that `text` names: a link to one of them is picked as well.
    named: tuple[str, ...] = ()

    def admits(self, link: StoredLink) -> bool:
        """Whether the link is one of those picked."""
        return (
            self.type in ("", link.type)
            and self.vocabulary in ("", link.vocabulary)
            and (
                name_key(self.text) in _words(link.subject, link.terms)
                or any(target in self.named for target in link.targets)
            )
        )


class LinkStore:
    """Looks up links by subject, by target and page by page, the most confident first."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._lock = Lock()

    @classmethod
    def build(
        cls,
        links: Iterable[Link],
        subjects: Mapping[str, ConceptRecord],
        concepts: Container[str],
        path: Path,
    ) -> list[StoredLink]:
        """Writes the links that are worth a review and lead to known concepts, and returns them."""
        best: dict[str, StoredLink] = {}
        for link in sorted(links, key=lambda link: (link.subject, -link.confidence)):
            known = link.targets and all(target in concepts for target in link.targets)
            if known and link.confidence >= DOUBTFUL and link.type != LinkType.DIFFERENT:
                stored = StoredLink.of(link, subjects.get(link.subject) or ConceptRecord(""))
                best.setdefault(stored.key, stored)
        titled = {id for id, record in subjects.items() if record.terms or record.links}
        ids = sorted(titled | {link.subject for link in best.values()})
        with closing(sqlite3.connect(path)) as database:
            database.executescript(f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; {_SCHEMA}")
            database.executemany(
                "INSERT INTO subjects VALUES (?, ?, ?, ?)",
                (_subject_row(subjects.get(id) or ConceptRecord(id)) for id in ids),
            )
            database.executemany(
                "INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?)", starmap(_link_row, best.items())
            )
            database.executemany(
                "INSERT OR IGNORE INTO targets VALUES (?, ?)",
                ((id, row) for row, link in enumerate(best.values(), 1) for id in link.targets),
            )
            database.executescript(_INDEXES)
        return list(best.values())

    @classmethod
    def open(cls, path: Path) -> "LinkStore":
        """Memory-maps the file that `build` wrote."""
        address = f"{path.resolve().as_uri()}?immutable=1"
        database = sqlite3.connect(address, uri=True, check_same_thread=False)
        database.execute(f"PRAGMA mmap_size={_MAPPED_BYTES}")
        return cls(database)

    @staticmethod
    @cache
    def empty() -> "LinkStore":
        """Returns the one instance without any link."""
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.executescript(_SCHEMA)
        return LinkStore(database)

    def subject(self, id: str) -> ConceptRecord | None:
        """The terms and meanings of a code or wording; None if no file in use has it."""
        rows = self._rows("SELECT record FROM subjects WHERE id = ?", id)
        return unpack(json.loads(rows[0][0])) if rows else None

    def coded(self, first: str, last: str = "") -> list[str]:
        """The ids of all systems that have this code, or one from `first` to `last`."""
        query = "SELECT id FROM subjects WHERE code BETWEEN ? AND ? ORDER BY code, id"
        return [id for (id,) in self._rows(query, first, last or first)]

    def get(self, key: str) -> StoredLink | None:
        """The link with this key."""
        return next(iter(self._links("key = ?", key)), None)

    def of_subject(self, id: str) -> list[StoredLink]:
        """All links from a code or wording."""
        return self._links("subject = ? ORDER BY links.rowid", id)

    def of_target(self, id: str) -> list[StoredLink]:
        """All links to a concept."""
        return self._links("links.rowid IN (SELECT link FROM targets WHERE concept = ?)", id)

    def count(self, sure: bool, picked: LinkFilter, without: Collection[str]) -> int:
        """Counts the sure or the doubtful links, but for those whose keys are in `without`."""
        condition, values = _condition(sure, picked, without)
        tables = _JOINED if picked.text else "links"
        return int(self._rows(f"SELECT count(*) FROM {tables} WHERE {condition}", *values)[0][0])

    def page(
        self, sure: bool, picked: LinkFilter, without: Collection[str], start: int, size: int
    ) -> list[StoredLink]:
        """Lists some of the links that `count` counts."""
        condition, values = _condition(sure, picked, without)
        order = "ORDER BY confidence DESC, links.rowid LIMIT ? OFFSET ?"
        return self._links(f"{condition} {order}", *values, size, start)

    def all(self, batch: int = 5000) -> Iterator[StoredLink]:
        """Yields every link, in the order of their subjects."""
        start = 0
        while some := self._links("links.rowid BETWEEN ? AND ?", start + 1, start + batch):
            yield from some
            start += batch

    def vocabularies(self) -> list[str]:
        """The systems and files whose codes and wordings have any link."""
        return [name for (name,) in self._rows("SELECT DISTINCT vocabulary FROM links ORDER BY 1")]

    def systems(self) -> list[str]:
        """The prefixes of the subjects' ids; an empty one if some have none."""
        query = "SELECT DISTINCT substr(id, 1, max(instr(id, ':') - 1, 0)) FROM subjects"
        return [system for (system,) in self._rows(query)]

    def _links(self, condition: str, *values: object) -> list[StoredLink]:
        columns = "subject, type, targets, source, confidence, record"
        return [
            StoredLink.of(
                Link(subject, LinkType(type), tuple(targets.split()), source, confidence),
                unpack(json.loads(record)),
            )
            for subject, type, targets, source, confidence, record in self._rows(
                f"SELECT {columns} FROM {_JOINED} WHERE {condition}", *values
            )
        ]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(query, values).fetchall()


def _link_row(key: str, link: StoredLink) -> tuple[object, ...]:
    claim = link.subject, link.type.value, " ".join(link.targets)
    return key, *claim, link.source, link.confidence, link.vocabulary


def _subject_row(record: ConceptRecord) -> tuple[str, str | None, str, str]:
    code = code_of(record.id).upper() if is_code(record.id) else None
    kept = ConceptRecord(
        record.id, record.terms, category=record.category, meanings=record.meanings
    )
    return record.id, code, _words(record.id, record.terms), json.dumps(pack(kept))


def _words(id: str, terms: Iterable[TermRecord] = ()) -> str:
    texts = [term.text for term in terms] + ([] if is_wording(id) else [id])
    return " ".join(map(name_key, texts)) + " "


def _condition(
    sure: bool, picked: LinkFilter, without: Collection[str]
) -> tuple[str, list[object]]:
    tests: dict[str, object] = {
        f"confidence {'>=' if sure else '<'} ?": SURE,
        "key NOT IN (SELECT value FROM json_each(?))": without and json.dumps(list(without)),
        "type = ?": str(picked.type),
        "vocabulary = ?": picked.vocabulary,
    }
    used = {test: value for test, value in tests.items() if value}
    if picked.text:
        targeted = "SELECT link FROM targets WHERE concept IN (SELECT value FROM json_each(?))"
        condition = " AND ".join((*used, f"(instr(words, ?) OR links.rowid IN ({targeted}))"))
        return condition, [*used.values(), name_key(picked.text), json.dumps(picked.named)]
    return " AND ".join(used), list(used.values())
