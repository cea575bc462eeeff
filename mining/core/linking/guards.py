"""Keeps junk and ordinary words in word lists from becoming sure links."""

import re

from linguistics.dictionary import dictionary
from linguistics.languages import FUNCTION_WORDS

_JUNK = re.compile(r"[{}<>|=\\@]|&#?\w+;|https?:|www\.|^\W*\d[\d\W]*$|^\W*$")
_LONGEST_WORDING = 250
_LONGEST_ABBREVIATION = 8
# Shorter abbreviations have more senses than any list gives.
_SHORTEST_ABBREVIATION = 3
_SHORTEST_WORD = 5
# A longer German noun is a compound, and as plain in its meaning as "Kaiserschnitt".
_LONGEST_SIMPLE_NOUN = 6


def is_junk(text: str) -> bool:
    """Whether the text is markup, an address or a bare number."""
    return len(text) > _LONGEST_WORDING or _JUNK.search(text) is not None


def is_abbreviation(text: str) -> bool:
    """Whether it is short and has capitals after its first letter."""
    return len(text) <= _LONGEST_ABBREVIATION and " " not in text and text[1:] != text[1:].lower()


def is_ordinary(text: str, lang: str, is_name: bool) -> bool:
    """Whether a text would often mean something else.

    A lay word is an everyday word by nature, but a drug's name that is one has another sense.
    """
    word = text.lower()
    if " " in word:
        return all(part in FUNCTION_WORDS.get(lang, ()) for part in word.split())
    letters = sum(map(str.isalnum, word))
    if is_abbreviation(text):
        return letters < _SHORTEST_ABBREVIATION or word in FUNCTION_WORDS.get(lang, ())
    if letters < _SHORTEST_WORD:
        return True
    german, english = dictionary("de"), dictionary("en")
    if is_name:
        return word in english or word in german or word.capitalize() in german
    if lang == "de":
        is_simple = len(word) <= _LONGEST_SIMPLE_NOUN and word.capitalize() in german
        return is_simple or (word in german and (text.islower() or text not in german))
    return word in dictionary(lang)
