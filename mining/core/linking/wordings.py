"""Links the words that a file explains or files under a code: by their words, or along a chain."""

from collections.abc import Iterator, Mapping

from mining.core.linking import guards, outline
from mining.core.linking.atc_codes import is_substance
from mining.core.linking.concepts import Concepts
from mining.core.linking.diagnoses import Diagnoses
from mining.core.linking.hierarchy import is_mesh
from mining.core.linking.methods import (
    CONFIRMED,
    CONTRADICTED,
    INFERRED,
    LIKELY,
    UNCHECKED,
    Finding,
    Method,
    below,
)
from mining.core.linking.other_concepts import OtherConcepts, confidence_of
from mining.core.linking.reading import Fit, Reader, Reading
from mining.core.linking.subjects import Subject, icd_code
from mining.core.linking.substances import Substances
from mining.core.linking.titles import members, trimmed
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.readers.codes import ATC
from terminology.core.records import WORDING_PREFIX, LinkType
from terminology.core.thesaurus.categories import Category
from terminology.core.thesaurus.name_index import name_key


class Wordings:
    """Links wordings in two rounds, so that a meaning may be a name from another vocabulary."""

    def __init__(self, reader: Reader, subjects: Mapping[str, Subject], concepts: Concepts) -> None:
        self._reader = reader
        self._tree = reader.hierarchy
        self._subjects = subjects
        self._concepts = concepts
        self._diagnoses = Diagnoses(reader.hierarchy)
        self._substances = Substances(reader)
        self._other = OtherConcepts(reader)
        # What the names in outside vocabularies stand for; None where they disagree.
        self._known: dict[str, Finding | None] = {}
        self._meanings: dict[tuple[str, str, str], Finding | None] = {}

    def link(self) -> Iterator[tuple[str, Finding]]:
        """Yields the id of each wording that means something, with its links."""
        wordings = []
        for id, subject in self._subjects.items():
            if not id.startswith(WORDING_PREFIX):
                self._note_titles(subject)
            elif subject.terms and not guards.is_junk(subject.terms[0][1]):
                wordings.append(subject)
        filed = {each.id: self._filed(each) for each in wordings if _codes(each)}
        for id, finding in filed.items():
            if finding and finding.is_sure:
                self._note(self._subjects[id].terms[0][1], finding)
        for wording in wordings:
            if finding := self._closest(wording, filed.get(wording.id)):
                yield wording.id, self._guarded(wording, finding)

    def _note_titles(self, code: Subject) -> None:
        for finding in self._concepts.findings(code.id)[:1] if code.terms else ():
            if finding.is_sure and finding.type != LinkType.BROADER:
                for _, text in code.terms:
                    title = trimmed(text)
                    if not title.restricted:
                        self._note(title.text, finding)
                    elif finding.type == LinkType.NARROWER and finding.source == Method.NAME:
                        # If "Sonstige Hypothyreose" is other hypothyroidism, the nouns are equal.
                        english = [t for lang, t in code.terms if lang == "en"]
                        if english and all(trimmed(each).restricted for each in english):
                            self._note(title.text, finding._replace(type=LinkType.SAME))

    def _note(self, text: str, finding: Finding) -> None:
        key = name_key(text)
        known = self._known.setdefault(key, finding)
        if known is None or (known.type == LinkType.SAME) > (finding.type == LinkType.SAME):
            return
        if (finding.type == LinkType.SAME) > (known.type == LinkType.SAME):
            self._known[key] = finding
        elif known.targets != finding.targets:
            one, other = known.targets[0], finding.targets[0]
            if not self._tree.in_line(one, other):
                self._known[key] = None
            elif self._tree.is_below(one, other):
                self._known[key] = finding

    def _filed(self, wording: Subject) -> Finding | None:
        """What follows from a wording's codes, and for a diagnosis from its own words."""
        code = _codes(wording)[0]
        if icd_code(code):
            return self._diagnosis(wording)
        for finding in self._concepts.findings(code)[:1]:
            # A brand is the same as its substance.
            if finding.is_sure and code.startswith(ATC) and is_substance(code):
                return finding.through(Method.CODE)
        under = self._concepts.under(code)
        return below(under[:1], Method.CODE) if under else None

    def _diagnosis(self, wording: Subject) -> Finding | None:
        lang, text = wording.terms[0]
        codes = _codes(wording)
        under = self._concepts.under(codes[0])
        context = [concept for code in codes for concept in self._concepts.under(code)]
        is_disorder = outline.is_diagnosis(codes[0])
        reading = self._reader.read(text, lang)
        for hit in self._diagnoses.names(reading, context, is_disorder)[:1]:
            is_agreed = any(self._tree.in_line(hit.concept, other) for other in context)
            type = LinkType.NARROWER if hit.narrower and hit.fit == Fit.TERM else LinkType.SAME
            source = Method.OWN_WORDS if hit.fit == Fit.TERM else Method.PARAPHRASE
            return Finding(type, (hit.concept,), source, CONFIRMED if is_agreed else LIKELY)
        known = self._known.get(name_key(text))
        if known and known.type == LinkType.SAME and self._tree.akin(known.targets[0], context):
            return known.through(Method.CODE)
        title = trimmed(text)
        if title.text != text:
            reading = self._reader.read(title.text, lang)
        parts = [] if members(title.text) else self._diagnoses.parts(reading, context, is_disorder)
        own = tuple(hit.concept for hit in parts)
        is_whole = not (title.restricted or reading.uncovered(parts))
        if len(own) > 1 and is_whole and not any(self._is_closer(other, own) for other in under):
            return below(own, Method.OWN_WORDS)
        return self._nearest(own[:1], reading, under, context)

    def _nearest(
        self, own: tuple[str, ...], reading: Reading, under: tuple[str, ...], context: list[str]
    ) -> Finding | None:
        """The wording's own concept, unless its code tells more."""
        tree = self._tree
        if own:
            if closer := [other for other in context if self._is_closer(other, own)]:
                return below((closer[0],), Method.CODE, LIKELY)
            is_agreed = any(tree.is_below(own[0], other) for other in context)
            if is_agreed or not under or not tree.is_general(own[0]):
                fit = next(hit.fit for hit in reading.hits if hit.concept == own[0])
                source = Method.OWN_WORDS if fit <= Fit.VARIANT else Method.PARAPHRASE
                return below(own, source, LIKELY if is_agreed else INFERRED)
        specific = [concept for concept in under if not tree.is_general(concept)] or under
        disorders = [id for id in specific if tree.thesaurus.category(id) != Category.ANATOMY]
        return below(tuple(disorders or under)[:1], Method.CODE) if under else None

    def _is_closer(self, concept: str, others: tuple[str, ...]) -> bool:
        return any(concept != other and self._tree.is_below(concept, other) for other in others)

    def _closest(self, wording: Subject, filed: Finding | None) -> Finding | None:
        """Joins what the code says with what the meanings say."""
        lang, text = wording.terms[0]
        is_brand = wording.category == Category.DRUG
        found = (self._meaning(m, own or lang, wording.category) for own, m in wording.meanings)
        meant = min(filter(None, found), key=lambda f: f.type != LinkType.SAME, default=None)
        if not filed or not meant:
            return filed or meant
        if filed.targets == meant.targets:
            closer = filed if filed.type == LinkType.SAME else meant
            is_sure = closer.type == LinkType.SAME and not is_brand and not _is_spelled_out(wording)
            # "See also" leads to wider terms too.
            if is_sure and filed.type != LinkType.SAME and " " in text:
                return filed
            return closer._replace(confidence=max(filed.confidence, meant.confidence))
        if not is_brand:
            return meant if filed.type != LinkType.SAME and _is_spelled_out(wording) else filed
        if meant.type == filed.type == LinkType.SAME:
            agree = self._tree.in_line(meant.targets[0], filed.targets[0])
            return meant if agree else meant.capped(UNCHECKED)
        # A formulary often gives a class where it knows no substance.
        is_class = not any(map(is_substance, _codes(wording)))
        return filed if filed.type != LinkType.NARROWER or is_class else meant

    def _meaning(self, text: str, lang: str, category: str) -> Finding | None:
        key = text, lang, category
        if key not in self._meanings:
            self._meanings[key] = self._read_meaning(text, lang, category)
        return self._meanings[key]

    def _read_meaning(self, text: str, lang: str, category: str) -> Finding | None:
        known = self._known.get(name_key(text))
        if category == Category.DRUG:
            if not (finding := self._substances.find(text, lang) or known):
                return None
            drug = finding.targets[0]
            is_class = not is_supplementary(drug) and self._tree.within(drug, ("D27",))
            if finding.type == LinkType.SAME and is_class:
                finding = finding._replace(type=LinkType.NARROWER)
            return finding.through(Method.MEANING)
        title = trimmed(text)
        for wording in dict.fromkeys((text, title.text if not title.restricted else text)):
            hit = self._other.named(wording, lang, category)
            # German lists explain many abbreviations in English.
            if hit := hit or next(iter(self._reader.named(wording, "en")), None):
                if hit.fit > Fit.VARIANT and known and known.type == LinkType.SAME:
                    break
                return Finding(LinkType.SAME, (hit.concept,), Method.MEANING, confidence_of(hit))
        finding = known or self._other.kind(text, lang, category)
        if not finding and lang == "en":
            finding = self._substances.find(text, lang)
        return finding.through(Method.MEANING, INFERRED) if finding else None

    def _guarded(self, wording: Subject, finding: Finding) -> Finding:
        """Puts a link in doubt if the wording is an ordinary word or names another concept."""
        lang, text = wording.terms[0]
        if finding.source == Method.OWN_WORDS:
            return finding
        target = finding.targets[0]
        named = [hit.concept for hit in self._reader.named(text, lang)]
        if target in named and len(finding.targets) == 1:
            return finding._replace(source=Method.OWN_WORDS)
        if guards.is_abbreviation(text):
            # It keeps each of its senses.
            named = []
        if named:
            return finding.capped(CONTRADICTED)
        is_name = wording.category == Category.DRUG or (
            lang != "de" and self._tree.thesaurus.category(target) == Category.DRUG
        )
        return finding.capped(UNCHECKED) if guards.is_ordinary(text, lang, is_name) else finding


def _codes(wording: Subject) -> list[str]:
    return [link.targets[0] for link in wording.links if not is_mesh(link.targets[0])]


def _is_spelled_out(wording: Subject) -> bool:
    """Whether its meaning only writes out an abbreviation in it."""
    return any(map(guards.is_abbreviation, wording.terms[0][1].replace("-", " ").split()))
