"""Function words, which say nothing about the subject of a text."""

from functools import cache

from linguistics.languages import FUNCTION_WORDS
from linguistics.lemmas import word_norm

_LINKS = {
    "en": "of the",
    "de": "der des von vom eines einer am im",
    "fr": "de du des d la le les l à au aux",
    "es": "de del la el los las por",
    "nl": "van de het een",
}


@cache
def stop_norms(lang: str) -> frozenset[str]:
    """The norms of a language's function words."""
    return frozenset(word_norm(word, lang) for word in FUNCTION_WORDS.get(lang, ()))


@cache
def link_norms(lang: str) -> frozenset[str]:
    """The words that only tie two nouns together, as in "Stenose der Nierenarterie"."""
    return frozenset(word_norm(word, lang) for word in _LINKS.get(lang, "").split())
