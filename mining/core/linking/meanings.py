"""Reads what a word list or a formulary gives as the meaning of a word."""

from linguistics.memo import Memo
from mining.core.linking.known_names import KnownNames
from mining.core.linking.methods import (
    LIKELY,
    UNCHECKED,
    Finding,
    Method,
    below,
)
from mining.core.linking.other_concepts import OtherConcepts, confidence_of
from mining.core.linking.reading import Reader
from mining.core.linking.subjects import Subject
from mining.core.linking.substances import Substances
from mining.core.linking.titles import trimmed
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import LinkType
from terminology.core.thesaurus.categories import Category

# Shorter words are homonyms too often: "Gang", "Ren".
_SHORTEST_MEANING = 5
_DRUG_CLASSES = ("D27",)


class Meanings:
    """Finds a meaning in MeSH, or else among the names of other vocabularies."""

    def __init__(self, reader: Reader, known: KnownNames) -> None:
        self._reader = reader
        self._tree = reader.hierarchy
        self._known = known
        self._substances = Substances(reader)
        self._other = OtherConcepts(reader)
        self._found: Memo[tuple[str, str, str], Finding | None] = Memo(lambda key: self._find(*key))

    def of(self, wording: Subject) -> Finding | None:
        """The closest link that any way of saying the wording's sense gives."""
        lang = wording.terms[0][0]
        found = (self._found[text, own or lang, wording.category] for own, text in wording.meanings)
        return min(filter(None, found), key=lambda f: f.type != LinkType.SAME, default=None)

    def _find(self, text: str, lang: str, category: str) -> Finding | None:
        if text.endswith("-"):
            return None
        known = self._known.get(text)
        if category == Category.DRUG:
            finding = self._substance(text, lang) or known
        elif together := self._reader.combined(text, lang):
            finding = below(together, Method.MEANING, LIKELY)
        else:
            named = self._named(text, lang, category)
            same = (each for each in (named, known) if each and each.type == LinkType.SAME)
            finding = max(same, key=lambda each: each.confidence, default=named or known)
            if not finding and lang == "en":
                finding = self._substances.find(text, lang)
            elif not finding:
                finding = self._other.kind(text, lang, category)
        is_short = len(text) < _SHORTEST_MEANING and lang != "en" and not text.isupper()
        return finding and finding.through(Method.MEANING, UNCHECKED if is_short else LIKELY)

    def _substance(self, text: str, lang: str) -> Finding | None:
        finding = self._substances.find(text, lang)
        if finding and finding.type == LinkType.SAME:
            drug = finding.targets[0]
            if not is_supplementary(drug) and self._tree.within(drug, _DRUG_CLASSES):
                return finding._replace(type=LinkType.NARROWER)
        return finding

    def _named(self, text: str, lang: str, category: str) -> Finding | None:
        title = trimmed(text)
        ways = dict.fromkeys((text, text if title.restricted else title.text))
        # German lists explain many abbreviations in English.
        languages = dict.fromkeys((lang, "en" if " " in text else lang))
        hits = (self._other.named(way, each, category) for way in ways for each in languages)
        if not (hit := next(filter(None, hits), None)):
            return None
        # A drug's narrower terms are its brands and salts.
        is_less = hit.narrower and self._tree.thesaurus.category(hit.concept) != Category.DRUG
        type = LinkType.NARROWER if is_less else LinkType.SAME
        return Finding(type, (hit.concept,), Method.MEANING, confidence_of(hit))
