"""The form in which a dictionary would list a phrase that was seen inflected."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from linguistics.dictionary import dictionary
from linguistics.languages import FUNCTION_WORDS
from linguistics.lemmas import word_norm
from linguistics.spelling import fold_in
from mining.core.proposals import german_forms

_LONGEST_ACRONYM = 5


class InflectedForm(NamedTuple):
    """A phrase as it is written in one sentence."""

    text: str
    # The word before it; empty at the start of a sentence, where capitals say nothing.
    before: str
    # False for a part of a compound.
    whole: bool


def citation_form(forms: Sequence[InflectedForm], lang: str) -> str:
    """The dictionary form of a phrase: its least inflected common form, put in the singular."""
    counts = Counter(form.text.lower() for form in forms)
    spellings = Counter(form.text for form in forms if form.before)

    def oddness(form: InflectedForm) -> tuple[bool, int, int, int, bool, str]:
        inflected = sum(fold_in(word, lang) != word_norm(word, lang) for word in form.text.split())
        common = counts[form.text.lower()]
        # One occurrence among many may be a misprint.
        rare = not form.whole or common * 20 < len(forms)
        return rare, inflected, -common, -spellings[form.text], not form.before, form.text

    form = min(forms, key=oddness)
    words = [_without_all_capitals(word, lang) for word in form.text.split()]
    if lang == "de":
        if not form.whole:
            return german_forms.part_as_word(form.text)
        contexts = [(each.before.lower(), each.text.split()) for each in forms]
        return " ".join(german_forms.nominative(words, contexts, opens_sentence=not form.before))
    # Headings and names give common words a capital, but hardly anyone takes it from a name.
    also_small = 10 * sum(each.text[:1].islower() for each in forms) > len(forms)
    opens = not form.before and _is_common(words[0].lower(), lang)
    if words[0][1:].islower() and (opens or also_small):
        words[0] = words[0].lower()
    return " ".join(_singular(words, lang))


def _without_all_capitals(word: str, lang: str) -> str:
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
    if lang == "fr" and word not in dictionary(lang) and word.islower() and word.endswith("es"):
        return word[:-1]
    if lemma == word or not word.endswith(("s", "x")):
        return word
    feminine = word.endswith(("as",) if lang == "es" else ("es",)) and word[:-1] in dictionary(lang)
    return word[:-1] if feminine or len(lemma) > len(word) else lemma
