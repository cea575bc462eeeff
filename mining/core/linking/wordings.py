"""Links the words that a file explains or files under a code: by their words, or along a chain."""

import re
from collections.abc import Iterator, Mapping

from linguistics.memo import Memo
from mining.core.linking import guards
from mining.core.linking.atc_codes import is_substance
from mining.core.linking.concepts import Concepts
from mining.core.linking.hierarchy import is_mesh
from mining.core.linking.index_wordings import IndexWordings
from mining.core.linking.known_names import KnownNames
from mining.core.linking.meanings import Meanings
from mining.core.linking.methods import (
    CONFIRMED,
    CONTRADICTED,
    UNCHECKED,
    Finding,
    Method,
    below,
)
from mining.core.linking.reading import Reader
from mining.core.linking.subjects import Subject, icd_code
from terminology.core.records import WORDING_PREFIX, LinkType
from terminology.core.thesaurus.categories import Category

_WORD = re.compile(r"[^\W_]+")


class Wordings:
    """Links wordings in two rounds, so that a meaning may be a name from another vocabulary."""

    def __init__(self, reader: Reader, subjects: Mapping[str, Subject], concepts: Concepts) -> None:
        self._reader = reader
        self._tree = reader.hierarchy
        self._subjects = subjects
        self._concepts = concepts
        self._known = KnownNames(reader.hierarchy)
        self._index = IndexWordings(reader, concepts, self._known)
        self._meanings = Meanings(reader, self._known)
        self._terms = Memo(self._terms_of, 20_000)

    def link(self) -> Iterator[tuple[str, Finding]]:
        """Yields the id of each wording that means something, with its link."""
        wordings = []
        for id, subject in self._subjects.items():
            if not subject.terms:
                continue
            if not id.startswith(WORDING_PREFIX):
                for finding in self._concepts.findings(id)[:1]:
                    self._known.note_titles(subject, finding)
            elif not guards.is_junk(subject.terms[0][1]):
                wordings.append(subject)
        filed = {each.id: self._filed(each) for each in wordings if _codes(each)}
        for id, found in filed.items():
            if found and found.is_sure:
                self._known.note(self._subjects[id].terms[0][1], found)
        for wording in wordings:
            if found := self._joined(wording, filed.get(wording.id), self._meanings.of(wording)):
                yield wording.id, self._guarded(wording, found)

    def _filed(self, wording: Subject) -> Finding | None:
        """What follows from a wording's codes, and for a diagnosis from its own words."""
        (lang, text), codes = wording.terms[0], _codes(wording)
        if icd_code(codes[0]):
            return self._index.link(text, lang, codes)
        for finding in self._concepts.findings(codes[0])[:1]:
            # A brand is the same as its substance.
            if finding.is_sure and is_substance(codes[0]):
                return finding.through(Method.CODE)
        under = self._concepts.under(codes[0])
        return below(under[:1], Method.CODE) if under else None

    def _joined(
        self, wording: Subject, filed: Finding | None, meant: Finding | None
    ) -> Finding | None:
        """Joins what the code says with what the meanings say."""
        if not filed or not meant:
            return filed or meant
        if wording.category == Category.DRUG:
            return self._brand(wording, filed, meant)
        if filed.type == LinkType.SAME or meant.type != LinkType.SAME or not meant.is_sure:
            return filed
        # "See also" is evidence only for a single word, as it leads to wider terms too.
        is_synonym = filed.targets == meant.targets and " " not in wording.terms[0][1]
        return meant if is_synonym or _has_abbreviation(wording) else filed

    def _brand(self, brand: Subject, filed: Finding, meant: Finding) -> Finding:
        # A formulary often repeats the name of a class where it knows no substance.
        is_class = not is_substance(_codes(brand)[0])
        if filed.targets == meant.targets:
            return (
                filed._replace(confidence=CONFIRMED)
                if filed.type == meant.type or is_class
                else meant
            )
        if meant.type == filed.type == LinkType.SAME:
            agree = self._tree.in_line(meant.targets[0], filed.targets[0])
            return meant if agree else meant.capped(UNCHECKED)
        if meant.type != LinkType.NARROWER and filed.type == LinkType.NARROWER:
            return meant
        return filed

    def _guarded(self, wording: Subject, finding: Finding) -> Finding:
        """Puts a link in doubt if the wording is an ordinary word or names another concept."""
        lang, text = wording.terms[0]
        target, is_single = finding.targets[0], len(finding.targets) == 1
        if finding.source == Method.OWN_WORDS:
            return finding
        if is_single and lang == "en" and _words(text) in self._terms[target]:
            # MeSH knows whether its term is the concept or only filed under it.
            type = LinkType.NARROWER if self._terms[target][_words(text)] else finding.type
            return finding._replace(type=type, source=Method.OWN_WORDS)
        named = [hit.concept for hit in self._reader.named(text, lang)]
        if is_single and target in named:
            return finding._replace(source=Method.OWN_WORDS)
        # An abbreviation keeps each of its senses.
        if named and not guards.is_abbreviation(text):
            return finding.capped(CONTRADICTED)
        is_drug = wording.category == Category.DRUG or (
            lang != "de" and self._tree.thesaurus.category(target) == Category.DRUG
        )
        if finding.source == Method.MEANING and lang == "de" and not (is_drug or named):
            finding = self._by_own_words(text, lang, finding)
        return finding.capped(UNCHECKED) if guards.is_ordinary(text, lang, is_drug) else finding

    def _by_own_words(self, text: str, lang: str, finding: Finding) -> Finding:
        """Lay terms are explained loosely: "bösartige Geschwulst" as a sarcoma."""
        reading = self._reader.read(text, lang)
        whole = [hit.concept for hit in reading.names()]
        if finding.type != LinkType.SAME or finding.targets[0] in whole:
            return finding
        if whole:
            return finding.capped(CONTRADICTED)
        is_part = any((hit.concept,) == finding.targets for hit in reading.hits)
        return finding._replace(type=LinkType.NARROWER) if is_part else finding

    def _terms_of(self, concept: str) -> dict[str, bool]:
        terms = sorted(self._tree.thesaurus.record(concept).terms, key=lambda t: not t.narrower)
        return {_words(term.text): term.narrower for term in terms}


def _words(text: str) -> str:
    return " ".join(sorted(_WORD.findall(text.lower())))


def _codes(wording: Subject) -> list[str]:
    return [link.targets[0] for link in wording.links if not is_mesh(link.targets[0])]


def _has_abbreviation(wording: Subject) -> bool:
    """If so, its meaning only writes that out."""
    return any(map(guards.is_abbreviation, wording.terms[0][1].replace("-", " ").split()))
