"""The terms in use as one vocabulary, whether imported, listed, linked or added."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from linguistics.memo import Memo
from retrieval.core.query.spelling_correction import NearWord, near_words
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import ConceptTerm
from terminology.core.thesaurus.name_index import NameIndex, name_key
from terminology.core.word_lists import Entry
from terminology.lexicon import Lexicon


class LexiconVocabulary:
    """A lexicon, as spelling correction reads it."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # By word and the words before it. Each page of a result asks again.
        self.near: Memo[tuple[str, tuple[str, ...]], list[NearWord]] = Memo(
            lambda asked: near_words(*asked, self), limit=2000
        )

    @cached_property
    def _unloaded(self) -> dict[str, list[Entry]]:
        """The word list's entries by their concept, where that is not loaded."""
        entries = defaultdict(list)
        for entry in self._lexicon.word_list.entries:
            for concept in entry.concepts:
                if self._lexicon.thesaurus.resolve(concept) not in self._lexicon.thesaurus:
                    entries[concept].append(entry)
        return entries

    @cached_property
    def _indexes(self) -> list[NameIndex]:
        known = self._lexicon
        unloaded = NameIndex.of(
            ConceptTerm(concept, entry.langs[0], entry.word)
            for concept, entries in self._unloaded.items()
            for entry in entries
        )
        return [known.added_names, known.names, known.linked_names, unloaded]

    def beginning(self, key: str, limit: int) -> Iterator[tuple[str, str]]:
        """Terms whose key begins so, each as its key and its concept."""
        for names in self._indexes:
            yield from names.beginning(key, limit)

    def terms(self, concept: str) -> Iterator[tuple[str, str]]:
        """The concept's terms as they are written, each after its language."""
        known = self._lexicon
        for term in known.thesaurus.record(concept).terms:
            yield term.lang, term.text
        for added in known.added_by_concept.get(concept, ()):
            yield added.lang, added.text
        for entry in self._unloaded.get(concept) or known.word_list.of_concept(concept):
            yield from ((lang, entry.word) for lang in entry.langs)
        for link in known.links.of_target(concept):
            yield from ((term.lang, term.text) for term in link.terms)

    def is_drug(self, concept: str) -> bool:
        """Whether the concept is a drug or substance, as most are that are not loaded."""
        return concept in self._unloaded or self._lexicon.gazetteer.is_drug(concept)

    def is_familiar(self, concept: str, key: str) -> bool:
        """Whether it has a pharmacological action, or this word is in its name or is listed."""
        known = self._lexicon
        if concept in self._unloaded or known.thesaurus.actions(concept):
            return True
        names = [] if is_supplementary(concept) else known.thesaurus.names(concept).values()
        listed = (entry.word for entry in known.word_list.of_concept(concept))
        return any(key in name_key(name).split() for name in (*names, *listed))


@lru_cache(maxsize=1)
def vocabulary_of(lexicon: Lexicon) -> LexiconVocabulary:
    """The same object for as long as the lexicon is."""
    return LexiconVocabulary(lexicon)
