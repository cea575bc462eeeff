"""MeSH descriptor XML, in NLM's layout and in ZB MED's bilingual one."""

from collections.abc import Iterator
from pathlib import Path

from corpus.core.xml import Element, iter_elements
from jobs.core.errors import FileError
from terminology.core.categories import category_of_trees
from terminology.core.readers.fields import clean_text, concept_id
from terminology.core.records import ConceptRecord, Term

ROOT_TAGS = ("DescriptorRecordSet", "DescriptorRecord")
_RELATED = (
    "SeeRelatedList/SeeRelatedDescriptor/DescriptorReferredTo/DescriptorUI",
    "PharmacologicalActionList/PharmacologicalAction/DescriptorReferredTo/DescriptorUI",
)


def read_mesh(path: Path) -> Iterator[ConceptRecord]:
    for element in iter_elements(path, ("DescriptorRecord",)):
        try:
            yield _record(element)
        except ValueError as error:
            raise FileError(path.name, str(error), f"line {element.sourceline}") from None


def _record(descriptor: Element) -> ConceptRecord:
    # Only direct paths: a record names other descriptors with the same tags further down.
    id = concept_id(descriptor.findtext("DescriptorUI", ""))
    terms: list[Term] = []
    notes: list[str] = []
    for concept in descriptor.iterfind("ConceptList/Concept"):
        narrower = concept.get("PreferredConceptYN") == "N"
        terms.extend(_terms(concept, narrower))
        if not narrower:
            notes.extend(_texts(concept, "ScopeNote"))
    if not terms:
        terms = [Term("en", name, True) for name in _texts(descriptor, "DescriptorName/String")]
    if not terms:
        raise ValueError(f"the descriptor {id} has neither a term nor a name")
    tree_numbers = _texts(descriptor, "TreeNumberList/TreeNumber")
    return ConceptRecord(
        id=id,
        terms=tuple(terms),
        tree_numbers=tree_numbers,
        related=tuple(other for path in _RELATED for other in _texts(descriptor, path)),
        category=category_of_trees(tree_numbers),
        definitions=tuple(("en", note) for note in notes[:1]),
    )


def _terms(concept: Element, narrower: bool) -> Iterator[Term]:
    for term in concept.iterfind("TermList/Term"):
        fields = {child.tag: child.text or "" for child in term}
        if text := clean_text(fields.get("String", "")):
            lang = "de" if fields.get("TermUI", "").strip().startswith("ger") else "en"
            yield Term(lang, text, term.get("RecordPreferredTermYN") == "Y", narrower=narrower)


def _texts(element: Element, path: str) -> tuple[str, ...]:
    return tuple(filter(None, (clean_text(found.text or "") for found in element.iterfind(path))))
