"""The text of a Word file in reading order: paragraphs, tables, text boxes and notes."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from corpus.core import limits
from corpus.core.files.archives import ZIP_ERRORS
from corpus.core.files.markup import fraction, subscript, superscript
from corpus.core.files.office import checked_package
from corpus.core.files.symbol_fonts import as_drawn
from corpus.core.files.xml import Element
from jobs.core.errors import FileError
from linguistics.messages import message

_PARTS = re.compile(r"word/(?:(document)\d*|footnotes|endnotes)\.xml")
_STYLES = "word/styles.xml"
# Deleted and moved-away text, formatting, and the second copy of a text box for old programs.
_LEFT_OUT = {"del", "moveFrom", "pPr", "rPr", "Fallback"}
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CODE_POINT = re.compile(r"0*(?:10|[0-9a-f])?[0-9a-f]{1,4}", re.IGNORECASE)


def docx_text(path: Path) -> str:
    """A Word file's text, with a line for each paragraph and table row."""
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    unreadable = message("it is not a readable DOCX file")
    try:
        with zipfile.ZipFile(checked_package(path, unreadable)) as package:
            names = sorted(filter(_PARTS.fullmatch, package.namelist()))
            if not names or not names[0].startswith("word/document"):
                raise FileError(path.name, unreadable)
            names += {_STYLES}.intersection(package.namelist())
            if sum(package.getinfo(name).file_size for name in names) > limits.DOCX_BYTES:
                limit = limits.in_megabytes(limits.DOCX_BYTES)
                cause = message("unpacked, its text is over the limit of {limit}", limit=limit)
                raise FileError(path.name, cause)
            roots = {name: etree.parse(package.open(name), parser).getroot() for name in names}
    except (*ZIP_ERRORS, etree.XMLSyntaxError) as error:
        raise FileError(path.name, unreadable) from error
    reader = _Reader(roots.pop(_STYLES, None))
    return "\n".join(line for root in roots.values() for line in reader.lines(root) if line.strip())


class _Reader:
    def __init__(self, styles: Element | None) -> None:
        found = () if styles is None else styles.iterfind("{*}style")
        self._styles = {_attribute(style, "styleId"): style for style in found}

    def lines(self, element: Element) -> Iterator[str]:
        for child in element:
            name = _name(child)
            if name == "p":
                yield self._inline(child)
            elif name == "tr":
                cells = (cell for cell in child if _name(cell) not in ("trPr", "tblPrEx"))
                yield "\t".join(" ".join(self.lines(cell)) for cell in cells)
            elif name not in _LEFT_OUT:
                yield from self.lines(child)

    def _inline(self, element: Element) -> str:
        text = ""
        for child in element:
            name = _name(child)
            if name == "t":
                text += self._written(child.text or "", element)
            elif name in ("sym", "symEx"):
                text += _inserted_symbol(child)
            elif name == "txbxContent":
                text += "\n".join(["", *self.lines(child), ""])
            elif name not in _LEFT_OUT:
                text += _SIGNS.get(name) or self._placed(child, text)
        return text

    def _written(self, text: str, run: Element) -> str:
        """Word has one font for a run's ASCII characters, and one for the others."""
        low, high = (self._format(run, "rFonts", kind) for kind in ("ascii", "hAnsi"))
        if not high or high == low:
            return as_drawn(text, low)
        return "".join(as_drawn(sign, low if sign.isascii() else high) for sign in text)

    def _placed(self, element: Element, before: str) -> str:
        """Raised text and the parts of an equation, which must not run together as 109 or 12."""
        name = _name(element)
        if name == "f":
            parts = (part for part in element if _name(part) in ("num", "den"))
            return fraction(map(self._inline, parts))
        text = self._inline(element)
        place = self._format(element, "vertAlign", "val") if name == "r" else name
        if place in ("superscript", "sup"):
            return superscript(before, text)
        if place in ("subscript", "sub"):
            return subscript(before, text)
        if name == "d":
            opening, closing = (element.find(f"{{*}}dPr/{{*}}{end}Chr") for end in ("beg", "end"))
            return _attribute(opening, "val", "(") + text + _attribute(closing, "val", ")")
        return f"√({text})" if name == "rad" else text

    def _format(self, run: Element, tag: str, attribute: str) -> str:
        """As the run states it, or else its character style."""
        if (own := run.find("{*}rPr")) is None:
            return ""
        style = self._styles.get(_attribute(own.find("{*}rStyle"), "val"))
        inherited = None if style is None else style.find(f"{{*}}rPr/{{*}}{tag}")
        return _attribute(own.find(f"{{*}}{tag}"), attribute) or _attribute(inherited, attribute)


def _inserted_symbol(symbol: Element) -> str:
    code = _attribute(symbol, "char")
    if not _CODE_POINT.fullmatch(code):
        return "\ufffd"
    return as_drawn(chr(int(code, 16)), _attribute(symbol, "font"))


def _attribute(element: Element | None, name: str, default: str = "") -> str:
    """In any namespace, since Word's strict format has its own."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), default)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
