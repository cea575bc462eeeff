"""The pharmacological actions of drugs whose release stored them among the related concepts."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace

from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import ConceptRecord
from terminology.core.thesaurus.categories import Category

# Chemical Actions and Uses
_CLASSES = "D27."


def with_actions(
    records: Iterable[ConceptRecord], tree: Mapping[str, str], stating: Container[bool]
) -> Iterator[ConceptRecord]:
    """Takes a class that is related to a substance for its action.

    `stating` has False if any descriptor states its actions itself, and True if any supplementary
    record does. The others of that kind are then left as they are.
    """
    classes = {id for number, id in tree.items() if number.startswith(_CLASSES)}
    for record in records:
        is_substance = record.category == Category.DRUG and record.id not in classes
        if record.related and is_substance and is_supplementary(record.id) not in stating:
            record = replace(record, actions=tuple(id for id in record.related if id in classes))
        yield record
