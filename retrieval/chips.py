"""A reading as the row of chips and connecting words that page and API show."""

from collections.abc import Iterator
from dataclasses import dataclass

from retrieval.core.reading import Condition, Reading
from retrieval.core.slots import MAIN_LANGUAGES, Slot
from retrieval.core.syntax import Group, Operator
from terminology.core.thesaurus import Thesaurus


@dataclass(frozen=True, slots=True)
class Sense:
    id: str
    # By language, the query's first.
    names: dict[str, str]
    category: str

    @property
    def distinct_names(self) -> list[tuple[str, str]]:
        languages = {name: lang for lang, name in reversed(self.names.items())}
        return [(lang, name) for lang, name in self.names.items() if languages[name] == lang]


@dataclass(frozen=True, slots=True)
class Chip:
    # A slot's kind, an operator, or a bracket.
    kind: str
    text: str = ""
    concepts: tuple[Sense, ...] = ()
    # The concepts in the parts of a word that is no term itself.
    part_concepts: tuple[Sense, ...] = ()
    title_only: bool = False


def chips(reading: Reading, thesaurus: Thesaurus) -> list[Chip]:
    def sense(concept: str) -> Sense:
        known = thesaurus.names(concept)
        names = {lang: known[lang] for lang in (reading.lang, *MAIN_LANGUAGES) if lang in known}
        return Sense(concept, names or known or {"en": concept}, thesaurus.category(concept))

    def chip(slot: Slot) -> Chip:
        inner = [] if slot.concepts else [c for part in slot.parts for c in part.concepts]
        senses = tuple(map(sense, slot.concepts)), tuple(map(sense, inner))
        return Chip(slot.kind, slot.text, *senses, slot.title_only)

    def row(condition: Condition, outermost: bool = False) -> Iterator[Chip]:
        if not isinstance(condition, Group):
            yield chip(condition)
            return
        if condition.operator == Operator.NOT:
            yield Chip(Operator.NOT)
            yield from row(condition.members[0])
            return
        bracketed = not outermost
        if bracketed:
            yield Chip("(")
        for position, member in enumerate(condition.members):
            if position and (reading.strict or condition.operator == Operator.OR):
                yield Chip(condition.operator)
            yield from row(member, outermost and len(condition.members) == 1)
        if bracketed:
            yield Chip(")")

    return list(row(Group(Operator.AND, reading.conditions), outermost=True))
