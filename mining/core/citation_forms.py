"""The form in which a dictionary would list a phrase that was seen inflected."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from linguistics.dictionary import dictionary
from linguistics.languages import FUNCTION_WORDS
from linguistics.lemmas import word_key
from linguistics.spelling import fold_in

_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_NOUN_ENDING = re.compile(r"(?:e[nrs]?|n|s)$")
_GENDER_BY_ENDING = (
    ("es", re.compile(r"(?:om|ment|[^a]um|chen|[^e]in|em|gramm|at|ol|id|gewebe|auge|ma)$")),
    ("e", re.compile(r"(?:ung|heit|keit|schaft|ion|tät|sis|tis|nz|ik|ur|e|a)$")),
    ("er", re.compile(r"(?:us|or|ling|ist)$")),
)
# A word before the phrase, with the ending of its adjective, can give the gender away.
_GENDER_BY_ARTICLE = {"das": "es", "die": "e", "eine": "e", "einer": "e", "zur": "e", "einen": "er"}
_LONGEST_ACRONYM = 5


class Usage(NamedTuple):
    text: str
    # The word before it; empty at the start of a sentence, where capitals say nothing.
    before: str
    # False for a part of a compound.
    whole: bool


def citation_form(usages: Sequence[Usage], lang: str) -> str:
    counts = Counter(usage.text.lower() for usage in usages)

    def oddness(usage: Usage) -> tuple[bool, int, int, bool, bool, str]:
        inflected = sum(fold_in(word, lang) != word_key(word, lang) for word in usage.text.split())
        common = counts[usage.text.lower()]
        # One sighting among many may be a misprint.
        rare = not usage.whole or common * 20 < len(usages)
        return (
            rare,
            inflected,
            -common,
            not usage.before,
            usage.text != usage.text.lower(),
            usage.text,
        )

    usage = min(usages, key=oddness)
    words = [_without_shouting(word, lang) for word in usage.text.split()]
    if lang == "de":
        return " ".join(_german(words, usage, usages))
    if not usage.before and words[0][1:].islower() and _is_common(words[0].lower(), lang):
        words[0] = words[0].lower()
    return " ".join(_singular(words, lang))


def _without_shouting(word: str, lang: str) -> str:
    small = word.lower() in FUNCTION_WORDS.get(lang, ()) and len(word) > 1
    if not (word.isupper() and word.isalpha() and (small or len(word) > _LONGEST_ACRONYM)):
        return word
    return word.capitalize() if lang == "de" and not small else word.lower()


def _is_common(word: str, lang: str) -> bool:
    """Whatever the dictionary does not list as a name."""
    return word in dictionary(lang) or word.capitalize() not in dictionary(lang)


def _singular(words: list[str], lang: str) -> list[str]:
    """The words up to the first preposition agree in number, so they change together or not."""
    if lang == "nl":
        return [dictionary(lang).get(words[0], words[0])] if len(words) == 1 else words
    small = FUNCTION_WORDS.get(lang, frozenset())
    size = next(
        (n for n, word in enumerate(words) if re.split("['’]", word)[0] in small), len(words)
    )
    singulars = [_without_plural(word, lang) for word in words[:size]]
    changed = all(new != old for new, old in zip(singulars, words, strict=False))
    return singulars + words[size:] if changed else words


def _without_plural(word: str, lang: str) -> str:
    lemma = dictionary(lang).get(word, word)
    if lemma == word or not word.endswith(("s", "x")):
        return word
    feminine = word.endswith(("as",) if lang == "es" else ("es",)) and word[:-1] in dictionary(lang)
    return word[:-1] if feminine or len(lemma) > len(word) else lemma


def _german(words: list[str], usage: Usage, usages: Sequence[Usage]) -> list[str]:
    first = words[0]
    if not usage.whole:
        # "Hüft" in "Hüftgelenk"
        listed = dictionary("de").get(first.capitalize())
        longer = first.capitalize() + "e"
        return [
            _german_noun(
                longer
                if not listed and longer in dictionary("de")
                else first[0].upper() + first[1:]
            )
        ]
    if len(words) > 1 and first.istitle() and _is_adjective(first.lower()):
        words = [first.lower(), *words[1:]]
    head = next((n for n, word in enumerate(words) if not word.islower()), None)
    if head is None or not all(map(_ADJECTIVE_ENDING.search, words[:head])):
        return words
    if any(word in FUNCTION_WORDS["de"] for word in words[:head]):
        return words
    noun = _german_noun(words[head])
    ending = _adjective_ending(noun, usages) if head else ""
    if ending is None:
        # Without the gender, only the plural is certain to be right.
        noun, ending = (
            words[head],
            "e" if noun != words[head] and noun + "s" != words[head] else "er",
        )
        noun = noun if ending == "e" else _german_noun(noun)
    return [
        *(_ADJECTIVE_ENDING.sub(ending, word) for word in words[:head]),
        noun,
        *words[head + 1 :],
    ]


def _is_adjective(word: str) -> bool:
    stem = _ADJECTIVE_ENDING.sub("", word)
    learned = stem.endswith(("isch", "al", "är", "iv", "ös", "lich", "ig", "ell", "end"))
    return stem != word and (learned or dictionary("de").get(word) == stem)


def _german_noun(word: str) -> str:
    """A compound inflects as its last part does."""
    key = word_key(word, "de")
    for cut in range(max(1, len(word) - 3)):
        if lemma := dictionary("de").get(word[cut:].capitalize()):
            noun = word[:cut] + (lemma.lower() if word[cut].islower() else lemma)
            if word_key(noun, "de") == key and len(noun) <= len(word) + 2 and not word.isupper():
                return noun
    shorter = (word[:-2], word[:-1]) if _NOUN_ENDING.search(word) else ()
    return next((noun for noun in shorter if fold_in(noun, "de") == key), word)


def _adjective_ending(noun: str, usages: Sequence[Usage]) -> str | None:
    for ending, pattern in _GENDER_BY_ENDING:
        if pattern.search(noun.lower()):
            return ending
    for usage in usages:
        adjective, *_ = words = usage.text.split()
        if noun in words:
            if ending := _GENDER_BY_ARTICLE.get(usage.before.lower(), ""):
                return ending
            if adjective.endswith("es"):
                return "es"
            if adjective.endswith("e"):
                return "er" if usage.before.lower() == "der" else "e"
    return None
