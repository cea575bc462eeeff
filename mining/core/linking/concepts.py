"""Links the ids that have a place in a vocabulary, each after the one above it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from mining.core.linking import outline
from mining.core.linking.atc_codes import AtcCodes, is_substance
from mining.core.linking.hierarchy import is_mesh
from mining.core.linking.icd_codes import IcdCodes
from mining.core.linking.mappings import Claim, Mappings
from mining.core.linking.methods import (
    CONFIRMED,
    CONTRADICTED,
    LIKELY,
    UNCHECKED,
    Finding,
    Method,
    below,
)
from mining.core.linking.other_concepts import OtherConcepts
from mining.core.linking.reading import Reader
from mining.core.linking.subjects import Subject, icd_code
from terminology.core.codes import ATC, parent_code
from terminology.core.records import WORDING_PREFIX, LinkType


class Concepts:
    """Gives each code's links, working them out when first asked."""

    def __init__(self, reader: Reader, subjects: Mapping[str, Subject], mappings: Mappings) -> None:
        self._reader = reader
        self._tree = reader.hierarchy
        self._subjects = subjects
        self._mappings = mappings
        self._icd, self._atc, self._other = (
            IcdCodes(reader),
            AtcCodes(reader),
            OtherConcepts(reader),
        )
        self._findings: dict[str, list[Finding]] = {}
        self._under: dict[str, tuple[str, ...]] = {}
        # The wordings that are filed under each code in the first place.
        self.filed: defaultdict[str, list[Subject]] = defaultdict(list)
        self._substances: defaultdict[str, list[Subject]] = defaultdict(list)
        for id, subject in subjects.items():
            if id.startswith(WORDING_PREFIX):
                for link in subject.links[:1]:
                    self.filed[link.targets[0]].append(subject)
            elif is_substance(id):
                subgroup = parent_code(id) or ""
                self._substances[subgroup].append(subject)
                self._substances[parent_code(subgroup) or ""].append(subject)

    def findings(self, id: str) -> list[Finding]:
        """The links of a code, the best first. A file may have it only as a link's target."""
        if id not in self._findings:
            # A file may make two codes each other's parent.
            self._findings[id], self._under[id] = [], ()
            subject = self._subjects.get(id) or Subject(id)
            above = self._above(subject)
            denied = self._mappings.denied(id)
            self._findings[id] = found = [
                each.capped(CONTRADICTED)
                if each.type == LinkType.SAME and each.targets[0] in denied
                else each
                for each in self._link(subject, above)
            ]
            upward = (f.targets for f in found if f.is_sure and f.type != LinkType.BROADER)
            self._under[id] = next(upward, above)
        return self._findings[id]

    def under(self, id: str) -> tuple[str, ...]:
        """The concepts that everything filed under this code falls under."""
        if is_mesh(id):
            return (id,) if id in self._tree.thesaurus else ()
        self.findings(id)
        return self._under[id]

    def _above(self, subject: Subject) -> tuple[str, ...]:
        shorter = parent_code(subject.id)
        parents = [shorter] if shorter else subject.parents
        inherited = next(filter(None, map(self.under, parents)), ())
        heading = outline.heading_of(subject.id, self._tree.thesaurus)
        if not heading or (
            shorter and heading == outline.heading_of(shorter, self._tree.thesaurus)
        ):
            return inherited
        is_closer = len(inherited) == 1 and self._tree.is_below(inherited[0], heading)
        return inherited if is_closer else (heading,)

    def _link(self, subject: Subject, above: tuple[str, ...]) -> list[Finding]:
        id = subject.id
        claims = self._mappings.claims(id)
        if icd_code(id):
            terms = (term for wording in self.filed.get(id, ()) for term in wording.terms)
            wordings = [self._reader.read(text, lang) for lang, text in terms]
            return self._by_outline(id, self._icd.link(subject, above, claims, wordings))
        if id.startswith(ATC):
            findings = self._atc.link(subject, above[:1], self._substances.get(id, ()))
            return checked(findings, claims)
        findings = checked(self._other.by_names(subject), claims)
        if above and not any(finding.is_sure for finding in findings):
            findings.insert(0, below(above, Method.HIERARCHY))
        return findings

    def _by_outline(self, id: str, findings: list[Finding]) -> list[Finding]:
        """For a group or category, the outline is surer than a reading of one title."""
        heading = outline.heading_of(id, self._tree.thesaurus)
        if not (heading and findings) or parent_code(id):
            return findings
        first = findings[0]
        # Hundreds of codes may inherit from a group, so a part of its title is too little.
        if not (outline.has_row(id) or ("-" in icd_code(id) and first.source != Method.NAME)):
            return findings
        if first.type == LinkType.BROADER:
            listed = [each for each in findings if each.type == LinkType.BROADER]
            return [*listed, below((heading,), Method.HIERARCHY)]
        if first.confidence == CONFIRMED or first.targets == (heading,):
            return findings
        if first.type == LinkType.SAME and self._tree.is_below(first.targets[0], heading):
            return findings
        return [below((heading,), Method.HIERARCHY)]


def checked(findings: Sequence[Finding], claims: Sequence[Claim]) -> list[Finding]:
    """Joins what names say with what mappings say. A name may put a mapping in doubt."""
    sure = [each for each in findings if each.is_sure and each.type == LinkType.SAME]
    rivals = {claim.targets for claim in claims if claim.type == LinkType.SAME}
    mapped = []
    for claim in claims:
        source: str = Method.MAPPING
        confidence = min(claim.confidence, LIKELY)
        if own := [each for each in findings if each.targets == claim.targets]:
            source, confidence = f"{own[0].source} + {source}", CONFIRMED
        elif claim.type == LinkType.SAME and sure:
            confidence = min(confidence, CONTRADICTED)
        elif claim.type == LinkType.SAME and len(rivals) > 1:
            confidence = min(confidence, UNCHECKED)
        mapped.append(Finding(claim.type, claim.targets, source, confidence))
    return sorted([*mapped, *findings], key=lambda each: -each.confidence)
