"""How single words are really used, whatever the terminology says of them.

"Strain" is a MeSH term, but the papers that use it are almost never indexed with Sprains and
Strains. "Myeloma" is none, but most papers that use it are about Multiple Myeloma.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from linguistics.cognates import skeleton
from linguistics.dictionary import dictionary
from linguistics.hyphenation import LINE_END_HYPHEN
from linguistics.lemmas import word_norm
from linguistics.memo import Memo
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.term_variants import Rank
from wsd.core.mentions import Match, Mention

_FROM_CONTEXT = (Match.DEFINED, Match.COORDINATION, Match.COMBINATION)
_GERMAN_NORMS: Memo[str, str] = Memo(lambda word: word_norm(word, "de"))
_IS_EVERYDAY: Memo[str, bool] = Memo(lambda form: form.lower() in dictionary("en"))


@dataclass(frozen=True)
class WordPriors:
    """What the sense model has learned about single words, by their norms."""

    # Senses of everyday English words that indexers almost never agree with.
    misleading: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # English words that stand for a term of two.
    short_names: Mapping[str, str] = field(default_factory=dict)
    # Senses of German words that translations almost never have.
    unconfirmed_german: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def short_names_by_skeleton(self) -> dict[str, str]:
        """The short names as their cognates in other languages find them."""
        return {skeleton(norm): concept for norm, concept in sorted(self.short_names.items())}

    def without_unlikely_senses(
        self, mentions: list[Mention], tokens: Tokens, gazetteer: Gazetteer
    ) -> list[Mention]:
        """Takes from each word the senses that it hardly ever has, and drops it if none is left."""
        if tokens.lang == "de" and self.unconfirmed_german:
            kept = [m.without(self._unconfirmed(m, tokens, gazetteer)) for m in mentions]
        elif tokens.lang == "en" and (misleading := self.misleading):
            norms = tokens.norms
            kept = [
                m.without(misleading[norms[m.first]])
                if norms[m.first] in misleading and is_everyday_english_word(m, tokens)
                else m
                for m in mentions
            ]
        else:
            return mentions
        return list(filter(None, kept))

    def withholds(self, word: str, senses: Sequence[str]) -> bool:
        """Whether documents that have this word get none of these senses for it."""
        english = self.misleading.get(word_norm(word, "en"), ())
        withheld = {*english, *self.unconfirmed_german.get(_GERMAN_NORMS[word], ())}
        return not word.isupper() and withheld.issuperset(senses)

    def _unconfirmed(self, mention: Mention, tokens: Tokens, gazetteer: Gazetteer) -> Sequence[str]:
        """The word list's senses stay: translators write "ventilation" for "Beatmung"."""
        norm = german_word_norm(mention, tokens)
        doubted = self.unconfirmed_german.get(norm, ())
        if not doubted:
            return doubted
        senses = ((concept, gazetteer.sense_of(concept, (norm,), "de")) for concept in doubted)
        return [concept for concept, sense in senses if not (sense and sense.rank == Rank.LISTED)]


def is_everyday_english_word(mention: Mention, tokens: Tokens) -> bool:
    """Tells whether a mention is a term of one word that a general dictionary has too."""
    form = tokens.forms[mention.first]
    is_one_word = mention.match == Match.TERM and mention.last == mention.first + 1
    return is_one_word and not form.isupper() and _IS_EVERYDAY[form]


def german_word_norm(mention: Mention, tokens: Tokens) -> str:
    """Returns the norm of a mentioned word or compound part; "" for a phrase or an abbreviation."""
    word = tokens.text[mention.start : mention.end]
    if not word.isalpha():
        word = LINE_END_HYPHEN.sub("", word)
    is_word = mention.last == mention.first + 1 and not word.isupper()
    return _GERMAN_NORMS[word] if is_word and mention.match not in _FROM_CONTEXT else ""
