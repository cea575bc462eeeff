"""Writing a parsed query back as a query, with one of its items removed or replaced."""

from collections.abc import Callable
from functools import cache

from retrieval.core import fields
from retrieval.core.fields import Field
from retrieval.core.fields.sources import Analyser
from retrieval.core.query.items import IDENTIFIERS, ItemKind, QueryItem
from retrieval.core.query.parsing import BARE_PMID, Condition, ParsedQuery, parse_query
from retrieval.core.query.syntax import Group, Operator, as_words, concept_query
from wsd.core.annotator import Annotator


class Rewriter:
    """Makes the queries behind the chips' links. Each parses back to the items that it keeps."""

    def __init__(self, parsed: ParsedQuery, annotator: Annotator) -> None:
        self._parsed = parsed
        self._annotator = annotator
        self._written: Callable[[QueryItem], str] = cache(self._write)

    def without(self, item: QueryItem) -> str:
        """The query with this item left out."""
        return self._replaced(item, "")

    def with_sense(self, item: QueryItem, concept: str) -> str:
        """The query with this item fixed to one concept."""
        return self._replaced(item, concept_query(concept, item.text))

    def with_any_sense(self, item: QueryItem) -> str:
        """The query with this item as plain words, which undoes the choice of a sense."""
        return self._replaced(item, as_words(item.text))

    def _replaced(self, old: QueryItem, new: str) -> str:
        def write(condition: Condition, outermost: bool = False) -> str:
            if not isinstance(condition, Group):
                text = new if condition is old else self._written(condition)
                return text and _in_field(text, condition.field)
            alone = outermost and len(condition.members) == 1
            negated = condition.operator == Operator.NOT
            members = [text for m in condition.members if (text := write(m, alone and not negated))]
            if negated:
                return "".join(f"NOT {text}" for text in members)
            implied = condition.operator == Operator.AND and not self._parsed.strict
            joined = (" " if implied else f" {condition.operator.upper()} ").join(members)
            return f"({joined})" if members[1:] and not outermost else joined

        return write(Group(Operator.AND, self._parsed.conditions), outermost=True)

    def _write(self, item: QueryItem) -> str:
        words = as_words(item.text)
        if item.kind == ItemKind.PREFIX:
            return f"{words}*"
        if item.field.analyser not in (None, Analyser.CONCEPTS):
            return item.text if item.text.isdigit() else f'"{item.text}"'
        if item.kind == ItemKind.PHRASE or BARE_PMID.fullmatch(words):
            return f'"{words}"'
        if len(item.concepts) == 1:
            # The words may have owed their meaning to their neighbours.
            alone = parse_query(words, self._annotator, self._parsed.lang).sought
            if [other.concepts for other in alone] != [item.concepts]:
                (concept,) = item.concepts
                return concept_query(concept, "" if item.text == concept else item.text)
        return words


def _in_field(text: str, field: Field) -> str:
    if field is fields.TEXT:
        return text
    operand = text if field in IDENTIFIERS else f"({text})"
    return f"{field.prefixes[0]}:{operand}" if field.prefixes else f"({text})[{field.tags[0]}]"
