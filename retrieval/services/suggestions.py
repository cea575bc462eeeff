"""“Did you mean”: spelling correction of a query. The result is offered, never run."""

import re

from linguistics.dictionary import dictionary
from linguistics.lemmas import word_norm
from retrieval.core import fields
from retrieval.core.index.tree import OneOf, Query, Sum
from retrieval.core.query.analysis import MAIN_LANGUAGES
from retrieval.core.query.items import ItemKind
from retrieval.core.query.spelling_correction import WORD, spelling_corrections
from retrieval.services.searches import Search
from terminology import lexicon

MOST_WORDS = 3
# Papers have typing errors too.
RARE = 2
TIMES_COMMONER = 5


def corrected_query(search: Search) -> str:
    """Returns the query with its mistyped words corrected; empty if there is nothing to offer."""
    text = search.parsed.text
    doubtful = [
        item.text
        for item in search.parsed.sought
        if item.kind == ItemKind.WORD and WORD.fullmatch(item.text) and not _is_everyday(item.text)
        if not (f"{item.text}-" in text and _is_combining_form(item.text))
    ]
    for word in doubtful[:MOST_WORDS]:
        if better := _respelled(word, search):
            text = re.sub(rf"(?<![\w]){re.escape(word)}(?![\w*])", better, text)
    return "" if text == search.parsed.text else text


def _respelled(word: str, search: Search) -> str:
    """Only a word of the terminology, and only one that finds documents in this search's scope."""
    own = search.scope.count(_spelled(word))
    if own > RARE:
        return ""
    names = lexicon.current().names
    ranked = []
    for other, slips in spelling_corrections(word, names, search.thesaurus).items():
        meant = () if search.options.literal else tuple(names.named(other))
        found = search.scope.count(Sum(_spelled(other), OneOf(fields.CONCEPTS, meant)))
        if found > own * TIMES_COMMONER:
            ranked.append((slips, -found, other))
    better = min(ranked)[2] if ranked else ""
    return better.lower() if word.islower() else better


def _spelled(word: str) -> Query:
    return OneOf(fields.WORDS, tuple({word_norm(word, lang) for lang in MAIN_LANGUAGES}))


def _is_everyday(word: str) -> bool:
    forms = (word.lower(), word.capitalize())
    return any(form in dictionary(lang) for lang in MAIN_LANGUAGES for form in forms)


def _is_combining_form(word: str) -> bool:
    """As in "Hüft-TEP" and "Infektions-Risiko"."""
    return _is_everyday(f"{word}e") or _is_everyday(word.removesuffix("s"))
