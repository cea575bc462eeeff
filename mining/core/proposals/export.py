"""Accepted terms as files for other tools."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from lxml import etree

from corpus.core.files.csv_writer import write_csv

_TBX = "urn:iso:std:iso:30042:ed-2"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_XML_ID = re.compile(r"[^A-Za-z0-9.-]")


@dataclass(frozen=True, slots=True)
class AcceptedTerm:
    """One row of an export."""

    concept: str
    lang: str
    term: str
    # The concept's English name.
    english: str
    score: float


def term_table(terms: Iterable[AcceptedTerm]) -> bytes:
    """Writes the terms as a TSV file that the terminology import reads."""
    rows = (
        (term.concept, term.lang, term.term, "0", term.english, f"{term.score:.3f}")
        for term in _in_order(terms)
    )
    return write_csv([("concept", "lang", "term", "preferred", "english", "score"), *rows], "\t")


def tbx(terms: Iterable[AcceptedTerm]) -> bytes:
    """Writes the terms as TBX-Basic (ISO 30042:2019), which needs at least one."""
    root = etree.Element(
        f"{{{_TBX}}}tbx",
        {"type": "TBX-Basic", "style": "dca", _LANG: "en"},
        nsmap={None: _TBX},
    )
    source = _add(_add(_add(root, "tbxHeader"), "fileDesc"), "sourceDesc")
    _add(source, "p", "Translations mined from parallel text and accepted in MuchMore")
    body = _add(_add(root, "text"), "body")
    for concept, group in groupby(_in_order(terms), attrgetter("concept")):
        own = list(group)
        entry = _add(body, "conceptEntry")
        entry.set("id", "c-" + _NOT_IN_XML_ID.sub(lambda sign: f"_{ord(sign[0]):X}_", concept))
        _add(entry, "note", concept)
        if own[0].english:
            _add_language(entry, "en", [own[0].english], "preferredTerm-admn-sts")
        for lang, synonyms in groupby(own, attrgetter("lang")):
            _add_language(entry, lang, (term.term for term in synonyms), "admittedTerm-admn-sts")
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _in_order(terms: Iterable[AcceptedTerm]) -> list[AcceptedTerm]:
    identity = attrgetter("concept", "lang", "term")
    return sorted({identity(term): term for term in terms}.values(), key=identity)


def _add_language(entry: etree._Element, lang: str, terms: Iterable[str], status: str) -> None:
    language = _add(entry, "langSec")
    language.set(_LANG, lang)
    for term in terms:
        section = _add(language, "termSec")
        _add(section, "term", term)
        _add(section, "termNote", status).set("type", "administrativeStatus")


def _add(parent: etree._Element, tag: str, text: str = "") -> etree._Element:
    element = etree.SubElement(parent, f"{{{_TBX}}}{tag}")
    element.text = _NOT_IN_XML.sub("", text) or None
    return element
