"""Words that a hyphen divides at the end of a line, as in text that was copied from a PDF."""

import re

from linguistics.dictionary import is_listed

LINE_END_HYPHEN = re.compile(r"[-‐\xad][ \t]*(?:\r\n?|\n)[ \t]*")
# Before these, a hyphen stands for a part that is left out: "Leber- und Nierenversagen".
CONJUNCTIONS = frozenset(("und", "oder", "bzw", "sowie", "and", "or"))
_OTHER_CONJUNCTIONS = {"de": ("als", "bis", "noch", "u", "wie"), "en": ("to",), "nl": ("en", "of")}
# English ties these to any word with a hyphen, as it does participles: "aspirin-sensitive".
_TIED = re.compile(
    r"\w{3,}ed|free|like|(?:in)?dependent|negative|positive|resistant|sensitive|specific"
)
_SHORTEST_WORD = 4


def has_line_end_hyphen(text: str) -> bool:
    """Whether any line ends in a hyphen; far quicker than a search for the pattern."""
    lines = text.replace("\r", "\n").split("\n")
    return len(lines) > 1 and any(line.rstrip().endswith(("-", "‐", "\xad")) for line in lines)


def leaves_part_out(following: str, lang: str) -> bool:
    """Whether a hyphen before this word stands for a part that a later word supplies."""
    return following in CONJUNCTIONS or following in _OTHER_CONJUNCTIONS.get(lang, ())


def is_one_word(first: str, hyphen: str, second: str, lang: str) -> bool:
    """Whether the hyphen is there only for the line's sake, unlike that of "drug-induced"."""
    if hyphen.startswith("\xad"):
        return True
    if first[-1].isdigit() or second[0].isdigit():
        return False
    if leaves_part_out(second, lang):
        return lang == "en" and is_listed(first + second, lang)
    if first.isupper() or not second[0].islower():
        return (first + second).isupper() and is_listed(first + second, lang)
    if lang != "en" or is_listed(first + second, lang):
        return True
    are_words = all(
        len(half) >= _SHORTEST_WORD and is_listed(half, lang) for half in (first, second)
    )
    # "thrombo" and "cardio" are listed, but only as the first halves of other words.
    return not (
        (are_words and not first.endswith("o"))
        or (_TIED.fullmatch(second) and is_listed(second, lang))
    )
