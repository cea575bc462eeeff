"""The learned word tables with curators' corrections laid over them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from linguistics.cognates import skeleton
from linguistics.lemmas import word_norm
from mining.core.word_translations.translation import Translation
from mining.core.word_translations.word_table import WordTable


class Verdict(NamedTuple):
    """A curator's word on a pair, which holds in both directions."""

    lang: str
    foreign: str
    english: str
    right: bool


class Translations:
    """Translates words between English and each language that has a table or a correction."""

    def __init__(self, tables: Mapping[str, WordTable], verdicts: Iterable[Verdict] = ()) -> None:
        # By the language that is paired with English.
        self.tables = tables
        self._languages = set(tables)
        self._corrected: defaultdict[tuple[str, str, str], list[Translation]] = defaultdict(list)
        for lang, foreign, english, right in verdicts:
            self._languages.add(lang)
            sides = (
                (lang, foreign, word_norm(foreign, lang)),
                ("en", english, word_norm(english, "en")),
            )
            for (source, _, norm), (target, word, other) in (sides, sides[::-1]):
                given = Translation(other, word, 1.0, confirmed=right, corrected=True)
                self._corrected[norm, source, target].append(given)

    def lookup(self, norm: str, source_lang: str, target_lang: str) -> list[Translation]:
        """A norm's translations: the confirmed ones first, and within each kind the likeliest.

        There are none unless one of the languages is English.
        """
        if (source_lang == "en") == (target_lang == "en"):
            return []
        table = self.tables.get(target_lang if source_lang == "en" else source_lang)
        corrected = self._corrected.get((norm, source_lang, target_lang), ())
        # By word too, since a part of a compound may have another norm when it stands alone.
        learned = [
            each
            for each in (table.lookup(norm, source_lang) if table else ())
            if not any(each.norm == c.norm or each.word == c.word for c in corrected)
        ]
        return [each for each in corrected if each.confirmed] + learned

    def translate(self, norm: str, source_lang: str, target_lang: str) -> list[tuple[str, float]]:
        """The norms that translate a norm, each with its probability, the likeliest first."""
        found = self.lookup(norm, source_lang, target_lang)
        return sorted(((t.norm, t.probability) for t in found), key=lambda pair: -pair[1])

    def cognates(self, norm: str) -> tuple[str, ...]:
        """The other norms with its skeleton that translate it, or share a translation with it."""
        direct = self._confirmed(norm)
        reached = [*direct, *(other for each in direct for other in self._confirmed(each))]
        barred, own = {norm, *self.removed(norm)}, skeleton(norm)
        return tuple(n for n in dict.fromkeys(reached) if n not in barred and skeleton(n) == own)

    def confirms(self, norm: str, other: str) -> bool:
        """Whether two norms, in either order, are a confirmed translation or pair of cognates."""
        return other in self._confirmed(norm) or other in self.cognates(norm)

    def removed(self, norm: str) -> frozenset[str]:
        """The norms that a curator has said do not translate this one."""
        return frozenset(
            each.norm
            for direction in self._directions()
            for each in self._corrected.get((norm, *direction), ())
            if not each.confirmed
        )

    def _confirmed(self, norm: str) -> list[str]:
        found = (self.lookup(norm, *direction) for direction in self._directions())
        return [each.norm for listed in found for each in listed if each.confirmed]

    def _directions(self) -> list[tuple[str, str]]:
        return [way for lang in sorted(self._languages) for way in ((lang, "en"), ("en", lang))]
