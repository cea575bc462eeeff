"""Prefixes that turn a word into its opposite, however they are tied to it.

"Non-small", "non small" and "nonsmall" are one word, in which no search may find "small".
"""

import re

from linguistics.hyphenation import LINE_END_HYPHEN, leaves_part_out
from linguistics.languages import FUNCTION_WORDS

PREFIXES = frozenset(
    form
    for prefix in ("non", "nicht", "niet", "anti", "un")
    for form in (prefix, prefix.capitalize(), prefix.upper())
)
_HYPHENS = frozenset("-‐‑–")
_SPACES = frozenset(" \xa0\n")
# Shorter ones are targets, and a paper on anti-TNF or anti-VEGF is one on TNF or VEGF.
_SHORTEST_OPPOSED = 5
_INFLECTED_ADJECTIVE = re.compile(
    r"[a-zäöüß]{3,}(?:ig|isch|lich|bar|iv|al|är|aer|ös|oes|ell|oid|[ae]nt|ert|end|kin)e[mnrs]?"
)


def negates(prefix: str, gap: str, word: str, following: str, lang: str) -> bool:
    """Whether one of the `PREFIXES` forms one word with the next.

    `following` is the word after that, or "" if anything but a space comes first.
    """
    prefix, small_words = prefix.lower(), FUNCTION_WORDS.get(lang, frozenset())
    if not word[0].isalpha():
        return False
    if gap in _HYPHENS or (LINE_END_HYPHEN.fullmatch(gap) and not leaves_part_out(word, lang)):
        if prefix == "anti":
            return len(word) >= _SHORTEST_OPPOSED and word.isalpha()
        # The UN has charters, and French and Spanish have the article.
        return prefix != "un" or (word.islower() and lang in ("en", "de"))
    if gap not in _SPACES or word.lower() in small_words:
        return False
    if prefix == "nicht":
        # Only before its noun: in "ist nicht allergisch" the word denies a whole statement.
        is_attribute = bool(following) and following not in FUNCTION_WORDS["de"]
        return is_attribute and _INFLECTED_ADJECTIVE.fullmatch(word) is not None
    return prefix == "non"
