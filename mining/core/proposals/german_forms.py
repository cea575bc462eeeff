"""German noun phrases in the nominative singular."""

import re
from collections.abc import Sequence

from linguistics.dictionary import dictionary
from linguistics.languages import FUNCTION_WORDS
from linguistics.lemmas import word_norm
from linguistics.spelling import plain

# A gender is written as the ending that it gives an adjective.
_MASCULINE, _FEMININE, _NEUTER, _PLURAL = "er", "e", "es", "e"
_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_ADJECTIVE_SUFFIXES = ("isch", "al", "är", "ar", "iv", "ös", "lich", "ig", "ell", "end", "ert")
_LONE_ADJECTIVE = re.compile(
    r"(?<=\w{3})(?:(?:isch|lich|ös)(?:e[mnrs]?)?|(?:al|är)e[mr]|[ei]alen)$"
)
_LEARNED_INFLECTION = re.compile(
    r"(?:(?<=ung|ion|eit|tät|enz|tor|zyt)en|(?<=ie|se)n|(?<=\w{3}(?:om|id))(?:e[ns]?|s))$"
)
_FEMININE_NOUN = re.compile(
    r"(?:ung|heit|keit|schaft|ion|tät|sis|tis|nz|ik|ur|ie|se|[^m]a|[mM]edizin|terin|[DR]NA)$"
)
_NEUTER_NOUN = re.compile(
    r"(?:om|ment|[^a]um|[^aeiou]chen|[^e]in|em|gramm|at|ol|id|ma|ing|nis|gen|[^g]e[lr]n|virus"
    r"|gewebe|auge|mittel|gelenk|organ|gefäß|blut|herz|hirn|mark|fieber|risiko|verfahren|hormon"
    r"|lernen|recht|werk|profil|potential|potenzial|reich(?<!bereich))$"
)
_WEAK_NOUN = re.compile(r"(?:[^m]ent|ant|[^r]ist|zyt|[mM]ensch)$")
_GENDER_BY_ARTICLE = {"das": _NEUTER, "einen": _MASCULINE}
_PLAIN_ARTICLES = ("das", "ein", "eine")
_SHORTEST_HEAD = 4
# A phrase seen this often, and never in the singular, is like "Vereinte Nationen".
_ALWAYS = 8

# The word before a phrase, and the phrase's words.
Context = tuple[str, list[str]]


def nominative(words: list[str], contexts: Sequence[Context], opens_sentence: bool) -> list[str]:
    """Puts a noun phrase in the nominative singular, with adjectives that agree in gender.

    `contexts` are all its occurrences, whose articles and endings hint at the gender.
    """
    # Within a sentence, an adjective with a capital belongs to a name: "Europäische Union".
    first = int(len(words) > 1 and words[0].istitle() and _is_adjective(words[0].lower()))
    if first and opens_sentence:
        words = [words[0].lower(), *words[1:]]
    head = next((n for n in range(first, len(words)) if not words[n].islower()), None)
    if head is None or not FUNCTION_WORDS["de"].isdisjoint(words[:head]):
        return words
    uninflected = any(
        before in _PLAIN_ARTICLES and words[head] in seen for before, seen in contexts
    )
    noun = words[head] if uninflected else _singular(words[head])
    ending = _gender(noun, contexts)
    singular_seen = any(noun in each for _, each in contexts)
    if head and words[head].endswith("en") and len(contexts) >= _ALWAYS and not singular_seen:
        noun, ending = words[head], _PLURAL
    adjectives = (_ADJECTIVE_ENDING.sub(ending, word) for word in words[:head])
    return [*adjectives, noun, *words[head + 1 :]]


def part_as_word(part: str) -> str:
    """Makes a word of a compound's part: the "Hüft" of "Hüftgelenk" is "Hüfte"."""
    word, listed = part[:1].upper() + part[1:], dictionary("de")
    return _singular(word + "e" if word not in listed and word + "e" in listed else word)


def can_be_term(term: str) -> bool:
    """Whether a phrase has a noun, and nothing but Latin in small letters at its end."""
    last = term.split()[-1]
    return not term.islower() and not (
        last.islower() and last in dictionary("de") and _is_native(last)
    )


def is_adjective_alone(term: str) -> bool:
    """Whether it is an adjective that got its capital from a heading or a sentence's start."""
    return term.isalpha() and bool(_LONE_ADJECTIVE.search(term))


def _is_native(word: str) -> bool:
    return not word.endswith(("us", "is", "a", "um", "ans", "ens", "ex", "or", "i"))


def _is_adjective(word: str) -> bool:
    stem = _ADJECTIVE_ENDING.sub("", word)
    return stem != word and (
        stem.endswith(_ADJECTIVE_SUFFIXES) or dictionary("de").get(word) == stem
    )


def _listed_head(word: str) -> tuple[int, str] | None:
    """Where the longest listed noun at the end of a compound begins, and its lemma."""
    origin = word.rfind("-") + 1
    for cut in (origin, *range(origin + 3, len(word) - _SHORTEST_HEAD + 1)):
        if lemma := dictionary("de").get(word[cut:].capitalize()):
            return cut, lemma
    return None


def _singular(word: str) -> str:
    if word[-2:-1].isupper():
        return word
    cut, lemma = _listed_head(word) or (0, "")
    if lemma and plain(lemma[0]) == plain(word[cut]):
        noun = word[:cut] + (lemma.lower() if word[cut].islower() else lemma)
        # A Greek or Latin word may end in a short German one by chance.
        certain = not word[cut].islower() or len(lemma) > _SHORTEST_HEAD + 1
        if certain or word_norm(noun, "de") == word_norm(word, "de"):
            return noun
    return _LEARNED_INFLECTION.sub("", word)


def _gender(noun: str, contexts: Sequence[Context]) -> str:
    listed = dictionary("de")
    head = (_listed_head(noun) or (0, ""))[1]
    if _WEAK_NOUN.search(noun):
        return _MASCULINE
    # Apart from those, only feminine nouns have no genitive in -s.
    if _FEMININE_NOUN.search(noun) or (
        head and head[-1] not in "sn" and head + "s" not in listed and head + "es" not in listed
    ):
        return _FEMININE
    for before, words in contexts:
        if noun in words and before in _GENDER_BY_ARTICLE:
            return _GENDER_BY_ARTICLE[before]
        if noun in words[1:] and words[0].endswith(_NEUTER):
            return _NEUTER
    if _NEUTER_NOUN.search(noun.lower()):
        return _NEUTER
    return _FEMININE if noun.endswith("e") else _MASCULINE
