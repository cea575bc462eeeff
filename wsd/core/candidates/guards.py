"""Guards: rules that keep ordinary words from being read as the terms that they resemble."""

import re

from linguistics.dictionary import dictionary
from linguistics.languages import FUNCTION_WORDS
from linguistics.memo import Memo
from linguistics.spelling import fold_in, plain
from linguistics.tokens import Tokens
from terminology.core.gazetteer.term_variants import MARKS, Rank, TermSense, surface_of

_VERB_OR_COMPARISON = re.compile(r"(?:ing|ed|er|est)s?$")
_PLURAL = re.compile(r"(?:s|a|ae|i|ice|eet|eeth|eese|men|ren)$")
_ROMANCE_INFLECTION = re.compile(r"(?:aux|ale?s?|ales|[aeo]?[sx]?)$")
_LATIN_ENDING = re.compile(r"(?:[^im]a|[^m]us)$")
_KEPT_ENDING = re.compile(r"(?:[aeiy]|u[ms]|on)s?$")
_MODALS = frozenset(("can", "could", "may", "might", "must", "should", "will", "would"))
_SHORTEST_COINED_WORD = 5
_SHORTEST_LONE_COGNATE = 5
_SHORTEST_EVERYDAY_COGNATE = 8

# Whether (language, word) is in the dictionary, capitals as given.
_IS_EVERYDAY: Memo[tuple[str, str], bool] = Memo(lambda pair: pair[1] in dictionary(pair[0]))


def word_senses(
    senses: tuple[TermSense, ...], form: str, norm: str, lang: str
) -> tuple[TermSense, ...]:
    """Keeps the senses that fit a single word by its capitals and inflection, wherever it is."""
    if len(form) < 2 or not any(map(str.isalpha, form)):
        return ()
    acronyms = tuple(sense for sense in senses if sense.cased and _has_capitals(sense, [form]))
    if acronyms or form.lower() in FUNCTION_WORDS.get(lang, ()):
        return _exact_first(acronyms, [form])
    # A long acronym becomes a word, as "mesna" has.
    is_coined = len(form) >= _SHORTEST_COINED_WORD and not _IS_EVERYDAY[lang, form.lower()]
    senses = tuple(
        s for s in senses if not s.cased or (is_coined and s.cased.lower() == form.lower())
    )
    if form.isupper() and len(form) <= 3 and form.isalpha():
        return ()
    if lang == "en":
        word = plain(form)
        senses = tuple(s for s in senses if _same_english_noun(word, s.surface, norm))
    elif lang in ("fr", "es"):
        senses = tuple(s for s in senses if _same_romance_noun(plain(form), s.surface, lang))
    return _exact_first(senses, [form])


def phrase_senses(
    senses: tuple[TermSense, ...], tokens: Tokens, first: int, last: int
) -> tuple[TermSense, ...]:
    """Keeps the senses whose capitals and punctuation fit several words of a text."""
    forms = tokens.forms[first:last]
    written = tokens.text[tokens.starts[first] : tokens.ends[last - 1]]
    # A query may be a heading as it is printed, or be typed without capitals.
    stands_alone = first == 0 and last == len(tokens.forms)
    if "\n" in written and _starts_paragraph(tokens, first, last):
        return ()
    # In "propofol-induced hypotension" the participle belongs to the word before it.
    if tokens.lang == "en" and forms[0].endswith("ed") and first and tokens.gap(first) == "-":
        return ()
    if marks := set(MARKS.findall(written)):
        if ", " in written and not stands_alone and " and " not in written:
            return ()
        senses = tuple(sense for sense in senses if marks.issubset(sense.marks))
    if not (last == len(tokens.forms) and len(written) > 7):
        senses = tuple(sense for sense in senses if not sense.cased or _has_capitals(sense, forms))
    return _exact_first(senses, forms)


def lone_cognate_senses(
    senses: tuple[TermSense, ...], form: str, lang: str
) -> tuple[TermSense, ...]:
    """Keeps the senses that a single word may have as a cognate.

    The rules are stricter than for phrases, since false friends are short and common.
    """
    if acronyms := tuple(s for s in senses if s.cased and _has_capitals(s, [form])):
        return acronyms if len(form) > 2 else ()
    word = form.lower()
    if len(form) < _SHORTEST_LONE_COGNATE or word in FUNCTION_WORDS[lang]:
        return ()
    senses = tuple(s for s in senses if not s.cased and not s.surface.endswith(("ing", "ed")))
    if lang in ("de", "nl"):
        senses = tuple(s for s in senses if not _only_resemble(plain(word), s.surface))
    if len(word) < _SHORTEST_EVERYDAY_COGNATE and (
        _IS_EVERYDAY[lang, word] or _IS_EVERYDAY[lang, word.capitalize()]
    ):
        opening = fold_in(plain(word), lang)[:_SHORTEST_LONE_COGNATE]
        senses = tuple(s for s in senses if fold_in(s.surface, "en").startswith(opening))
    return _exact_first(senses, [form])


def _only_resemble(word: str, english: str) -> bool:
    """German keeps a Latin ending and an opening "ch": "Ileus" is no ileum, "Lamina" no lamin."""
    # "Leuko" and "Adeno" are halves of words.
    if word.endswith("o") != english.endswith("o"):
        return True
    if _LATIN_ENDING.search(word) and not _KEPT_ENDING.search(english):
        return True
    if {word[-2:], english[-2:]} == {"us", "um"}:
        return True
    return word.startswith("ch") and english.startswith("k")


def is_ordinary_here(tokens: Tokens, position: int, senses: tuple[TermSense, ...]) -> bool:
    """Tells whether the way a word is written in this text speaks against its being a term."""
    form, lang = tokens.forms[position], tokens.lang
    if senses[0].cased:
        return _IS_EVERYDAY[lang, form.lower()] and _capitals_are_no_sign(tokens, position)
    if lang == "en":
        # "may lead to"
        return (
            position > 0 and tokens.forms[position - 1] in _MODALS and tokens.gap(position) == " "
        )
    # German nouns have capitals: "leben" is not "Leben". Queries are often typed without.
    return (
        lang == "de"
        and form.islower()
        and len(tokens.forms) > 4
        and _IS_EVERYDAY[lang, form]
        and not tokens.text.islower()
    )


def _capitals_are_no_sign(tokens: Tokens, position: int) -> bool:
    if not tokens.forms[position].isupper():
        return len(tokens.forms) > 1 and (position == 0 or "." in tokens.gap(position))
    around = tokens.forms[max(0, position - 2) : position + 3]
    shouted = sum(form.isupper() and len(form) > 5 for form in around)
    is_label = tokens.gap(position + 1).startswith(":") and len(tokens.forms[position]) > 3
    return (shouted > 0 and all(map(str.isupper, around)) and len(around) > 2) or is_label


def _starts_paragraph(tokens: Tokens, first: int, last: int) -> bool:
    """A wrapped line goes on in small letters; a title is followed by a capital."""
    return any(
        (breaks := tokens.gap(position).count("\n"))
        and (breaks > 1 or tokens.forms[position].istitle())
        for position in range(first + 1, last)
    )


def _has_capitals(sense: TermSense, forms: list[str]) -> bool:
    written = "".join(forms)
    return all(word in written for word in sense.cased.split())


def _same_english_noun(word: str, term: str, norm: str) -> bool:
    """Number may differ, but "learned" is not "Learning" and "led" is not "Lead"."""
    # Spellings with c and k alternate in learned words only: "cardiac" is not the kinase CARDIAK.
    if word.endswith("c") != term.endswith("c") and _IS_EVERYDAY["en", word]:
        return word.removesuffix("s") == term.removesuffix("s")
    if fold_in(word.removesuffix("s"), "en") == fold_in(term.removesuffix("s"), "en"):
        return True
    return all(
        " " in form
        or norm in (fold_in(form, "en"), fold_in(form.removesuffix("s").rstrip("'’"), "en"))
        or (_PLURAL.search(form) and not _VERB_OR_COMPARISON.search(form))
        for form in (word, term)
    )


def _same_romance_noun(word: str, term: str, lang: str) -> bool:
    """Many nouns are also forms of a verb: "pourra" is not "Pouvoir", nor "sait" "Savons"."""
    stems = {_ROMANCE_INFLECTION.sub("", fold_in(form, lang)) for form in (word, term)}
    return len(stems) == 1 or " " in term or "yeux" in (word, term)


def _exact_first(senses: tuple[TermSense, ...], forms: list[str]) -> tuple[TermSense, ...]:
    """Terms spelled as in the text displace those that only share its lemma.

    A heading's name stays, since "Tumoren" is as much a name for "Tumor" as any.
    """
    if len(senses) < 2:
        return senses
    surface = surface_of(forms)
    exact = tuple(sense for sense in senses if sense.surface == surface)
    if not exact or exact[0].rank >= Rank.UNQUALIFIED:
        return senses
    if exact[0].rank <= Rank.PREFERRED:
        return exact
    return exact + tuple(sense for sense in senses if sense.rank == Rank.PREFERRED)
