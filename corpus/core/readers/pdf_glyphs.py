"""A PDF page's text as it looks: accents on their letters, exponents raised, symbols as drawn."""

import ctypes
import re
import unicodedata
from typing import Any, NamedTuple

from corpus.core.files.markup import superscript
from corpus.core.files.symbol_fonts import PRIVATE_SIGN, as_drawn

_COMBINING = dict(
    zip(
        "¨´`ˆ^˜~¸ˇ˘˚˝˙¯˛",
        "\u0308\u0301\u0300\u0302\u0302\u0303\u0303\u0327\u030c\u0306\u030a\u030b\u0307\u0304\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}]")
# How far from its letter an accent may stand in the text.
_NEAR = (1, -1, 2, -2, 3, -3)
_AFTER_DIGIT = re.compile(r"(?<=[0-9])(?=((?: |\r\n)?)([-−–+]?[0-9]{1,3}))")


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


def page_text(layer: Any) -> str:
    """The text of one page, with accents, exponents and symbols mended by their places.

    `layer` is a text page of PDFium, which gives signs in the order in which they are drawn.
    """
    page = _Page(layer)
    for found in PRIVATE_SIGN.finditer(page.text):
        page.signs[found.start()] = as_drawn(found[0], page.font(found.start()))
    for found in _ACCENT.finditer(page.text):
        _put_on_letter(page, found.start())
    for found in _AFTER_DIGIT.finditer(page.text):
        _raise_exponent(page, found.start(), range(*found.span(2)))
    return "".join(page.signs)


class _Page:
    def __init__(self, layer: Any) -> None:
        from pypdfium2 import raw

        self._raw, self._layer = raw, layer
        count = layer.count_chars()
        self.text: str = layer.get_text_range()
        if len(self.text) != count:
            # PDFium left out a sign or counts one twice, so places must be asked for one by one.
            self._indices = [
                raw.FPDFText_GetCharIndexFromTextIndex(layer, at) for at in _utf16_places(self.text)
            ]
        else:
            self._indices = list(range(count))
        # What each character of the text becomes.
        self.signs = list(self.text)

    def box(self, at: int) -> _Box:
        index = self._indices[at]
        return _Box(*self._layer.get_charbox(index)) if index >= 0 else _Box(0, 0, 0, 0)

    def font(self, at: int) -> str:
        name = ctypes.create_string_buffer(256)
        self._raw.FPDFText_GetFontInfo(self._layer, self._indices[at], name, len(name), None)
        # An embedded subset is named like ABCDEF+SymbolMT.
        return name.value.decode("latin-1").rpartition("+")[2]

    def drop_guessed_spaces(self, places: range) -> None:
        """PDFium adds white space where the pen jumps, as it does to an accent and back."""
        for at in places:
            if self._raw.FPDFText_IsGenerated(self._layer, self._indices[at]) == 1:
                self.signs[at] = ""


def _utf16_places(text: str) -> list[int]:
    places, place = [], 0
    for sign in text:
        places.append(place)
        place += 1 + (sign > "\uffff")
    return places


def _put_on_letter(page: _Page, accent: int) -> None:
    """Only its place tells the accent of "M´eni`ere" from the apostrophe of "Crohn´s"."""
    mark = page.box(accent)
    middle = (mark.left + mark.right) / 2
    for at in (accent + step for step in _NEAR if 0 <= accent + step < len(page.text)):
        if not page.text[at].isalpha() or page.text[at] in _COMBINING:
            continue
        letter = page.box(at)
        height = letter.top - letter.bottom
        is_close = mark.bottom < letter.top + height and mark.top > letter.bottom - height / 2
        if letter.left < middle < letter.right and is_close:
            combined = page.signs[at].replace("ı", "i") + _COMBINING[page.text[accent]]
            page.signs[at], page.signs[accent] = unicodedata.normalize("NFC", combined), ""
            page.drop_guessed_spaces(range(min(at, accent) + 1, max(at, accent)))
            return


def _raise_exponent(page: _Page, after_base: int, places: range) -> None:
    """10⁹ must not become 109."""
    if not page.signs[after_base - 1].isdecimal():
        return
    base = page.box(after_base - 1)
    height = base.top - base.bottom
    if not -height / 4 < page.box(places[0]).left - base.right < height / 2:
        return
    end = places.start
    for at in places:
        if page.text[at].isdecimal():
            digit = page.box(at)
            is_raised = base.bottom + height / 3 < digit.bottom < base.top < digit.top
            if not is_raised or digit.top - digit.bottom > height:
                break
            end = at + 1
    if end > places.start:
        page.signs[places.start : end] = superscript("", page.text[places.start : end])
        page.drop_guessed_spaces(range(after_base, places.start))
        if page.text.startswith("\r\n", end):
            _keep_in_line(page, end, base)


def _keep_in_line(page: _Page, at: int, base: _Box) -> None:
    """PDFium takes the step down from an exponent for a new line."""
    if at + 2 < len(page.text) and (following := page.box(at + 2)).left > base.right:
        is_apart = following.left - page.box(at - 1).right > (base.top - base.bottom) / 3
        page.signs[at : at + 2] = [" " * is_apart, ""]
