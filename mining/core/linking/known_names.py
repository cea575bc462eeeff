"""What the names in outside vocabularies stand for, so that a chain can lead through them."""

from mining.core.linking.hierarchy import Hierarchy
from mining.core.linking.methods import (
    Finding,
    Method,
)
from mining.core.linking.subjects import Subject
from mining.core.linking.titles import trimmed
from terminology.core.records import LinkType
from terminology.core.thesaurus.name_index import name_key


class KnownNames:
    """Remembers sure links by their subjects' words. Where two disagree, neither counts."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._tree = hierarchy
        self._known: dict[str, Finding | None] = {}

    def get(self, text: str) -> Finding | None:
        """What is known of a name, whatever its case and punctuation."""
        return self._known.get(name_key(text))

    def note_titles(self, code: Subject, finding: Finding) -> None:
        """Remembers a code's titles with its best link."""
        if not finding.is_sure or finding.type == LinkType.BROADER:
            return
        titles = [(lang, trimmed(text)) for lang, text in code.terms]
        english = [title for lang, title in titles if lang == "en"]
        for _, title in titles:
            if not title.restricted:
                self.note(title.text, finding)
            # If "Sonstige Hypothyreose" is "other hypothyroidism", the nouns are equal.
            elif finding.source == Method.NAME and english and english[0].restricted:
                self.note(title.text, finding._replace(type=LinkType.SAME))

    def note(self, text: str, finding: Finding) -> None:
        """Remembers a name. Of two links in one line the wider counts, and "same" before others."""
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
