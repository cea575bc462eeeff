"""The word lists that ship with simplemma."""

from collections.abc import Mapping
from functools import cache, lru_cache
from threading import Lock

from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamDictionaryFactory

from linguistics.languages import LANGUAGES

# The packed form takes a tenth of the memory, and callers cache what they look up.
_FACTORY = StreamDictionaryFactory()
# A search that comes during the warm-up waits for its dictionary instead of loading it again.
_LOADING = {lang: Lock() for lang in LANGUAGES}


@cache
def dictionary(lang: str) -> Mapping[str, str]:
    """Word forms with their lemmas; empty for a language that we do not analyse."""
    if lang not in LANGUAGES:
        return {}
    with _LOADING[lang]:
        return _FACTORY.get_dictionary(lang)


# A query asks about each of its words many times, and a look-up unpacks a block of the dictionary.
@lru_cache(maxsize=20_000)
def is_listed(word: str, lang: str) -> bool:
    """Whether the dictionary has the word, in small letters or with a capital."""
    return word.lower() in dictionary(lang) or word.capitalize() in dictionary(lang)
