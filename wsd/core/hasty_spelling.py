"""Giving a query back the capitals and umlauts that were too much trouble to type."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from linguistics.dictionary import is_listed
from linguistics.languages import FUNCTION_WORDS
from linguistics.lemmas import word_norm
from linguistics.shorthand import shorthand_positions
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.candidates.terms import terms

_UMLAUTS = {"a": "ä", "o": "ö", "A": "Ä", "O": "Ö"}
_LONGEST_ABBREVIATION = 10
_LONGEST_WORD = 40
_ENDINGS = ("s", "e", "en")
# In more words than these, "hepatitis a" may be the start of "hepatitis a risk factor".
_KEYWORDS = 3


def respelled(tokens: Tokens, resources: AnnotationResources) -> Tokens:
    """The tokens with the forms and norms that were meant: "copd" is COPD, "Rontgen" Röntgen."""
    meant = replace(tokens, forms=list(tokens.forms), norms=list(tokens.norms))
    # The "vas" of "vas deferens" is no VAS.
    phrases = [term for term in terms(tokens, resources, ()) if term.last - term.first > 1]
    settled = shorthand_positions(tokens).union(*(range(t.first, t.last) for t in phrases))
    for at in (at for at in range(len(tokens.forms)) if at not in settled):
        for place, form in _capitals_of_term(meant, at, resources.gazetteer).items():
            _write(meant, place, form)
        if meant.forms[at] == tokens.forms[at] and not _is_term(meant, at, resources.gazetteer):
            form = _defined_abbreviation(meant, at, resources) or _with_umlauts(
                meant, at, resources.gazetteer
            )
            if form:
                _write(meant, at, form)
    return meant


def _write(tokens: Tokens, at: int, form: str) -> None:
    tokens.forms[at], tokens.norms[at] = form, word_norm(form, tokens.lang)


def _is_term(tokens: Tokens, at: int, gazetteer: Gazetteer) -> bool:
    phrase = gazetteer.phrases[tokens.lang][tokens.norms[at]]
    form = tokens.forms[at]
    return phrase is not None and any(sense.cased in ("", form) for sense in phrase.senses)


def _capitals_of_term(tokens: Tokens, first: int, gazetteer: Gazetteer) -> dict[int, str]:
    """By position, the abbreviations in the longest term that starts at a token."""
    phrases, lang = gazetteer.phrases[tokens.lang], tokens.lang
    found: dict[int, str] = {}
    openings = [""]
    for last in range(first, len(tokens.forms)):
        form = tokens.forms[last]
        # An acronym keeps the ending that a word loses: "ards" is no plural.
        norms = dict.fromkeys((tokens.norms[last], word_norm(form.upper(), lang)))
        openings = [o for n in norms for w in openings if phrases[o := f"{w} {n}".lstrip()]]
        if not openings:
            break
        senses = [sense for o in openings if (phrase := phrases[o]) for sense in phrase.senses]
        if last == first and _is_term(tokens, first, gazetteer):
            continue
        # "aids" is AIDS before it is the plural of AID.
        for sense in sorted(senses, key=lambda sense: -len(sense.cased)):
            cased = {word.lower(): word for word in sense.cased.split()}
            places = {
                at: word
                for at in range(first, last + 1)
                if (word := _written_as(tokens.forms[at], cased))
            }
            if places and all(_may_be_abbreviation(tokens, at, last > first) for at in places):
                found = places
                break
    return found


def _written_as(form: str, cased: dict[str, str]) -> str:
    word = form.lower()
    if word in cased:
        return cased[word]
    return (
        cased[word[:-1]] + "s" if len(word) > 3 and word[-1] == "s" and word[:-1] in cased else ""
    )


def _may_be_abbreviation(tokens: Tokens, at: int, in_longer_term: bool = False) -> bool:
    """Whether it is no word, or stands where it cannot be meant as one."""
    form, count = tokens.forms[at], len(tokens.forms)
    if count == 1 or form.isupper() or (in_longer_term and count <= _KEYWORDS):
        return True
    # A query is read in both languages, and "pet therapy" is no PET in either.
    languages = {tokens.lang, "en", "de"}
    if any(form.lower() in FUNCTION_WORDS.get(lang, ()) for lang in languages):
        return at == count - 1 and count <= _KEYWORDS
    # "aids therapy" does not open with a plural.
    opens_as_plural = at == 0 and form.endswith("s") and is_listed(form[:-1], "en")
    return in_longer_term or opens_as_plural or not _is_word(tokens, at)


def _is_word(tokens: Tokens, at: int) -> bool:
    """Dictionaries list "ms" and "HIV" too, but only words are longer and inflect."""
    form = tokens.forms[at]
    others = [word for word in tokens.forms if word != form and word.isalpha()]
    return len(form) > 2 and any(
        is_listed(form, lang)
        and (len(form) > 3 or any(is_listed(form + ending, lang) for ending in _ENDINGS))
        and (lang == tokens.lang or all(is_listed(word, lang) for word in others))
        for lang in {tokens.lang, "en", "de"}
    )


def _defined_abbreviation(tokens: Tokens, at: int, resources: AnnotationResources) -> str:
    form = tokens.forms[at]
    if len(form) > _LONGEST_ABBREVIATION or resources.inventory.listed(form):
        return ""
    # Authors name their studies and scales with words, so not even a word alone is one of theirs.
    if _is_word(tokens, at) or form.lower() in FUNCTION_WORDS["en"] | FUNCTION_WORDS["de"]:
        return ""
    return resources.inventory.in_any_case(form)


def _with_umlauts(tokens: Tokens, at: int, gazetteer: Gazetteer) -> str:
    """A "u" needs none, since norms do not tell it from "ü"."""
    form = tokens.forms[at]
    if tokens.lang != "de" or not 3 < len(form) <= _LONGEST_WORD or not form.isascii():
        return ""
    is_word = is_listed(form, "de")
    if (is_word and len(tokens.forms) > 1) or gazetteer.phrases["de"][tokens.norms[at]]:
        return ""
    spellings = {spelling: word_norm(spelling, "de") for spelling in _umlaut_spellings(form)}
    for spelling, norm in spellings.items():
        if gazetteer.phrases["de"][norm] or (not is_word and is_listed(spelling, "de")):
            return spelling
    if is_word or gazetteer.compound_parts(tokens.norms[at], "de") or is_listed(form, "en"):
        return ""
    return next((s for s, norm in spellings.items() if gazetteer.compound_parts(norm, "de")), "")


def _umlaut_spellings(form: str) -> Iterator[str]:
    places = [at for at, letter in enumerate(form[:-1]) if letter in _UMLAUTS]
    for count in (1, 2):
        for chosen in combinations(places, count):
            yield "".join(_UMLAUTS[c] if at in chosen else c for at, c in enumerate(form))
