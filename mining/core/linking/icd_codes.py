"""Links an ICD code by its titles, by mappings, by its wordings and by the codes above it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mining.core.linking import outline
from mining.core.linking.diagnoses import Diagnoses
from mining.core.linking.mappings import Claim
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
from mining.core.linking.reading import Hit, Reader, Reading
from mining.core.linking.subjects import Subject
from mining.core.linking.substances import Substances
from mining.core.linking.titles import members, trimmed
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import LinkType

# The share of a code's wordings that must name a concept for the code to fall under it.
_MOST_WORDINGS = 0.6
# The share of words that two titles must have in common to be of one code.
_SAME_TITLE = 0.6
_MOST_COMBINED = 3
# Pregnancy, and what is congenital or of the newborn.
_STAGES_OF_LIFE = ("C12.050.703", "C16")
_POISONING = ("C25.723",)


class _Title(NamedTuple):
    lang: str
    text: str
    restricted: bool
    reading: Reading


class IcdCodes:
    """Weighs the evidence for one code at a time, given what the code above it falls under."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._tree = reader.hierarchy
        self._diagnoses = Diagnoses(reader.hierarchy)
        self._substances = Substances(reader)

    def link(
        self,
        code: Subject,
        above: tuple[str, ...],
        claims: Sequence[Claim],
        wordings: Sequence[Reading],
    ) -> list[Finding]:
        """Returns the code's links. Several are sure only if its title lists things."""
        is_disorder = outline.is_diagnosis(code.id)
        titles = list(dict.fromkeys(self._title(lang, text) for lang, text in code.terms))
        names = self._names(code, titles, above, is_disorder)
        findings = self._with_claims(names, claims, titles, above, wordings)
        if any(finding.is_sure for finding in findings):
            return findings
        for title in titles:
            if together := self._reader.combined(title.text, title.lang):
                return [below(together, Method.NAME, LIKELY), *findings]
        listed = self._listed(titles, above, is_disorder)
        if listed is None:
            listed = self._by_parts(titles, above, wordings, is_disorder)
        elif not listed and above:
            listed = [below(above, Method.HIERARCHY)]
        return [*listed, *findings]

    def _title(self, lang: str, text: str) -> _Title:
        title = trimmed(text)
        return _Title(lang, title.text, title.restricted, self._reader.read(title.text, lang))

    def _names(
        self, code: Subject, titles: list[_Title], above: tuple[str, ...], is_disorder: bool
    ) -> list[Finding]:
        """The concept that whole titles name, and after it those of titles that disagree."""
        languages: dict[str, set[str]] = {}
        is_less: dict[str, bool] = {}
        # A list's words may add up to a term for one of its members.
        found = [
            (title.lang, title.restricted, title.reading)
            for title in titles
            if not members(title.text) or self._reader.named(title.text, title.lang)
        ]
        for lang, text in code.terms:
            title = trimmed(text)
            # "Migräne ohne Aura" is a term as it stands.
            if title.restricted and self._reader.named(text, lang):
                found.append((lang, False, self._reader.read(text, lang)))
            elif len(title.asides) == 1 and text.endswith("]") and ":" not in text:
                aside = self._reader.read(title.asides[0], lang)
                if any(self._is_under(hit, above) for hit in aside.names()):
                    found.append((f"{lang} aside", title.restricted or " " in title.text, aside))
        for lang, restricted, reading in found:
            for hit in self._diagnoses.names(reading, above, is_disorder)[:1]:
                # Such a title needs its parent's: "Sepsis" below "Listeriose".
                if any(self._is_above(hit.concept, other) for other in above):
                    continue
                languages.setdefault(hit.concept, set()).add(lang)
                less = restricted or hit.narrower
                is_less[hit.concept] = is_less.get(hit.concept, True) and less
        # MeSH's names are English, and the German ones are translations.
        lowest = sorted(
            self._tree.lowest(languages),
            key=lambda id: (is_supplementary(id), -len(languages[id]), "en" not in languages[id]),
        )
        findings: list[Finding] = []
        for concept in lowest:
            confidence = CONFIRMED if len(languages[concept]) > 1 else LIKELY
            if len(lowest) > 1:
                confidence = CONTRADICTED if findings else INFERRED
            type = LinkType.NARROWER if is_less[concept] else LinkType.SAME
            findings.append(Finding(type, (concept,), Method.NAME, confidence))
        return findings

    def _with_claims(
        self,
        names: list[Finding],
        claims: Sequence[Claim],
        titles: list[_Title],
        above: tuple[str, ...],
        wordings: Sequence[Reading],
    ) -> list[Finding]:
        """Agreement raises a link's confidence, and conflict lowers it."""
        findings = list(names)
        for claim in claims:
            own = [each for each in names if each.targets == claim.targets]
            if own:
                source = f"{Method.NAME} + {Method.MAPPING}"
                findings.insert(0, own[0]._replace(source=source, confidence=CONFIRMED))
                continue
            concept = claim.targets[0]
            if names and claim.type == LinkType.SAME:
                # A title that names its concept only in part leaves room for a closer one.
                leaves_room = names[0].type == LinkType.NARROWER and self._is_above(
                    names[0].targets[0], concept
                )
                if not (leaves_room and self._is_borne_out(claim, titles, above, wordings)):
                    findings.append(
                        Finding(claim.type, claim.targets, Method.MAPPING, CONTRADICTED)
                    )
                    continue
            if claim.is_direct and (not above or self._tree.akin(concept, above)):
                confidence = LIKELY
            else:
                is_sure = self._is_borne_out(claim, titles, above, wordings)
                confidence = LIKELY if is_sure else UNCHECKED
            type = claim.type
            if type == LinkType.SAME and not claim.is_direct and any(t.restricted for t in titles):
                type = LinkType.NARROWER
            finding = Finding(
                type, claim.targets, Method.MAPPING, min(confidence, claim.confidence)
            )
            findings.insert(0 if finding.is_sure else len(findings), finding)
        return findings

    def _is_borne_out(
        self,
        claim: Claim,
        titles: list[_Title],
        above: tuple[str, ...],
        wordings: Sequence[Reading],
    ) -> bool:
        """The mapping must be for the same title, and something else must point to its concept."""
        concept = claim.targets[0]
        if any(self._is_above(concept, other) for other in above):
            return False
        if any(self._diagnoses.is_inherited_form(concept, title.reading) for title in titles):
            return False
        english = [set(title.reading.keys) for title in titles if title.lang == "en"]
        labels = [set(self._title("en", label).reading.keys) for _, label in claim.labels]
        if english and labels:
            if not any(_alike(a, b) for a in english for b in labels):
                return False
            if any(self._is_above(other, concept) for other in above) and not (
                is_supplementary(concept) or any(title.restricted for title in titles)
            ):
                return True
        if any(hit.concept == concept for reading in wordings for hit in reading.names()):
            return True
        name = set(self._reader.read(self._tree.thesaurus.name(concept, "en"), "en").keys)
        return any(
            _alike(name, set(title.reading.keys))
            or any(hit.concept == concept for hit in title.reading.hits)
            for title in titles
        )

    def _listed(
        self, titles: list[_Title], above: tuple[str, ...], is_disorder: bool
    ) -> list[Finding] | None:
        """The links of a code whose title lists things; None for any other code."""
        best: tuple[int, list[Finding]] | None = None
        for title in titles:
            if not (listed := members(title.text)):
                continue
            found = [self._member(ways, title.lang, above, is_disorder) for ways in listed]
            concepts = [each[0] for each in found if each]
            # "Sonstige" and "mit" make the code less than each member.
            is_whole = not title.restricted and title.reading.head == len(title.reading.keys)
            # The first member's adjectives may belong to all: "Allergische Gastritis und Kolitis".
            is_whole &= " " not in listed[0][-1] or bool(found[0] and found[0][1])
            named = [each[0] for each in found if each and each[1] and is_whole]
            named = [id for id in named if not any(self._tree.is_below(o, id) for o in above)]
            shared = self._tree.shared(concepts) if len(concepts) == len(listed) else None
            is_closer = shared and (shared in concepts or self._is_under_all(shared, above))
            findings = []
            if shared and is_closer:
                findings = [below(self._tree.lowest((shared, *above))[:1], Method.TITLE)]
            if named and shared not in concepts:
                broader = [
                    Finding(LinkType.BROADER, (id,), Method.TITLE, LIKELY)
                    for id in dict.fromkeys(named)
                ]
                is_complete = len(named) == len(listed)
                findings = [*broader, *findings] if is_complete or not findings else findings
            merit = 2 * len(named) + len(concepts) + bool(findings)
            if best is None or merit > best[0]:
                best = merit, findings
        return best[1] if best else None

    def _member(
        self, ways: list[str], lang: str, above: tuple[str, ...], is_disorder: bool
    ) -> tuple[str, bool] | None:
        """A member's concept, and whether it is named whole."""
        readings = [self._reader.read(way, lang) for way in ways]
        for reading in readings:
            for hit in self._diagnoses.names(reading, above, is_disorder):
                return hit.concept, not (hit.narrower or self._tree.is_general(hit.concept))
        parts = self._diagnoses.parts(readings[0], above, is_disorder)
        return (parts[0].concept, False) if parts else None

    def _by_parts(
        self,
        titles: list[_Title],
        above: tuple[str, ...],
        wordings: Sequence[Reading],
        is_disorder: bool,
    ) -> list[Finding]:
        """The nearest concepts that the code falls under."""
        tree = self._tree
        read = [(self._diagnoses.parts(t.reading, above, is_disorder), t.reading) for t in titles]
        best = max(read, key=lambda each: self._merit(each[0], each[1], above), default=None)
        parts, reading = best or ([], None)
        is_agreed = sum(bool(each) and each[0].concept == parts[0].concept for each, _ in read) > 1
        # In one language alone, it may be a homonym: a blood mole is no nevus.
        if parts and above and not is_agreed and not tree.akin(parts[0].concept, above):
            parts = parts if tree.is_general(parts[0].concept) else []
        own = [hit.concept for hit in parts]
        source = Method.TITLE if own else Method.HIERARCHY
        common = self._common(wordings, above, is_disorder)
        known = own[:1] or above
        if common and all(self._is_above(other, common) for other in known):
            own, source = [common, *own], Method.WORDINGS
        if len(own) < 2 and is_disorder and (added := self._addition(titles, (*own, *above))):
            own, source = [*(own or above[:1]), added], Method.TITLE
        if not own:
            return [below(above, source)] if above else []
        own = own[:1] + [id for id in own[1:] if not tree.is_general(id)]
        inherited = [id for id in above if any(tree.is_below(id, other) for other in own)]
        concepts = tree.lowest([*own, *inherited])
        says_more = any(tree.within(id, _STAGES_OF_LIFE) for id in above) or (
            reading is not None and len(reading.uncovered(parts)) > 1
        )
        if tree.is_general(concepts[0]) or (says_more and not tree.akin(concepts[0], above)):
            concepts = tree.lowest([*concepts, *above])
        # "Fraktur des Kahnbeins" has no heading, but its two halves have.
        is_plain = not any(":" in title.text for title in titles)
        if reading and is_plain and len(parts) == 1 and concepts == (parts[0].concept,):
            site = self._diagnoses.site(reading, parts)
            if site and not reading.uncovered([*parts, site]):
                concepts = (concepts[0], site.concept)
        return [below(concepts[:_MOST_COMBINED], source, LIKELY if is_agreed else INFERRED)]

    def _addition(self, titles: list[_Title], known: tuple[str, ...]) -> str | None:
        """The poison after a colon, or the disorder that a title names as a cause or a sequel."""
        for title in titles if known else ():
            tail = title.text.partition(": ")[2]
            if tail and self._tree.within(known[0], _POISONING):
                poison = self._substances.named(tail, title.lang)
                added = poison.concept if poison else None
            else:
                added = self._diagnoses.circumstance(title.reading, known)
            if added and not any(self._tree.is_below(other, added) for other in known):
                return added
        return None

    def _merit(self, parts: list[Hit], reading: Reading, above: tuple[str, ...]) -> tuple[int, ...]:
        if not parts:
            return (0,)
        lead = parts[0].concept
        is_new = not any(self._tree.is_below(other, lead) for other in above)
        is_under = self._is_under(parts[0], above)
        return 1, is_new, is_under, -len(reading.uncovered(parts)), self._tree.depth(lead)

    def _common(
        self, wordings: Sequence[Reading], above: tuple[str, ...], is_disorder: bool
    ) -> str | None:
        """The concept that most of the code's wordings are about."""
        leads = Counter(
            hit.concept
            for reading in wordings
            for hit in self._diagnoses.parts(reading, above, is_disorder)[:1]
        )
        for concept, count in leads.most_common(1):
            if count > 1 and count >= _MOST_WORDINGS * len(wordings):
                return concept
        return None

    def _is_above(self, concept: str, other: str) -> bool:
        return concept != other and self._tree.is_below(other, concept)

    def _is_under(self, hit: Hit, above: tuple[str, ...]) -> bool:
        return any(self._tree.is_below(hit.concept, other) for other in above)

    def _is_under_all(self, concept: str, above: tuple[str, ...]) -> bool:
        return all(self._tree.is_below(concept, other) for other in above)


def _alike(one: set[str], other: set[str]) -> bool:
    return len(one & other) >= _SAME_TITLE * max(len(one), len(other), 1)
