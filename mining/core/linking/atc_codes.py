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
from terminology.core.readers.codes import ATC
from terminology.core.records import LinkType

_SUBSTANCE_CODE = 7
# A group is taken for a class if this share of its drugs, and at least so many, have the action.
_MOST_MEMBERS = 0.75
_FEWEST_MEMBERS = 3
_SUBGROUP_CODE = 5
_CLOSENESS = (LinkType.SAME, LinkType.COMBINATION, LinkType.BROADER, LinkType.NARROWER)


def is_substance(id: str) -> bool:
    """Whether an ATC code is of the fifth level."""
    return len(id) == len(ATC) + _SUBSTANCE_CODE


class AtcCodes:
    """Reads a code's names in each language, and checks them against each other."""

    def __init__(self, reader: Reader) -> None:
        self._substances = Substances(reader)
        self._tree = reader.hierarchy

    def by_names(self, code: Subject) -> list[Finding]:
        """What the names say, the closest first."""
        found = []
        for lang, text in sorted(code.terms, key=lambda term: term[0] != "en"):
            if not (finding := self._substances.find(text, lang)):
                continue
            if finding.source == Method.TITLE and not is_substance(code.id) and is_list(text):
                finding = finding._replace(type=LinkType.BROADER)
            found.append(finding)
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

    def link(self, code: Subject, above: tuple[str, ...], members: Sequence[str]) -> list[Finding]:
        """Returns the code's links. `members` are the substances that a group holds."""
        findings = self.by_names(code)
        if findings and not is_substance(code.id):
            first = findings[0]
            # "Other antihistamines" below a group of H1 antagonists says less than its place does.
            if any(
                c != first.targets[0] and self._tree.is_below(c, first.targets[0]) for c in above
            ):
                findings = []
        if findings:
            return findings
        if len(code.id) == len(ATC) + _SUBGROUP_CODE and (action := self._action(members, above)):
            return [below((action,), Method.MEMBERS)]
        return [below(above, Method.HIERARCHY)] if above else []

    def _action(self, members: Sequence[str], above: tuple[str, ...]) -> str | None:
        """The most specific action of nearly all members, if it adds to the group's place."""
        thesaurus = self._tree.thesaurus
        actions = [own for id in dict.fromkeys(members) if (own := thesaurus.actions(id))]
        counts = Counter(action for own in actions for action in own)
        common = [
            action
            for action, count in counts.items()
            if count >= max(_FEWEST_MEMBERS, _MOST_MEMBERS * len(actions))
            and not any(self._tree.is_below(other, action) for other in above)
        ]
        return min(common, key=lambda id: (len(thesaurus.members(id)), id), default=None)
