"""Finds the terms whose words all occur in a text, in whatever order and language."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from linguistics.tokens import tokenize
from mining.core.linking.hierarchy import Hierarchy, is_mesh
from mining.core.linking.words import ContentWords
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import TermRecord
from terminology.core.thesaurus.categories import Category

_LANGUAGES = ("de", "en")
_DRUG_CLASSES = ("D27",)
_MOST_WORDS = 5
_WORDS_TRIED = 10


class TermSets:
    """The terms of disorders, body parts and drug classes, each as the set of its content words."""

    def __init__(self, hierarchy: Hierarchy, words: ContentWords) -> None:
        thesaurus = hierarchy.thesaurus
        senses: defaultdict[tuple[str, ...], dict[str, bool]] = defaultdict(dict)
        for id in thesaurus.ids:
            if not is_mesh(id) or is_supplementary(id):
                continue
            category = thesaurus.category(id)
            if category in (Category.DISORDER, Category.ANATOMY) or (
                category == Category.DRUG and hierarchy.within(id, _DRUG_CLASSES)
            ):
                seen: set[frozenset[str]] = set()
                for term in thesaurus.record(id).terms:
                    if term.lang in _LANGUAGES and not term.text.isupper() and _is_new(term, seen):
                        keys = {word.key for word in words.of(tokenize(term.text, term.lang))}
                        if 1 < len(keys) <= _MOST_WORDS:
                            known = senses[tuple(sorted(keys))]
                            known[id] = known.get(id, True) and term.narrower
        self._senses = dict(senses)
        self._vocabulary = {key for keys in senses for key in keys}

    def within(self, keys: Sequence[str]) -> Iterator[tuple[tuple[str, ...], dict[str, bool]]]:
        """Yields each set that is a term, with whether it is narrower than each concept."""
        known = [key for key in dict.fromkeys(keys) if key in self._vocabulary]
        tried = sorted(known[:_WORDS_TRIED])
        for size in range(2, min(len(tried), _MOST_WORDS) + 1):
            for subset in filter(self._senses.__contains__, combinations(tried, size)):
                yield subset, self._senses[subset]


def _is_new(term: TermRecord, seen: set[frozenset[str]]) -> bool:
    """Most of MeSH's terms are another in the plural, or turned round."""
    words = frozenset(word.removesuffix("s") for word in term.text.replace(",", "").split())
    is_new = words not in seen
    seen.add(words)
    return is_new
