"""Links a concept of any other vocabulary, such as Latin anatomy, and reads a word's meaning."""

from mining.core.linking.methods import (
    CONFIRMED,
    CONTRADICTED,
    INFERRED,
    LIKELY,
    UNCHECKED,
    Finding,
    Method,
)
from mining.core.linking.reading import Fit, Hit, Reader
from mining.core.linking.subjects import Subject
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import LinkType
from terminology.core.thesaurus.categories import Category

# MeSH has many Latin names among its English and German terms.
_READ_AS = {"la": ("en", "de"), "": ("de", "en")}
# Arteries, nerves, ligaments, muscles, joints, bones. A "head" or a "neck" is often another's.
_KINDS_OF_STRUCTURE = ("A02", "A07.015", "A08.800", "A10.549", "A15.382.520")
_SHORTEST_TELLING = 8
_WITH_KINDS = (Category.DISORDER, Category.PROCEDURE)


class OtherConcepts:
    """Goes by names, and by the last words of a name that only adjectives come before."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._tree = reader.hierarchy
        self._category = reader.hierarchy.thesaurus.category

    def by_names(self, subject: Subject) -> list[Finding]:
        """What the subject's terms say, checked against each other."""
        languages: dict[str, set[str]] = {}
        hits: dict[str, Hit] = {}
        for lang, text in subject.terms:
            if hit := self.named(text, lang, subject.category):
                languages.setdefault(hit.concept, set()).add(lang)
                hits.setdefault(hit.concept, hit)
        findings: list[Finding] = []
        for concept in sorted(hits, key=lambda id: (-len(languages[id]), hits[id].fit)):
            confidence = CONFIRMED if len(languages[concept]) > 1 else confidence_of(hits[concept])
            type = LinkType.NARROWER if hits[concept].narrower else LinkType.SAME
            findings.append(
                Finding(type, (concept,), Method.NAME, CONTRADICTED if findings else confidence)
            )
        for lang, text in () if findings else subject.terms[:2]:
            if lang not in _READ_AS and (kind := self.kind(text, lang, subject.category)):
                return [kind]
        return findings

    def named(self, text: str, lang: str, category: str = "") -> Hit | None:
        """The concept that the whole text names, if it is of this category."""
        languages = _READ_AS.get(lang, (lang,))
        hits = [hit for each in languages for hit in self._reader.named(text, each)]
        if not (hits := self._fitting(hits, category)):
            read = (hit for each in languages for hit in self._reader.read(text, each).names())
            hits = self._fitting(list(read), category)
        return min(hits, key=lambda hit: (is_supplementary(hit.concept), hit.fit), default=None)

    def kind(self, text: str, lang: str, category: str = "") -> Finding | None:
        """The concept at the text's end: "akuter Venenverschluss" is a venous occlusion."""
        reading = self._reader.read(text.partition(" of ")[0], lang)
        last = reading.head - 1
        for hit in self._fitting(list(reading.hits), category):
            if max(hit.words) != last or hit.fit > Fit.PARAPHRASE:
                continue
            is_plain = not any(word in text for word in (" und ", " and ", " des ", " der ", ","))
            if self._tree.says_nothing(hit.concept) or not is_plain:
                return None
            if self._category(hit.concept) in _WITH_KINDS or (
                self._tree.within(hit.concept, _KINDS_OF_STRUCTURE)
            ):
                # Short words and those for the mind have other senses: "Verband", "Dissoziation".
                is_short = len(reading.keys[last]) < _SHORTEST_TELLING
                is_vague = len(hit.words) == 1 and (
                    is_short or self._tree.within(hit.concept, ("F",))
                )
                is_sure = category or not (is_vague or self._tree.is_general(hit.concept))
                confidence = INFERRED if is_sure else UNCHECKED
                return Finding(LinkType.NARROWER, (hit.concept,), Method.TITLE, confidence)
        return None

    def _fitting(self, hits: list[Hit], category: str) -> list[Hit]:
        if category in ("", Category.OTHER):
            return hits
        return [hit for hit in hits if self._category(hit.concept) == category]


def confidence_of(hit: Hit) -> float:
    """How sure a link is that rests on this hit alone."""
    return LIKELY if hit.fit <= Fit.VARIANT else INFERRED
