"""Finding concepts by the beginning of one of their terms."""

import re
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

from marisa_trie import Trie

from linguistics.spelling import plain
from terminology.core.records import ConceptRecord

_FILE = "names.marisa"
_WORD = re.compile(r"[\w\u0300-\u036f]+")
_WRITTEN_OUT_UMLAUT = re.compile("(?<=[aou])e")
_MOST_COMPARED = 20_000


def name_key(text: str) -> str:
    """Ignores case, accents and punctuation. The key of a beginning begins the key of the whole."""
    return _WRITTEN_OUT_UMLAUT.sub("", " ".join(map(plain, _WORD.findall(text))))


class NameIndex:
    def __init__(self, entries: Trie) -> None:
        self._entries = entries

    @staticmethod
    def build(records: Iterable[ConceptRecord], folder: Path) -> None:
        entries = (
            f"{name_key(term.text)}\t{int(not term.preferred)}\t{record.id}"
            for record in records
            for term in record.terms
        )
        folder.mkdir(parents=True, exist_ok=True)
        Trie(entries).save(str(folder / _FILE))

    @classmethod
    def open(cls, folder: Path) -> "NameIndex":
        return cls(Trie().mmap(str(folder / _FILE)))

    @classmethod
    def empty(cls) -> "NameIndex":
        return cls(Trie([]))

    def find(self, text: str) -> list[str]:
        """Concept ids: whole terms first, then names before synonyms and short before long."""
        key = name_key(text)
        if not key:
            return []
        whole = self._entries.iterkeys(f"{key}\t")
        begun = islice(self._entries.iterkeys(key), _MOST_COMPARED)
        ranked = sorted(
            (term != key, is_synonym, len(term), id)
            for term, is_synonym, id in (entry.split("\t") for entry in chain(whole, begun))
        )
        return list(dict.fromkeys(id for *_, id in ranked))
