"""MeSH descriptors and supplementary records, in NLM's layout and in ZB MED's bilingual one."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from corpus.core.files.positions import at_line
from corpus.core.files.xml import Element, iter_elements
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.fields import clean_text, concept_id
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.categories import Category, category_of_trees

# An element's children by their tags.
_Parts = Mapping[str, Element]

_SUPPLEMENT_CLASSES = {
    "1": Category.DRUG,
    "2": Category.PROCEDURE,
    "3": Category.DISORDER,
    "4": Category.ORGANISM,
    "6": Category.ANATOMY,
}
# Chemically induced, congenital, secondary and veterinary name a form of a disease. With any other
# qualifier, such as antagonists & inhibitors or deficiency, a record is no kind of the descriptor.
_QUALIFIERS_OF_KIND = ("Q000139", "Q000151", "Q000556", "Q000662")
_NARROWER, _BROADER, _RELATED = "NRW", "BRD", "REL"
_REVERSED = {_NARROWER: _BROADER, _BROADER: _NARROWER}


def read_mesh(path: Path) -> Iterator[ConceptRecord]:
    """Yields each descriptor with its terms, tree numbers, scope note, actions and related ones."""
    return _records(path, "DescriptorRecord", _descriptor)


def read_mesh_supplement(path: Path) -> Iterator[ConceptRecord]:
    """Yields each supplementary record, below or beside the descriptors that it is mapped to."""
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
    parts = _parts(descriptor)
    id = concept_id("".join(_texts(parts, "DescriptorUI")))
    notes = [
        note
        for concept in parts.get("ConceptList", ())
        if not _is_subordinate(concept)
        for note in _texts(_parts(concept), "ScopeNote")
    ]
    tree_numbers = _texts(parts, "TreeNumberList", "TreeNumber")
    return ConceptRecord(
        id=id,
        terms=_all_terms(parts, id, "DescriptorName"),
        tree_numbers=tree_numbers,
        related=_texts(parts, "SeeRelatedList", "DescriptorUI"),
        category=category_of_trees(tree_numbers),
        definitions=tuple(("en", note) for note in notes[:1]),
        actions=_texts(parts, "PharmacologicalActionList", "DescriptorUI"),
    )


def _supplement(record: Element) -> ConceptRecord:
    parts = _parts(record)
    id = concept_id("".join(_texts(parts, "SupplementalRecordUI")))
    is_kind_of: dict[str, bool] = {}
    for heading in parts.get("HeadingMappedToList", ()):
        # A star marks a main heading.
        descriptor, *qualifiers = [
            (ui.text or "").strip().lstrip("*")
            for ui in heading.iter("DescriptorUI", "QualifierUI")
        ] or [""]
        if descriptor and not is_kind_of.get(descriptor):
            is_kind_of[descriptor] = not qualifiers or qualifiers[0] in _QUALIFIERS_OF_KIND
    kind = record.get("SCRClass")
    return ConceptRecord(
        id=id,
        terms=_all_terms(parts, id, "SupplementalRecordName"),
        parents=tuple([heading for heading, is_kind in is_kind_of.items() if is_kind]),
        related=tuple([heading for heading, is_kind in is_kind_of.items() if not is_kind]),
        # Without a class, the thesaurus takes the category from the parents.
        category=_SUPPLEMENT_CLASSES.get(kind, Category.OTHER).value if kind else "",
        definitions=tuple([("en", note) for note in _texts(parts, "Note")]),
        actions=_texts(parts, "PharmacologicalActionList", "DescriptorUI"),
    )


def _all_terms(parts: _Parts, id: str, name_tag: str) -> tuple[TermRecord, ...]:
    concepts = list(parts.get("ConceptList", ()))
    terms = [
        term
        for concept, relation in zip(concepts, _relations(concepts), strict=True)
        for term in _terms(concept, relation)
    ]
    terms = terms or [TermRecord("en", name, True) for name in _texts(parts, name_tag, "String")]
    if not terms:
        raise ValueError(message("the record {id} has neither a term nor a name", id=id))
    return tuple(terms)


def _is_subordinate(concept: Element) -> bool:
    return concept.get("PreferredConceptYN") == "N"


def _relations(concepts: list[Element]) -> list[str]:
    """How each concept stands to the preferred one. Where the file is silent, it is narrower."""
    if not any(map(_is_subordinate, concepts)):
        return [""] * len(concepts)
    # A relation says what its second concept is to its first.
    steps = []
    for concept in concepts:
        for relation in concept.iter("ConceptRelation"):
            ends, name = _parts(relation), relation.get("RelationName", _RELATED)
            first, second = _texts(ends, "Concept1UI"), _texts(ends, "Concept2UI")
            steps += [(first, second, name), (second, first, _REVERSED.get(name, _RELATED))]
    ids = [_texts(_parts(concept), "ConceptUI") if steps else () for concept in concepts]
    known = {id: "" for id, each in zip(ids, concepts, strict=True) if not _is_subordinate(each)}
    # Some are related only to another subordinate concept. The shortest way counts.
    while reached := {
        second: name if known[first] in ("", name) else _RELATED
        for first, second, name in steps
        if first in known and second not in known
    }:
        known |= reached
    return [
        (known.get(id) or _NARROWER) if _is_subordinate(concept) else ""
        for id, concept in zip(ids, concepts, strict=True)
    ]


def _terms(concept: Element, relation: str) -> Iterator[TermRecord]:
    narrower, broader, related = relation == _NARROWER, relation == _BROADER, relation == _RELATED
    for term in concept.iter("Term"):
        fields = {child.tag: child.text or "" for child in term}
        if text := clean_text(fields.get("String", "")):
            lang = "de" if fields.get("TermUI", "").strip().startswith("ger") else "en"
            preferred = term.get("RecordPreferredTermYN") == "Y"
            yield TermRecord(lang, text, preferred, "", narrower, broader, related)


def _parts(element: Element) -> _Parts:
    """Much faster than paths. A record names other descriptors with the same tags further down."""
    return {child.tag: child for child in element}


def _texts(parts: _Parts, part: str, tag: str = "") -> tuple[str, ...]:
    """The part's text, or the texts of the elements with this tag inside it."""
    if part not in parts:
        return ()
    found = parts[part].iter(tag) if tag else (parts[part],)
    return tuple([text for each in found if (text := clean_text(each.text or ""))])
