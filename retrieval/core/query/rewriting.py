"""Writing a reading back as a query, with one of its slots removed or replaced."""

from collections.abc import Callable
from functools import cache

from retrieval.core.query.items import Kind, Slot
from retrieval.core.query.parsing import BARE_PMID, Condition, Reading, read_query
from retrieval.core.query.syntax import Group, Operator, as_words, concept_query
from wsd.core.annotator import Annotator


class Rewriter:
    def __init__(self, reading: Reading, annotator: Annotator) -> None:
        self._reading = reading
        self._annotator = annotator
        self._written: Callable[[Slot], str] = cache(self._write)

    def without(self, slot: Slot) -> str:
        return self._replaced(slot, "")

    def with_sense(self, slot: Slot, concept: str) -> str:
        return self._replaced(slot, concept_query(concept, slot.text))

    def with_any_sense(self, slot: Slot) -> str:
        return self._replaced(slot, as_words(slot.text))

    def _replaced(self, old: Slot, new: str) -> str:
        def write(condition: Condition, outermost: bool = False) -> str:
            if not isinstance(condition, Group):
                text = new if condition is old else self._written(condition)
                return f"title:({text})" if text and condition.title_only else text
            alone = outermost and len(condition.members) == 1
            negated = condition.operator == Operator.NOT
            members = [text for m in condition.members if (text := write(m, alone and not negated))]
            if negated:
                return "".join(f"NOT {text}" for text in members)
            implied = condition.operator == Operator.AND and not self._reading.strict
            joined = (" " if implied else f" {condition.operator.upper()} ").join(members)
            return f"({joined})" if members[1:] and not outermost else joined

        return write(Group(Operator.AND, self._reading.conditions), outermost=True)

    def _write(self, slot: Slot) -> str:
        words = as_words(slot.text)
        if slot.kind == Kind.PMID:
            return f"PMID {slot.text}"
        if slot.kind == Kind.PREFIX:
            return f"{words}*"
        if slot.kind == Kind.PHRASE or BARE_PMID.fullmatch(words):
            return f'"{words}"'
        if len(slot.concepts) == 1:
            # The words may have owed their meaning to their neighbours.
            alone = read_query(words, self._annotator, self._reading.lang).sought
            if [other.concepts for other in alone] != [slot.concepts]:
                (concept,) = slot.concepts
                return concept_query(concept, "" if slot.text == concept else slot.text)
        return words
