"""The word lists that ship with simplemma."""

from collections.abc import Mapping
from functools import cache

from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamDictionaryFactory

from linguistics.languages import LANGUAGES


@cache
def dictionary(lang: str) -> Mapping[str, str]:
    """Word forms with their lemmas; empty for a language that we do not analyse."""
    if lang not in LANGUAGES:
        return {}
    # The packed form takes a tenth of the memory, and callers cache what they look up.
    return StreamDictionaryFactory().get_dictionary(lang)
