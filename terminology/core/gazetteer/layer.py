"""One layer of the gazetteer: its two tries, in memory and on disk."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from marisa_trie import BytesTrie, Trie

from terminology.core.gazetteer.entries import Splitter, entries_of, vocabulary_of

# A term's language and norms, whether it is respelled, and its packed sense.
Filed = tuple[str, list[str], bool, bytes]


class Layer(NamedTuple):
    """Packed senses by entry."""

    senses: BytesTrie
    # The words of its bags; in the first layer also compound parts and marked concepts.
    words: Trie

    @classmethod
    def of(cls, filed: Iterable[Filed], split: Splitter, words: set[str]) -> "Layer":
        """Files senses under their entries, and adds the words of their bags to `words`."""

        def entries() -> Iterator[tuple[str, bytes]]:
            for lang, norms, respelled, sense in filed:
                for entry in entries_of(lang, norms, respelled, split):
                    if "+" in entry:
                        words.update(vocabulary_of(entry))
                    yield entry, sense

        senses = BytesTrie(entries())
        return cls(senses, Trie(words))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, trie in zip(self._fields, self, strict=True):
            trie.save(str(folder / f"{name}.marisa"))

    @classmethod
    def open(cls, folder: Path) -> "Layer":
        layer = cls(BytesTrie(), Trie())
        for name, trie in zip(cls._fields, layer, strict=True):
            trie.mmap(str(folder / f"{name}.marisa"))
        return layer
