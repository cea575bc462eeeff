"""Translation memories in TMX: each unit is a document with one version per language."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from corpus.core.files.opening import plain_name
from corpus.core.files.xml import Element, iter_elements
from corpus.core.language_codes import language_code
from corpus.core.records.record import DocumentRecord, Entry, Skipped, Version
from corpus.core.records.validation import BadRecord, validated
from linguistics.messages import message

ROOT = "tmx"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the original file's formatting codes, not text.
_CODES = {"bpt", "ept", "it", "ph", "ut"}


def read_tmx(path: Path, folder: str = "") -> Iterator[Entry]:
    """A record for each translation unit, numbered since `tuid` need not be unique."""
    name = folder + plain_name(path).removesuffix(".tmx")
    for number, unit in enumerate(iter_elements(path, ["{*}tu"]), 1):
        try:
            yield validated(DocumentRecord(f"{name}-{number}", _versions(unit)))
        except BadRecord as error:
            position = message("unit {number}, line {line}", number=number, line=unit.sourceline)
            yield Skipped(path.name, position, str(error))


def _versions(unit: Element) -> tuple[Version, ...]:
    texts: dict[str, str] = {}
    for variant in unit.iterfind("{*}tuv"):
        # Before version 1.3, the attribute had no prefix.
        named = variant.get(_LANG) or variant.get("lang") or ""
        lang = language_code(named)
        if lang is None:
            raise BadRecord(
                message("“{name}” is not a language", name=named[:40])
                if named
                else message("a text has no language")
            )
        if text := " ".join(" ".join(map(_text, variant.iterfind("{*}seg"))).split()):
            texts.setdefault(lang, text)
    if len(texts) < 2:
        raise BadRecord(message("it has no text in a second language"))
    return tuple(Version(lang, "", text) for lang, text in sorted(texts.items()))


def _text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if isinstance(child.tag, str) and etree.QName(child).localname not in _CODES:
            parts.append(_text(child))
        parts.append(child.tail or "")
    return "".join(parts)
