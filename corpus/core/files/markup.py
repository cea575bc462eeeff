"""Plain text from PubMed's inline markup and MathML."""

import re
from collections.abc import Iterable

from corpus.core.files.xml import Element

_RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISABLE = re.compile(r"[0-9+\-−–=()]+")
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "e", "er", "ème", "o", "a"}
_LAYOUT_SPACE = re.compile(r"[\t\r\n ]{2,}|[\t\r\n]")
_BLOCKS = {"p", "br", "li", "list-item", "DispFormula"}
_MATH_TOKENS = {"mi", "mn", "mo", "mtext", "ms"}


def plain_text(element: Element | None) -> str:
    """An element's text on one line, with exponents and formulas kept readable."""
    if element is None:
        return ""
    text = _inline(element)
    if "  " in text or not text.isprintable():
        text = _LAYOUT_SPACE.sub(" ", text)
    return text.strip()


def _inline(element: Element) -> str:
    text = element.text or ""
    for child in element:
        name = _name(child)
        if name == "sup":
            text += superscript(text, _inline(child))
        elif name == "sub":
            text += subscript(text, _inline(child))
        elif name == "math":
            text += _formula(child)
        elif name in _BLOCKS:
            text += f" {_inline(child)} "
        else:
            text += _inline(child)
        text += child.tail or ""
    return text


def superscript(base: str, script: str) -> str:
    """Writes raised text that follows `base`, so that 10⁹ does not become 109.

    Digits get their raised forms, and other text a caret, as in BRAF^V600E.
    """
    bare = script.strip()
    if _RAISABLE.fullmatch(bare):
        return script.translate(_RAISED)
    is_ordinal = base[-1:].isdigit() and bare in _ORDINAL_ENDINGS
    if base[-1:].isalnum() and any(map(str.isalnum, bare)) and not is_ordinal:
        return f"^{script.lstrip()}"
    return script


def subscript(base: str, script: str) -> str:
    """Writes lowered text that follows `base`.

    People search for CO2 and HbA1c, so only digits after a digit stay lowered.
    """
    return script.translate(_LOWERED) if base[-1:].isdigit() else script


def fraction(parts: Iterable[str]) -> str:
    """A numerator and a denominator on one line, in brackets where they need them."""
    return "/".join(part if part.isalnum() else f"({part})" for part in parts)


def _formula(element: Element) -> str:
    name = _name(element)
    if name in _MATH_TOKENS:
        return element.text or ""
    if name.startswith("annotation"):
        return ""
    match name, [_formula(child) for child in element]:
        case "msup", [base, raised]:
            return base + superscript(base, raised)
        case "msub", [base, lowered]:
            return base + subscript(base, lowered)
        case "msubsup", [base, lowered, raised]:
            base += subscript(base, lowered)
            return base + superscript(base, raised)
        case "mfrac", [above, below]:
            return fraction((above, below))
        case "msqrt", parts:
            return f"√({''.join(parts)})"
        case "mfenced", parts:
            return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
        case "mspace" | "mtable" | "mtr" | "mroot" | "mmultiscripts" | "munderover", parts:
            return " ".join(parts) or " "
        case _, parts:
            return "".join(parts)


def _name(element: Element) -> str:
    # An entity that was not expanded has a function as its tag.
    return str(element.tag).rpartition("}")[2]
