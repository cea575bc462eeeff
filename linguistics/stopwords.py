"""Function words, which say nothing about the subject of a text."""

from functools import cache

from linguistics.languages import FUNCTION_WORDS
from linguistics.lemmas import word_key


@cache
def stop_keys(lang: str) -> frozenset[str]:
    return frozenset(word_key(word, lang) for word in FUNCTION_WORDS.get(lang, ()))
