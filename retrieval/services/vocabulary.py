"""The terms in use as one vocabulary, whether imported, listed, linked or added."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from linguistics.memo import Memo
from retrieval.core.query.spelling_correction import NearWord, near_words
from terminology.core.thesaurus.name_index import NameIndex
from terminology.lexicon import Lexicon


@dataclass(frozen=True)
class LexiconVocabulary:
    """A lexicon, as spelling correction reads it."""

    lexicon: Lexicon

    @property
    def indexes(self) -> tuple[NameIndex, ...]:
        return self.lexicon.added_names, self.lexicon.names, self.lexicon.linked_names

    def beginning(self, key: str, limit: int) -> Iterator[tuple[str, str]]:
        """Terms whose key begins so, each as its key and its concept."""
        for names in self.indexes:
            yield from names.beginning(key, limit)

    def terms(self, concept: str) -> Iterator[tuple[str, str]]:
        """The concept's terms as they are written, each after its language."""
        known = self.lexicon
        for term in known.thesaurus.record(concept).terms:
            yield term.lang, term.text
        for added in known.added_by_concept.get(concept, ()):
            yield added.lang, added.text
        for entry in known.word_list.of_concept(concept):
            yield from ((lang, entry.word) for lang in entry.langs)
        for link in known.links.of_target(concept):
            yield from ((term.lang, term.text) for term in link.terms)

    def is_drug(self, concept: str) -> bool:
        """Whether the concept is a drug or substance."""
        return self.lexicon.gazetteer.is_drug(concept)


def near_terms(word: str, before: tuple[str, ...], lexicon: Lexicon) -> list[NearWord]:
    """What the word may be a slip for. Each page of a result asks again, so it is remembered."""
    return _remembered(lexicon)[word, before]


@lru_cache(maxsize=1)
def _remembered(lexicon: Lexicon) -> Memo[tuple[str, tuple[str, ...]], list[NearWord]]:
    vocabulary = LexiconVocabulary(lexicon)
    return Memo(lambda asked: near_words(*asked, vocabulary), limit=2000)
