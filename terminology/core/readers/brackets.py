"""What square brackets say in ICD's wordings: a long form, an abbreviation or a synonym."""

import re
from collections.abc import Iterator

_BRACKET = re.compile(r" ?\[([^\[\]]+)\]")
_LAST_WORD = re.compile(r"[^\s(]+$")
_WORD_START = re.compile(r"(?<![^\s-])\w")
_EPONYM = re.compile(r"Morbus \S+|\S+-(?:Krankheit|Syndrom)")
# Behind one of these, a bracket explains only the last words: "Fraktur des Talus [Sprungbein]".
_JOINING_WORD = re.compile(r" (?:de[rsm]|eine[rs]|mit|bei|durch|nach|von|gegen|und|i[mn]|a[mn]) ")
_LONGEST_ABBREVIATION = 12


def readings(text: str) -> list[str]:
    """The text without its brackets, then the others that they allow.

    "Arterielle DBS [Durchblutungsstörung]" is also "Arterielle Durchblutungsstörung".
    """
    if "[" not in text:
        return [text]
    other, end = "", 0
    for bracket in _BRACKET.finditer(text):
        start = _explained_from(text, bracket)
        if start is None or start < end:
            other += text[end : bracket.start()]
        else:
            other += text[end:start] + bracket[1]
        end = bracket.end()
    plain = _BRACKET.sub("", text).strip()
    return list(dict.fromkeys(filter(None, (plain, (other + text[end:]).strip())))) or [text]


def bracketed_abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """Each abbreviation that the text explains, with its long form."""
    for bracket in _BRACKET.finditer(text):
        if (start := _explained_from(text, bracket)) is not None:
            short, long = sorted((text[start : bracket.start()], bracket[1]), key=len)
            if is_abbreviation(short) and not is_abbreviation(long) and "[" not in long:
                yield short, long


def is_abbreviation(word: str) -> bool:
    """Tells "pAVK", "Rh" and "HbA1c" from "Grippe" and "Non-Hodgkin"."""
    capitals = sum(map(str.isupper, word))
    return (
        " " not in word
        and 2 <= len(word) <= _LONGEST_ABBREVIATION
        and 2 * capitals >= sum(map(str.islower, word))
        and (capitals > 1 or (capitals == 1 and len(word) <= 3))
    )


def _explained_from(text: str, bracket: re.Match[str]) -> int | None:
    """Where the words begin that the bracket stands for, if that can be told."""
    before, inside = text[: bracket.start()], bracket[1]
    if not (word := _LAST_WORD.search(before)) or before.endswith("]"):
        return None
    # In "Vitamin-K-AK [Antikörper]" only the last part is explained.
    last_part = word.start() + word[0].rfind("-") + 1
    for start in (word.start(), last_part):
        if is_abbreviation(before[start:]) and _sounds(before[start]) in _sounds(inside):
            return start
    if is_abbreviation(inside):
        return _long_form_start(before, inside)
    if any(map(str.isdigit, inside)) or "," in inside or not inside[0].isupper():
        return None
    is_whole = bracket.end() == len(text) and not _JOINING_WORD.search(before)
    if is_whole and (_EPONYM.fullmatch(inside) or " " in inside):
        return 0
    return 0 if word.start() == 0 and "-" not in before and " " not in inside else None


def _sounds(text: str) -> str:
    """German writes k or z where the abbreviation keeps the Latin c: CTG, CIN."""
    return text.lower().replace("k", "c").replace("z", "c")


def _long_form_start(before: str, short: str) -> int | None:
    """The last word from whose first letter on the abbreviation's letters follow in order."""
    letters = re.compile(".*?".join(filter(str.isalnum, _sounds(short))))
    starts = [word.start() for word in _WORD_START.finditer(before)]
    return next(
        (start for start in reversed(starts) if letters.match(_sounds(before[start:]))), None
    )
