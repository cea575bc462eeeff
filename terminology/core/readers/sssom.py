"""Mappings between vocabularies in SSSOM."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from corpus.core.files.opening import read_head, read_text
from corpus.core.files.tables import ZIP_MAGIC, open_table
from corpus.core.records.record import Skipped
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.codes import ICD, ICD_CM, ICD_WHO, ORPHA
from terminology.core.readers.fields import clean_text, concept_id
from terminology.core.records import ConceptRecord, Link, LinkType
from terminology.core.thesaurus.aliases import MESH_ID

REQUIRED = ("subject_id", "predicate_id", "object_id")
COLUMNS = dict.fromkeys(
    (*REQUIRED, "subject_label", "object_label", "predicate_modifier", "confidence"), ()
)
# What each predicate says of the subject, and how far that can be trusted.
_PREDICATES = {
    "exactmatch": (LinkType.SAME, 1.0),
    "equivalentclass": (LinkType.SAME, 1.0),
    "sameas": (LinkType.SAME, 1.0),
    "closematch": (LinkType.SAME, 0.8),
    "hasdbxref": (LinkType.SAME, 0.7),
    "relatedmatch": (LinkType.SAME, 0.5),
    "broadmatch": (LinkType.NARROWER, 1.0),
    "subclassof": (LinkType.NARROWER, 1.0),
    "narrowmatch": (LinkType.BROADER, 1.0),
    "differentfrom": (LinkType.DIFFERENT, 1.0),
}
_REVERSED = {LinkType.NARROWER: LinkType.BROADER, LinkType.BROADER: LinkType.NARROWER}
# A file is free to choose its prefixes. The address tells which vocabulary is meant.
_ADDRESSES = {
    re.compile(r"/mesh[/:]|meshb\.nlm", re.IGNORECASE): "",
    re.compile(r"icd-?10-?gm", re.IGNORECASE): ICD,
    re.compile(r"icd-?10-?cm", re.IGNORECASE): ICD_CM,
    re.compile(r"who\.int/.*(?:icd|browse)/?10|ontology/icd10/", re.IGNORECASE): ICD_WHO,
    re.compile(r"orpha\.net/ORDO", re.IGNORECASE): ORPHA,
}
_METADATA = re.compile(r'\A(?:[ \t"]*(?:#[^\r\n]*)?(?:\r\n|\r|\n))+')
_HEADER = re.compile(r"[^\r\n]*predicate.?id", re.IGNORECASE)
_SETTING = re.compile(r"""^"?#\s*([\w.-]+):[ \t]+["']?([^\s"'][^\t\r\n"']*)""", re.MULTILINE)
_IRI = re.compile(r"(https?://.*[/#_=])([^/#_=]+)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_BEFORE_NAME = re.compile(r".*[:#/]")


def read_sssom(path: Path) -> Iterator[ConceptRecord | Skipped]:
    """Yields for each row a record without terms that has the link. Labels become meanings."""
    prefixes = {
        name: prefix
        for name, address in _metadata(path).items()
        if (prefix := _prefix_at(address)) is not None
    }
    for row in open_table(path, COLUMNS, REQUIRED, text_of=without_metadata).rows:
        if isinstance(row, Skipped):
            raise FileError(row.file, row.reason, row.position)
        cells = {name: clean_text(cell) for name, cell in row.cells.items()}
        try:
            yield from _records(cells, prefixes)
        except LookupError:
            cause = message("the predicate {name} is no match", name=cells["predicate_id"][:40])
            yield Skipped(path.name, row.position, cause)
        except ValueError as error:
            raise FileError(path.name, str(error), row.position) from None


def sssom_notice(path: Path) -> tuple[str, str]:
    """The version and the licence that the metadata state."""
    stated = _metadata(path)
    version = stated.get("mapping_set_version") or stated.get("mapping_date", "")
    return "".join(_DATE.findall(version)[:1]) or version, stated.get("license", "")


def without_metadata(path: Path) -> str:
    """The text with its header first, which a long list of prefixes would hide.

    The metadata's lines follow as empty ones, so that each row keeps its number.
    """
    text = read_text(path)
    if not (block := _METADATA.match(text)) or not _HEADER.match(text, block.end()):
        return text
    header, *rows = re.split(r"\r\n|\r|\n", text[block.end() :], maxsplit=1)
    return "\n".join([header, *[""] * len(block[0].splitlines()), *rows])


def _metadata(path: Path) -> dict[str, str]:
    block = read_head(path, 4) != ZIP_MAGIC and _METADATA.match(read_text(path))
    return {name: value.strip() for name, value in _SETTING.findall(block[0] if block else "")}


def _prefix_at(address: str) -> str | None:
    return next((prefix for known, prefix in _ADDRESSES.items() if known.search(address)), None)


def _records(cells: Mapping[str, str], prefixes: Mapping[str, str]) -> Iterator[ConceptRecord]:
    if not cells["predicate_id"]:
        raise ValueError(message("the predicate is missing"))
    if "notermfound" in (cells["subject_id"] + cells["object_id"]).lower():
        return
    type, weight = _PREDICATES[_BEFORE_NAME.sub("", cells["predicate_id"]).lower()]
    if cells["predicate_modifier"].lower() == "not":
        # What is not narrower may well be the same.
        if type != LinkType.SAME:
            return
        type, weight = LinkType.DIFFERENT, 1.0
    subject = _id(cells["subject_id"], prefixes)
    targets = tuple(_id(each, prefixes) for each in re.split(r"[|+](?=.)", cells["object_id"]))
    label, target_label = cells["subject_label"], cells["object_label"]
    if len(targets) > 1:
        type = LinkType.COMBINATION if type == LinkType.SAME else type
    elif MESH_ID.fullmatch(subject) and not MESH_ID.fullmatch(targets[0]):
        subject, targets, type = targets[0], (subject,), _REVERSED.get(type, type)
        label, target_label = target_label, label
    link = Link(subject, type, targets, confidence=weight * _confidence(cells["confidence"]))
    yield ConceptRecord(subject, links=(link,), meanings=(("", label),) if label else ())
    if target_label and len(targets) == 1 and not MESH_ID.fullmatch(targets[0]):
        yield ConceptRecord(targets[0], meanings=(("", target_label),))


def _id(text: str, prefixes: Mapping[str, str]) -> str:
    if iri := _IRI.fullmatch(text):
        prefix, code = _prefix_at(iri[1]), iri[2]
        if prefix is None and iri[1].endswith("_"):
            prefix = f"{_BEFORE_NAME.sub('', iri[1][:-1])}:"
    else:
        name, _, code = text.partition(":")
        prefix = prefixes.get(name)
    return concept_id(text if prefix is None else prefix + code)


def _confidence(cell: str) -> float:
    try:
        confidence = float(cell.replace(",", ".") or 1)
    except ValueError:
        confidence = -1
    if not 0 <= confidence <= 1:
        raise ValueError(message("the confidence “{cell}” is not between 0 and 1", cell=cell[:40]))
    return confidence
