"""Spelling correction of a query: a clear one is searched, and a doubtful one is offered."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from linguistics.cognates import skeleton
from linguistics.dictionary import dictionary
from linguistics.lemmas import word_norm
from mining import translations
from retrieval.core import fields
from retrieval.core.index.scope import Scope
from retrieval.core.index.tree import OneOf, Query, Sum
from retrieval.core.query.analysis import MAIN_LANGUAGES
from retrieval.core.query.items import ItemKind, QueryItem
from retrieval.core.query.parsing import ParsedQuery
from retrieval.core.query.spelling_correction import WORD, NearWord
from retrieval.services.vocabulary import near_terms
from terminology.lexicon import Lexicon

MOST_WORDS = 3
MOST_COMPARED = 6
# Papers have typing errors too.
RARE = 2
TIMES_COMMONER = 5
# By the number of slips: the letters from which a word by itself is corrected unasked.
SHORTEST_CORRECTED = (5, 6, 10)


@dataclass(frozen=True, slots=True)
class _Suspect:
    """A word that neither dictionary nor terminology knows, and that hardly a document has."""

    word: str
    item: QueryItem
    documents: int
    near: list[NearWord]


class SpellCheck:
    """Checks one query against the terminology, and against the documents in its scope."""

    def __init__(
        self,
        typed: ParsedQuery,
        scope: Scope,
        lexicon: Lexicon,
        parse: Callable[[str], ParsedQuery],
    ) -> None:
        self._typed = typed
        self._scope = scope
        self._parse = parse
        self._lexicon = lexicon

    def corrected(self) -> ParsedQuery:
        """The query with each word corrected that has no hits and one clear correction."""
        parsed = self._typed
        for suspect in self._suspects:
            if not suspect.documents:
                parsed = self._clearly_meant(suspect, parsed) or parsed
        return parsed

    def suggestion(self, searched: str, literal: bool) -> str:
        """That query with its other doubtful words corrected; empty if there is none to offer."""
        text = searched
        for suspect in self._suspects:
            ranked = [
                (near.slips, -found, near.word)
                for near in suspect.near[:MOST_COMPARED]
                if suspect.word in text
                and (found := self._documents(near, literal)) > suspect.documents * TIMES_COMMONER
            ]
            if ranked:
                text = _respelled(text, suspect.word, min(ranked)[2])
        return "" if text == searched else text

    def near(self, item: QueryItem) -> list[NearWord]:
        """What the item's words may be slips for."""
        return [near for suspect in self._suspects if suspect.item == item for near in suspect.near]

    @cached_property
    def _suspects(self) -> list[_Suspect]:
        found: dict[str, _Suspect] = {}
        for word, item in self._unknown_words():
            if len(found) < MOST_WORDS and (own := self._scope.count(_spelled(word))) <= RARE:
                earlier = WORD.findall(self._typed.text.partition(word)[0])[-2:]
                near = near_terms(word, tuple(earlier), self._lexicon)
                found[word] = _Suspect(word, item, own, self._slips_among(near, word))
        return list(found.values())

    def _unknown_words(self) -> Iterator[tuple[str, QueryItem]]:
        text, lang = self._typed.text, self._typed.lang
        for item in self._typed.items:
            if item.kind == ItemKind.WORD and not (item.is_understood or item.is_filler):
                for word in re.findall(r"\w+", item.text):
                    is_first_part = f"{word}-" in text and _is_combining_form(word, lang)
                    if WORD.fullmatch(word) and not (is_everyday(word, lang) or is_first_part):
                        yield word, item

    def _slips_among(self, near: list[NearWord], word: str) -> list[NearWord]:
        """None if the word is merely inflected, or is right in a language that lacks the term."""
        lang = self._typed.lang
        norm = word_norm(word, lang)
        for other in near:
            if lang in other.languages:
                is_right = word_norm(other.word, lang) == norm
            else:
                in_own = any(lang in each.languages for each in near)
                theirs = {skeleton(word_norm(other.word, each)) for each in other.languages}
                is_right = not in_own and skeleton(norm) in theirs
            if is_right:
                return []
        return near

    def _clearly_meant(self, suspect: _Suspect, parsed: ParsedQuery) -> ParsedQuery | None:
        if not suspect.near or self._is_translated(suspect.word):
            return None
        readings = []
        for near in suspect.near[:MOST_COMPARED]:
            reading = self._parse(_respelled(parsed.text, suspect.word, near.word))
            readings.append((_words_of_term(near.word, reading), near, reading))
        # A word that completes a longer term is likelier than a nearer one that does not.
        readings.sort(key=lambda each: (each[0] < 2, each[1].slips, not each[0]))
        words, best, reading = readings[0]
        for other_words, other, _ in readings[1:]:
            is_as_good = other.slips == best.slips and min(other_words, 2) == min(words, 2)
            if is_as_good and not _mean_the_same(other, best):
                return None
        if words > 1:
            return reading
        parts = suspect.item.parts if suspect.item.is_compound else ()
        # "Armschmerzen" is no slip for "Darmschmerzen".
        if best.slips and parts and all(part.concepts for part in parts):
            return None
        is_long = len(suspect.word) >= SHORTEST_CORRECTED[best.slips]
        is_known = words or (parsed.lang in best.languages and self._documents(best))
        return reading if is_long and is_known else None

    def _is_translated(self, word: str) -> bool:
        """Then the word is right, and finds documents in the other language."""
        lang, table = self._typed.lang, translations.current()
        others = (other for other in MAIN_LANGUAGES if other != lang)
        norm = word_norm(word, lang)
        return any(t.confirmed for other in others for t in table.lookup(norm, lang, other))

    def _documents(self, near: NearWord, literal: bool = False) -> int:
        named = self._lexicon.names.named(near.word) or near.concepts[:1]
        meant = tuple(named) if near.is_term and not literal else ()
        return self._scope.count(Sum(_spelled(near.word), OneOf(fields.CONCEPTS, meant)))


def is_everyday(word: str, lang: str) -> bool:
    """Whether a dictionary has the word."""
    forms = (word.lower(), word.capitalize())
    return any(form in dictionary(each) for each in {*MAIN_LANGUAGES, lang} for form in forms)


def _respelled(text: str, word: str, better: str) -> str:
    if word.islower():
        better = better.lower()
    elif word.isupper():
        better = better.upper()
    else:
        better = better.capitalize()
    return re.sub(rf"(?<!\w){re.escape(word)}(?![\w*])", better, text)


def _words_of_term(word: str, parsed: ParsedQuery) -> int:
    """How many words the term has that this word is read as a part of; 0 if there is none."""
    terms = (re.findall(r"\w+", item.text.lower()) for item in parsed.items if item.is_understood)
    return max((len(words) for words in terms if word.lower() in words), default=0)


def _mean_the_same(one: NearWord, other: NearWord) -> bool:
    same_word = any(word_norm(one.word, to) == word_norm(other.word, to) for to in MAIN_LANGUAGES)
    return same_word or one.concepts[0] == other.concepts[0]


def _spelled(word: str) -> Query:
    norms = tuple({word_norm(word, lang) for lang in MAIN_LANGUAGES})
    return Sum(OneOf(fields.WORDS, norms), OneOf(fields.PARTS, norms))


def _is_combining_form(word: str, lang: str) -> bool:
    """As in "Hüft-TEP" and "Infektions-Risiko"."""
    return is_everyday(f"{word}e", lang) or is_everyday(word.removesuffix("s"), lang)
