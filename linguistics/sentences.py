"""Sentence boundaries."""

import regex

_BOUNDARY = regex.compile(r"""[.!?…]+["'”“’»)\]]*(?=\s+["'„“‘«(\[¿¡]*[\p{Lu}\p{N}\p{Ll}])|\n""")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{N}\p{M}.]*\Z")
_BROKEN_WORD = regex.compile(r"\p{L}[-‐\xad]\r?\Z")
_NEXT_WORD = regex.compile(r"\W*(\w*)")
_ABBREVIATIONS = """abb al approx bzgl bzw ca cf dr drs etc evtl fig figs ggf inkl insb mme mr mrs
    nr prof ref resp sog sp spp sr sra st tab vgl vol vs"""
_NEVER_LAST = frozenset(_ABBREVIATIONS.split())
_DOTTED = regex.compile(r"(?:\p{L}\.)+\p{L}")
# Before a name or a finding: "M. Crohn", "Z. n. Apoplex", "St. p. Infarkt", "a. e. Pneumonie".
_SHORTENED = regex.compile(r"(?<![\w.-]|\d )(?:M|Mb|Morb|Verd|Zust|Stat|Staph|Strep|DD)\.")
_ENDS_SHORTHAND = regex.compile(r"(?ri)\b(?:(?:z|zust|st)\.\s?n|(?:st|stat)\.\s?p|a\.\s?e)\Z")
_GERMAN_INITIALS = frozenset("abdiosuvz")
_BEFORE_ORDINAL = regex.compile(
    r"(?ri)(?:\b(?:am|im|vom|zum|zur|beim|der|die|das|dem|den|des|ab|bis|und|jeden)\s+|[-–])\Z"
)


def split_sentences(text: str, lang: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it."""
    cuts = [found.end() for found in _BOUNDARY.finditer(text) if _ends_sentence(found, lang)]
    spans = []
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        piece = text[start:end]
        if stripped := piece.strip():
            start += len(piece) - len(piece.lstrip())
            spans.append((start, start + len(stripped)))
    return spans


def _ends_sentence(boundary: regex.Match[str], lang: str) -> bool:
    text, position = boundary.string, boundary.start()
    if boundary[0] == "\n" and _BROKEN_WORD.search(text, max(0, position - 3), position):
        return text.startswith(("\n\n", "\n\r\n"), position)
    following = _NEXT_WORD.match(text, boundary.end(), boundary.end() + 40)
    # "mRNA" and "p53" may open a sentence; a plain small word continues one.
    if following and following[1].isalpha() and following[1].islower():
        return text.startswith(("\n\n", "\n\r\n"), position)
    if boundary[0] != ".":
        return True
    last = _LAST_WORD.search(text, max(0, position - 20), position)
    word = last[0] if last else ""
    if word.lower() in _NEVER_LAST or _DOTTED.fullmatch(word):
        return False
    if lang != "de":
        return True
    if _SHORTENED.match(text, position - len(word)) or _ENDS_SHORTHAND.search(
        text, max(0, position - 12), position
    ):
        return False
    start = position - len(word)
    if word.isdigit() and len(word) <= 2:
        return not _BEFORE_ORDINAL.search(text, max(0, start - 10), start)
    # The parts of "z. B." and "d. h."
    return word not in _GERMAN_INITIALS and not text.endswith(("z. ", "Z. "), 0, start)
