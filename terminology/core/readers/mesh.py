"""MeSH descriptors and supplementary records, in NLM's layout and in ZB MED's bilingual one."""

from collections.abc import Callable, Iterator
from pathlib import Path

from corpus.core.files.positions import at_line
from corpus.core.files.xml import Element, iter_elements
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.fields import clean_text, concept_id
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.categories import Category, category_of_trees

_SUPPLEMENT_CLASSES = {
    "1": Category.DRUG,
    "2": Category.PROCEDURE,
    "3": Category.DISORDER,
    "4": Category.ORGANISM,
    "6": Category.ANATOMY,
}
_MAPPED_TO = "HeadingMappedToList/HeadingMappedTo/DescriptorReferredTo/DescriptorUI"
_RELATED = "SeeRelatedList/SeeRelatedDescriptor/DescriptorReferredTo/DescriptorUI"
_ACTIONS = "PharmacologicalActionList/PharmacologicalAction/DescriptorReferredTo/DescriptorUI"


def read_mesh(path: Path) -> Iterator[ConceptRecord]:
    """Yields each descriptor with its terms, tree numbers, scope note and related ones."""
    return _records(path, "DescriptorRecord", _descriptor)


def read_mesh_supplement(path: Path) -> Iterator[ConceptRecord]:
    """Yields each supplementary record, below the descriptors that it is mapped to."""
    return _records(path, "SupplementalRecord", _supplement)


def _records(
    path: Path, tag: str, read: Callable[[Element], ConceptRecord]
) -> Iterator[ConceptRecord]:
    for element in iter_elements(path, (tag,)):
        try:
            yield read(element)
        except ValueError as error:
            raise FileError(path.name, str(error), at_line(element.sourceline)) from None


def _descriptor(descriptor: Element) -> ConceptRecord:
    # Only direct paths: a record names other descriptors with the same tags further down.
    id = concept_id(descriptor.findtext("DescriptorUI", ""))
    notes = [
        note
        for concept in descriptor.iterfind("ConceptList/Concept")
        if not _is_narrower(concept)
        for note in _texts(concept, "ScopeNote")
    ]
    tree_numbers = _texts(descriptor, "TreeNumberList/TreeNumber")
    return ConceptRecord(
        id=id,
        terms=_all_terms(descriptor, id, "DescriptorName/String"),
        tree_numbers=tree_numbers,
        related=_texts(descriptor, _RELATED),
        actions=_texts(descriptor, _ACTIONS),
        category=category_of_trees(tree_numbers),
        definitions=tuple(("en", note) for note in notes[:1]),
    )


def _supplement(record: Element) -> ConceptRecord:
    id = concept_id(record.findtext("SupplementalRecordUI", ""))
    return ConceptRecord(
        id=id,
        terms=_all_terms(record, id, "SupplementalRecordName/String"),
        # A star marks the main heading.
        parents=tuple(heading.lstrip("*") for heading in _texts(record, _MAPPED_TO)),
        actions=_texts(record, _ACTIONS),
        category=_SUPPLEMENT_CLASSES.get(kind, Category.OTHER).value
        if (kind := record.get("SCRClass"))
        else "",
        definitions=tuple(("en", note) for note in _texts(record, "Note")[:1]),
    )


def _all_terms(record: Element, id: str, name_path: str) -> tuple[TermRecord, ...]:
    terms = [term for concept in record.iterfind("ConceptList/Concept") for term in _terms(concept)]
    terms = terms or [TermRecord("en", name, True) for name in _texts(record, name_path)]
    if not terms:
        raise ValueError(message("the record {id} has neither a term nor a name", id=id))
    return tuple(terms)


def _is_narrower(concept: Element) -> bool:
    return concept.get("PreferredConceptYN") == "N"


def _terms(concept: Element) -> Iterator[TermRecord]:
    narrower = _is_narrower(concept)
    for term in concept.iterfind("TermList/Term"):
        fields = {child.tag: child.text or "" for child in term}
        if text := clean_text(fields.get("String", "")):
            lang = "de" if fields.get("TermUI", "").strip().startswith("ger") else "en"
            yield TermRecord(
                lang, text, term.get("RecordPreferredTermYN") == "Y", narrower=narrower
            )


def _texts(element: Element, path: str) -> tuple[str, ...]:
    return tuple(filter(None, (clean_text(found.text or "") for found in element.iterfind(path))))
