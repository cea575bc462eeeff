"""Fonts that draw other signs in the places of letters: in Symbol, an "m" is a μ."""

import re

# Word files such a font's signs in the private use area, this far above their places.
_PRIVATE = 0xF000
PRIVATE_SIGN = re.compile("[\uf020-\uf0ff]")
_UNKNOWN = "\ufffd"

# Adobe's Symbol encoding, from 0x20 and from 0xA0. What follows ∫ are pieces of tall brackets.
_SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = (
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\ufffd⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
_SYMBOL = dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0))
# The signs that letters and forms use: boxes, ticks, bullets, and AutoCorrect's arrows and faces.
_WINGDINGS = dict(
    zip(
        b" (*JKLlnopqrux\x9f\xa1\xa7\xa8\xd8"
        b"\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xef\xf0\xf3\xfb\xfc\xfd\xfe",
        " ☎✉☺😐☹●■□□❑❒◆☒•○▪☐➢←→↑↓←→↑↓⇦⇨⇔✗✓☒☑",
        strict=True,
    )
)
_FONTS = {"symbol": _SYMBOL, "symbolmt": _SYMBOL, "wingdings": _WINGDINGS}
_PICTURE_FONT = re.compile(r"wingdings|webdings|(?:zapf|itczapf)dingbats|mtextra")


def as_drawn(text: str, font: str) -> str:
    """The signs that `font` shows for `text`. One that we do not know is U+FFFD, never a letter."""
    name = font.lower().replace(" ", "").removesuffix("-regular")
    if name not in _FONTS and not _PICTURE_FONT.match(name):
        return text
    signs = _FONTS.get(name, {})
    places = (ord(each) - _PRIVATE * bool(PRIVATE_SIGN.match(each)) for each in text)
    return "".join(
        signs.get(place, _UNKNOWN) if 0x20 < place <= 0xFF else chr(place) for place in places
    )
