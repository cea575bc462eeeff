"""Ontologies in the OBO flat file format, such as the Human Phenotype Ontology."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from corpus.core.files.opening import read_text
from corpus.core.files.positions import at_line
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.fields import clean_text, concept_id, term_text
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.aliases import CUI, MESH_ID
from terminology.core.thesaurus.categories import Category

_Tags = defaultdict[str, list[str]]

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"([^\[]*)')
_COMMENT_OR_MODIFIERS = re.compile(r"\s(?:!(?:\s.*)?|\{[^{}=]*=[^{}]*\}\s*(?:!.*)?)$")
_ESCAPE = re.compile(r"\\(.)")
_XREF_IDS = {"MESH": MESH_ID, "MSH": MESH_ID, "UMLS": CUI, "UMLS_CUI": CUI}
_LICENCE = re.compile(r'\S*[:/]licen[sc]e\s+(?:"([^"]*)"|(\S+))')
# Everything below one of these classes has its category.
_ROOTS = {
    "HP:0000118": Category.DISORDER,
    "MONDO:0000001": Category.DISORDER,
    "DOID:4": Category.DISORDER,
    "CHEBI:24431": Category.DRUG,
    "UBERON:0001062": Category.ANATOMY,
    "NCBITaxon:1": Category.ORGANISM,
    "GO:0008150": Category.PHYSIOLOGY,
}


def read_obo(path: Path) -> Iterator[ConceptRecord]:
    """Yields the records of an ontology's classes, without the obsolete ones."""
    text = read_text(path)
    records: list[ConceptRecord] = []
    for kind, number, tags in _stanzas(path, text):
        try:
            if kind == "term":
                records.extend(_records(tags))
        except ValueError as error:
            raise FileError(path.name, str(error), at_line(number)) from None
    ids = {record.id for record in records}
    # An excerpt lacks parents too, but ends with its line.
    if not text.endswith(("\n", "\r")) and any({*record.parents} - ids for record in records):
        cause = message("it seems cut off; if it is complete, end it with a line break")
        raise FileError(path.name, cause)
    categories = _categories(records)
    for record in records:
        yield replace(record, category=categories.get(record.id, ""))


def obo_notice(path: Path) -> tuple[str, str]:
    """The version and the licence that the header states."""
    _, _, header = next(_stanzas(path, read_text(path)))
    properties = filter(None, map(_LICENCE.match, header["property_value"]))
    licences = [found[1] or found[2] or "" for found in properties]
    licences += [text for text in header["remark"] if re.search("licen[sc]e", text, re.IGNORECASE)]
    return _first(header["data-version"]).rpartition("releases/")[2], _first(licences)


def _stanzas(path: Path, text: str) -> Iterator[tuple[str, int, _Tags]]:
    """Kind, first line and values by tag; the header comes first."""
    kind, start, tags = "", 1, _Tags(list)
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        if line.startswith("[") and line.endswith("]"):
            yield kind, start, tags
            kind, start, tags = line[1:-1].lower(), number, _Tags(list)
        elif line and not line.startswith("!"):
            tag, colon, value = line.partition(":")
            if kind and not colon:
                cause = message("a line must read “tag: value”; the file is damaged or cut off")
                raise FileError(path.name, cause, at_line(number))
            tags[tag.strip().lower()].append(value.strip())
    yield kind, start, tags


def _records(tags: _Tags) -> Iterator[ConceptRecord]:
    id = concept_id(_first(tags["id"]))
    if _first(tags["is_obsolete"]).lower() == "true":
        # Translations often lag behind and still use the old id.
        if len(tags["replaced_by"]) == 1:
            yield ConceptRecord(id, same_as=(concept_id(_first(tags["replaced_by"])),))
        return
    # A class without a name is only a reference into another ontology.
    if name := _first(tags["name"]):
        yield ConceptRecord(
            id,
            (TermRecord("en", term_text(name), True), *_synonyms(tags["synonym"])),
            parents=tuple(concept_id(_plain(parent)) for parent in tags["is_a"]),
            definitions=tuple(("en", _quoted(text)[0]) for text in tags["def"][:1]),
            same_as=tuple(_equivalents(tags["xref"])),
        )
        yield from (ConceptRecord(concept_id(_plain(old)), same_as=(id,)) for old in tags["alt_id"])


def _synonyms(values: Sequence[str]) -> Iterator[TermRecord]:
    """Broad and merely related synonyms name something else."""
    for text, marks in map(_quoted, values):
        if text and marks[:1] in (["EXACT"], ["NARROW"]) and "OBSOLETE_SYNONYM" not in marks:
            yield TermRecord("en", term_text(text), narrower=marks[0] == "NARROW")


def _equivalents(xrefs: Sequence[str]) -> Iterator[str]:
    for xref in filter(None, xrefs):
        vocabulary, _, id = xref.split()[0].upper().partition(":")
        # Mondo says of each cross-reference whether it is an equivalent.
        is_loose = "MONDO:" in xref and "MONDO:equivalentTo" not in xref
        if vocabulary in _XREF_IDS and _XREF_IDS[vocabulary].fullmatch(id) and not is_loose:
            yield id


def _categories(records: Sequence[ConceptRecord]) -> Mapping[str, str]:
    children = defaultdict(list)
    for record in records:
        for parent in record.parents:
            children[parent].append(record.id)
    categories = {root: category.value for root, category in _ROOTS.items()}
    waiting = list(categories)
    for id in waiting:
        for child in children[id]:
            if child not in categories:
                categories[child] = categories[id]
                waiting.append(child)
    return categories


def _first(values: Sequence[str]) -> str:
    return _plain(values[0]) if values else ""


def _plain(value: str) -> str:
    return _unescaped(_COMMENT_OR_MODIFIERS.sub("", value))


def _quoted(value: str) -> tuple[str, list[str]]:
    """The text, and the words between it and its references."""
    found = _QUOTED.match(value)
    if not found:
        raise ValueError(message("“{value}” lacks a quotation mark", value=value[:40]))
    return _unescaped(found[1]), found[2].upper().split()


def _unescaped(text: str) -> str:
    return clean_text(_ESCAPE.sub(lambda found: " " if found[1] in "ntW" else found[1], text))
