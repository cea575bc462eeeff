"""Finding concepts by the beginning of one of their terms."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from marisa_trie import Trie

from linguistics.spelling import plain
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import ConceptRecord, ConceptTerm

_FILE = "names.marisa"
_WORD = re.compile(r"[\w\u0300-\u036f]+")
_WRITTEN_OUT_UMLAUT = re.compile("(?<=[aou])e")
_MOST_COMPARED = 20_000


def name_key(text: str) -> str:
    """Folds a term for look-up: without case, accents or punctuation.

    The key of a term's beginning begins the key of the whole, as completion needs.
    """
    return _WRITTEN_OUT_UMLAUT.sub("", " ".join(map(plain, _WORD.findall(text))))


class NameIndex:
    """Finds concepts by a term or its beginning, in any language, for completion and forms."""

    def __init__(self, entries: Trie) -> None:
        self._entries = entries

    @staticmethod
    def build(records: Iterable[ConceptRecord], folder: Path) -> None:
        """Writes the index of all terms into a folder."""
        entries = (
            _entry(term.text, term.preferred, record.id)
            for record in records
            for term in record.terms
        )
        folder.mkdir(parents=True, exist_ok=True)
        Trie(entries).save(str(folder / _FILE))

    @classmethod
    def open(cls, folder: Path) -> "NameIndex":
        """Memory-maps the index that `build` wrote."""
        return cls(Trie().mmap(str(folder / _FILE)))

    @classmethod
    def of(cls, synonyms: Iterable[ConceptTerm]) -> "NameIndex":
        """Builds an index in memory, for local terms."""
        return cls(Trie([_entry(term.text, False, term.concept) for term in synonyms]))

    def named(self, text: str) -> list[str]:
        """The concepts that have this very term."""
        return _ranked(self._entries.iterkeys(f"{key}\t")) if (key := name_key(text)) else []

    def beginning(self, key: str, limit: int) -> Iterator[tuple[str, str]]:
        """Up to `limit` terms whose key begins so, each as its key and its concept."""
        entries = (entry.split("\t") for entry in islice(self._entries.iterkeys(key), limit))
        return ((term, concept) for term, _, concept in entries)

    def find(self, text: str) -> list[str]:
        """The concepts with this term, then those with one that begins like it."""
        if not (key := name_key(text)):
            return []
        begun = _ranked(islice(self._entries.iterkeys(key), _MOST_COMPARED))
        return list(dict.fromkeys(self.named(text) + begun))


def _entry(text: str, preferred: bool, concept: str) -> str:
    return f"{name_key(text)}\t{(not preferred) + 2 * is_supplementary(concept)}\t{concept}"


def _ranked(entries: Iterable[str]) -> list[str]:
    """Concept ids: names, synonyms, then supplementary records; short terms before long ones."""
    fields = (entry.split("\t") for entry in entries)
    ranked = sorted((rank, len(term), id) for term, rank, id in fields)
    return list(dict.fromkeys(id for *_, id in ranked))
