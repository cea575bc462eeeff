"""The text of a Word file in reading order: paragraphs, tables, text boxes and notes."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from corpus.core import limits
from corpus.core.archives import ZIP_ERRORS
from corpus.core.markup import superscript
from corpus.core.office import checked_package
from corpus.core.xml import Element
from jobs.core.errors import FileError

_KIND = "DOCX file"
_PARTS = re.compile(r"word/(?:(document)\d*|footnotes|endnotes)\.xml")
# Deleted and moved-away text, formatting, and the second copy of a text box for old programs.
_LEFT_OUT = {"del", "moveFrom", "pPr", "rPr", "Fallback"}
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def docx_text(path: Path) -> str:
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    try:
        with zipfile.ZipFile(checked_package(path, _KIND)) as package:
            names = sorted(filter(_PARTS.fullmatch, package.namelist()))
            if not names or not names[0].startswith("word/document"):
                raise FileError(path.name, f"it is not a readable {_KIND}")
            if sum(package.getinfo(name).file_size for name in names) > limits.DOCX_BYTES:
                limit = limits.in_megabytes(limits.DOCX_BYTES)
                raise FileError(path.name, f"unpacked, its text is over the limit of {limit}")
            roots = [etree.parse(package.open(name), parser).getroot() for name in names]
            return "\n".join(line for root in roots for line in _lines(root) if line.strip())
    except (*ZIP_ERRORS, etree.XMLSyntaxError) as error:
        raise FileError(path.name, f"it is not a readable {_KIND}") from error


def _lines(element: Element) -> Iterator[str]:
    for child in element:
        name = _name(child)
        if name == "p":
            yield _inline(child)
        elif name == "tr":
            yield "\t".join(" ".join(_lines(cell)) for cell in child if _name(cell) != "trPr")
        elif name not in _LEFT_OUT:
            yield from _lines(child)


def _inline(element: Element) -> str:
    text = ""
    for child in element:
        name = _name(child)
        if name == "t":
            text += child.text or ""
        elif name == "txbxContent":
            text += "\n".join(["", *_lines(child), ""])
        elif name == "r" and _is_raised(child):
            text += superscript(text, _inline(child))
        elif name not in _LEFT_OUT:
            text += _SIGNS.get(name) or _inline(child)
    return text


def _is_raised(run: Element) -> bool:
    alignment = run.find("{*}rPr/{*}vertAlign")
    return alignment is not None and "superscript" in alignment.attrib.values()


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
