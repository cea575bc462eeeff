"""Links an ATC code to its substance, or a group to its class."""

from collections import Counter
from collections.abc import Sequence

from mining.core.linking.methods import (
    CONFIRMED,
    CONTRADICTED,
    INFERRED,
    Finding,
    Method,
    below,
)
from mining.core.linking.reading import Reader
from mining.core.linking.subjects import Subject
from mining.core.linking.substances import Substances, is_list
from mining.core.linking.titles import trimmed
from terminology.core.codes import ATC
from terminology.core.records import LinkType

_SUBSTANCE_CODE = 7
# A group is taken for a class if this share of its drugs, and at least so many, have the action.
_MOST_MEMBERS = 0.75
_FEWEST_MEMBERS = 3
_SUBGROUP_CODE = 5
_ORGANS = ("A0",)
_CLOSENESS = (LinkType.SAME, LinkType.COMBINATION, LinkType.BROADER, LinkType.NARROWER)


def is_substance(id: str) -> bool:
    """Whether the id is an ATC code of the fifth level."""
    return id.startswith(ATC) and len(id) == len(ATC) + _SUBSTANCE_CODE


class AtcCodes:
    """Reads a code's names in each language, and checks them against each other."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._substances = Substances(reader)
        self._tree = reader.hierarchy

    def link(
        self, code: Subject, above: tuple[str, ...], members: Sequence[Subject]
    ) -> list[Finding]:
        """Returns the code's links. `members` are the substance codes that a group holds."""
        if is_substance(code.id):
            findings = self._by_names(code, False)
        else:
            findings = self._group(code, above, members)
        return findings or ([below(above, Method.HIERARCHY)] if above else [])

    def _group(
        self, code: Subject, above: tuple[str, ...], members: Sequence[Subject]
    ) -> list[Finding]:
        tree = self._tree
        held = [first for member in members for first in self._by_names(member, False)[:1]]
        drugs = [each.targets[0] for each in held if each.type == LinkType.SAME]
        # "Beta blocking agents and thiazides" holds mixtures, "Antacids and adsorbents" does not.
        findings = self._by_names(code, 2 * len(drugs) >= len(held))
        target = findings[0].targets[0] if findings else ""
        # "Other antihistamines" below a group of H1 antagonists says less than its place does.
        if any(other != target and tree.is_below(other, target) for other in above):
            findings = []
        # Diagnostics are grouped by organ, and "Thyroid" is also a drug.
        if any(self._names_an_organ(text, lang) for lang, text in code.terms):
            findings = []
        if findings and findings[0].type != LinkType.NARROWER:
            return findings
        if len(code.id) == len(ATC) + _SUBGROUP_CODE:
            action = self._action(drugs, (target,) if findings else above)
            if action and (not findings or tree.is_below(action, target)):
                return [below((action,), Method.MEMBERS)]
        return findings

    def _by_names(self, code: Subject, may_list: bool) -> list[Finding]:
        """What the names say, the closest first."""
        found = []
        for lang, text in sorted(code.terms, key=lambda term: term[0] != "en"):
            finding = self._substances.find(text, lang)
            if finding and may_list and finding.source == Method.TITLE and is_list(text):
                is_whole = finding.type == LinkType.COMBINATION and not trimmed(text).restricted
                finding = finding._replace(type=LinkType.BROADER) if is_whole else None
            found += [finding] if finding else []
        if not found:
            return []
        best = min(found, key=lambda each: (_CLOSENESS.index(each.type), -each.confidence))
        if sum(each.targets == best.targets for each in found) > 1:
            best = best._replace(confidence=CONFIRMED)
        if best.type == LinkType.BROADER:
            return [best._replace(targets=(target,)) for target in best.targets]
        rivals = [
            each.capped(CONTRADICTED)
            for each in found
            if each.type == best.type == LinkType.SAME
            and not self._tree.in_line(each.targets[0], best.targets[0])
        ]
        return [best.capped(INFERRED) if rivals else best, *rivals]

    def _names_an_organ(self, text: str, lang: str) -> bool:
        hits = self._reader.named(text, lang)
        return any(self._tree.within(hit.concept, _ORGANS) for hit in hits)

    def _action(self, drugs: Sequence[str], above: tuple[str, ...]) -> str | None:
        """The rarest action that nearly all drugs have, if it tells more than the group's place."""
        thesaurus = self._tree.thesaurus
        actions = [own for id in dict.fromkeys(drugs) if (own := thesaurus.actions(id))]
        counts = Counter(action for own in actions for action in own)
        common = [
            action
            for action, count in counts.items()
            if count >= max(_FEWEST_MEMBERS, _MOST_MEMBERS * len(actions))
        ]
        best = min(common, key=lambda id: (len(thesaurus.members(id)), id), default=None)
        if best is None or any(self._tree.is_below(other, best) for other in above):
            return None
        return best
