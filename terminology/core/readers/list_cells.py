"""The words in a cell of a list that was written for people: articles, slashes and brackets."""

import html
import re

from terminology.core.readers.brackets import is_abbreviation
from terminology.core.readers.fields import clean_text

_ARTICLES = r"(?:[Dd](?:er|ie|as)|[Tt]he)"
_LEADING_ARTICLE = re.compile(rf"^{_ARTICLES} +(?=\S)")
_TRAILING_ARTICLE = re.compile(rf"(?: ?\({_ARTICLES}(?: ?/ ?{_ARTICLES})*\)|, {_ARTICLES}$)")
# Not the brackets inside a chemical name.
_ASIDE = re.compile(r" \(([^()]*)\)(?= |$)")
_OR = re.compile(r" / |; ")
# "groß x klein" sets opposites side by side, and "Schwindel/Taumel" two nouns.
_OR_IN_PROSE = re.compile(r" x |(?<=[a-zäöüß]{3})/(?=[A-ZÄÖÜ][a-zäöüß]{3}\w*$)")
_EMPHASIS = re.compile(r"^'{2,}(.+?)'{2,}$")
_PLAIN = re.compile(r"[^\W\d_][\w '-]*")
_MARKUP = re.compile(r"</?[a-zA-Z][^>]*(?:>|$)|\{\{|\}\}|\[\[[A-Za-z ]+[\]|]|https?://|\w ?= ?\w")
_STRENGTH = re.compile(
    r"[ ,]+\d[\d.,']*(?: ?(?:/|%|(?:[mµμnk]?g|mcg|ml|mmol|I\.? ?E\.?|I\.?U\.?)(?!\w))).*", re.I
)
_KIND_OF_FORM = "(?:film|retard|hart|weich|brause|kau|schmelz|lutsch)?"
_FORM = re.compile(
    rf"(?:[ ,]+(?:{_KIND_OF_FORM}(?:tabletten?|tabl?\.?|tbl\.?|kapseln?|kaps\.?)|tablets?|capsules?"
    r"|ampullen?|amp\.|dragees|(?:injektions|infusions)lösung|i\.v\.|p\.o\.|mit|à))+$",
    re.IGNORECASE,
)


def is_junk(cell: str) -> bool:
    """Tells whether the cell holds markup or an address, or no letter at all."""
    if _PLAIN.fullmatch(cell):
        return False
    return bool(_MARKUP.search(html.unescape(cell))) or not any(map(str.isalpha, cell))


def alternatives(cell: str, is_prose: bool) -> list[list[str]]:
    """What stands between slashes, each with the synonyms in its brackets.

    "Das Abdomen (Der Venter) / Thorax (der)" gives [["Abdomen", "Venter"], ["Thorax"]]. Unless the
    list `is_prose`, a bracket or a slash may be part of a name, as in "Reductase (Glutathione)".
    """
    text = clean_text(html.unescape(cell) if ";" in cell else cell)
    if _PLAIN.fullmatch(text) and not is_prose:
        return [[_LEADING_ARTICLE.sub("", text)]]
    text = _TRAILING_ARTICLE.sub("", _EMPHASIS.sub(r"\1", text))
    if is_prose:
        text = _OR_IN_PROSE.sub(" / ", text)
    # Slashes inside brackets are the bracket's own.
    hidden = _ASIDE.sub(lambda aside: _OR.sub("\0", aside[0]), text)
    return [names for part in _OR.split(hidden) if (names := _with_synonyms(part, is_prose))]


def brand_name(cell: str) -> str:
    """A product's name without strength, dosage form and trademark sign."""
    name = clean_text(re.sub("[®™]", " ", cell))
    return _FORM.sub("", _STRENGTH.sub("", name)) or name


def _with_synonyms(text: str, is_prose: bool) -> list[str]:
    """A bracket is a synonym if it has an article or is an abbreviation; else it only remarks."""
    names = [_ASIDE.sub("", text)]
    for aside in _ASIDE.findall(text):
        parts = aside.split("\0")
        if text.endswith(f"({aside})") and (_LEADING_ARTICLE.match(aside) or _is_short(aside)):
            names += [part for part in parts if not re.search(r"[–.]|\d$", part)]
        elif not (is_prose or _LEADING_ARTICLE.match(text)):
            names[0] = text.replace("\0", " / ")
    return [name for each in names if (name := _LEADING_ARTICLE.sub("", each.strip()))]


def _is_short(aside: str) -> bool:
    return is_abbreviation(aside) and len(aside) > 2 and not re.fullmatch(r"[IVX]+|NAD.*", aside)
