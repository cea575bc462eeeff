"""The concepts that a short text may name, by which an import knows a translated title."""

from functools import cache

from corpus.core.records.assignment import ConceptFinder
from corpus.core.records.record import Version
from linguistics.languages import LANGUAGES
from linguistics.tokens import tokenize
from terminology import lexicon
from wsd.core.candidates import find_mentions


def finder() -> ConceptFinder:
    """Looks texts up in today's terminology, which is only opened once one is."""
    gazetteer = cache(lambda: lexicon.current().gazetteer)

    def concepts(version: Version) -> set[str]:
        if version.lang not in LANGUAGES:
            return set()
        mentions = find_mentions(tokenize(version.text, version.lang), gazetteer())
        return {concept for mention in mentions for concept in mention.candidates}

    return concepts
