"""Annotated texts in BioC XML."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corpus.core import limits
from corpus.core.files.xml import Element, iter_elements, root_tag
from evaluation.core.gold.faults import Faults
from evaluation.core.gold.items import GoldMention, GoldText
from evaluation.core.gold.jsonl import Placed, check_span, check_words
from evaluation.core.gold.standoff import concept_ids
from jobs.core.errors import FileError, UserError
from linguistics.messages import message
from wsd.core.formats.export_files import SOURCE
from wsd.core.formats.inputs import given_text

_CONCEPT_INFONS = ("identifier", "concept_id", "mesh", "cui")


def read_bioc(path: Path, blank: GoldText, faults: Faults) -> Iterator[Placed[GoldText]]:
    """Yields a BioC file's texts. `blank` gives the trees, and the language if none is stated."""
    if root_tag(path) != "collection":
        raise FileError(path.name, message("it is XML, but not a BioC collection"))
    is_export = False
    for element in iter_elements(path, ("source", "document")):
        if element.tag == "source":
            is_export = element.text == SOURCE
            continue
        position = message("line {number}", number=element.sourceline)
        with faults.at(path.name, position):
            yield path.name, position, _document(element, blank, is_export)


def _document(document: Element, blank: GoldText, is_export: bool) -> GoldText:
    text, infons = _text(document), _infons(document)
    lang = infons.get("language") or blank.lang
    given = given_text({"id": document.findtext("id") or None, "lang": lang, "text": text})
    return replace(
        blank,
        id=str(given.id),
        lang=given.version.lang,
        text=text,
        mentions=tuple(_mention(each, text, is_export) for each in document.iter("annotation")),
        subdomain=infons.get("subdomain", ""),
        exported_from=str(given.id) if is_export else "",
    )


def _text(document: Element) -> str:
    """Each passage or sentence at its offset. A gap parts passages as a line break does."""
    pieces, length = [], 0
    for part in document.iter("passage", "sentence"):
        if words := part.findtext("text"):
            gap = _number(part.findtext("offset")) - length
            if gap < 0:
                raise UserError(message("a passage starts before the one above it ends"))
            pieces.append(("\n" if part.tag == "passage" else " ") * gap + words)
            length += len(pieces[-1])
    return "".join(pieces)


def _mention(annotation: Element, text: str, is_export: bool) -> GoldMention:
    """A mention in several pieces counts from its first to its last."""
    pieces = []
    for location in annotation.iterfind("location"):
        start = _number(location.get("offset"))
        pieces.append((start, start + _number(location.get("length"))))
        check_span(text, *pieces[-1])
    if not pieces:
        raise UserError(message("an annotation has no location"))
    if len(pieces) == 1 and (stated := annotation.findtext("text")):
        check_words(text[slice(*pieces[0])], stated)
    infons = _infons(annotation)
    named = " ".join(infons.get(key, "") for key in _CONCEPT_INFONS)
    # Other programs list ids with commas or bars, which one of ours may hold.
    concepts = tuple(named.split()) if is_export else concept_ids(named)
    return GoldMention(min(map(min, pieces)), max(map(max, pieces)), concepts)


def _infons(element: Element) -> dict[str, str]:
    return {each.get("key", "").lower(): each.text or "" for each in element.iterfind("infon")}


def _number(written: str | None) -> int:
    digits, limit = (written or "").strip(), limits.DOCUMENT_CHARACTERS
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= limit):
        raise UserError(
            message("offsets and lengths must be whole numbers up to {limit:,}", limit=limit)
        )
    return int(digits)
