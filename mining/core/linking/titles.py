"""What a classification's title says, without the phrases that only delimit its code."""

import re
from functools import lru_cache
from typing import NamedTuple

_FLAGS = re.IGNORECASE
_CROSS_REFERENCE = re.compile(r"\s+-\s+s\.\s?(?:a\b\.?\s?)?(.*)$")
_BRACKETS = re.compile(r"\s*(?:\[([^\[\]]*)\]|(?<![^\s)\]])\(([^()]*)\)(?!\w)|\((?:s|n|e|en|es)\))")
_FOOTNOTE = re.compile(r"(?<=[a-z])\d\)$")
# These leave the meaning as it is.
_UNSPECIFIED = re.compile(
    r"""(?:,\s*(?:[\w-]+\ )?|:\s*(?:[\w-]+\ )?)nicht\ näher\ bezeichnet\b
      | (?:,\s*)?(?:die\ )?andere?norts\ nicht\ klassifiziert\w*(?:\ sind)?
      | (?:,\s*)?\b(?:a\.\s?n\.\s?k\b\.?|o\.\s?n\.\s?A\b\.?|n\.\s?n\.\s?bez\b\.?)
      | (?:,\s*)?\bohne\ nähere\ Angaben?
      | (?<!und\ )(?<!oder\ )\bnicht\ näher\ bezeichnet\w*
      | (?:,\s*)?\b(?:not\ elsewhere\ classified|not\ otherwise\ specified|(?-i:NOS|NEC))\b
      | ,\s*(?:\w+\ )?unspecified\b(?=$|[,:]) | (?<!and\ )(?<!or\ )\bunspecified\b
      | ,\ (?:plain|rein)$ | \bunspezifiziert\w*
    """,
    _FLAGS | re.VERBOSE,
)
# These take something away from it.
_RESTRICTED = re.compile(
    r"""(?:,\s*)?\b(?:ohne|ausgenommen|außer|exkl\.|without|except|excluding|excl\.)\ [^,:]*
      | [,:]\s*(?:nicht|not|weder|neither)\ [^,:]*
      | \b(?:not|nicht)\ (?:specified|stated|confirmed|due|associated|resulting|als|durch)\ [^,:]*
      | \b(?:bei|in)\ (?:sonstigen\ |other\ )?(?:andere?norts\ klassifizierten\ Krankheiten
          | diseases\ classified\ elsewhere)
      | \b(?:andere?norts\ klassifiziert\w*|classified\ elsewhere)
      | \b(?:und|oder|and|or)\ (?:nicht\ näher\ bezeichnet\w*|unspecified)
      | \b(?:sonstige[mnrs]?|andere[mnrs]?|bestimmte[mnrs]?|verschiedene|other|certain|various)\b
      | \b(?:näher\ bezeichnet\w*|specified)
    """,
    _FLAGS | re.VERBOSE,
)
# Most titles have none of these, and the patterns above are slow.
_MAY_NEED_TRIMMING = re.compile(
    r"[.,()\[]|nicht|ohne|ausgenommen|außer|sonstig|ander|bestimmt|verschieden|spezifiziert|näher"
    r"|not |without|exc|classified|specified|other|certain|various|neither|weder| nos| nec"
)
_LOOSE_ENDS = re.compile(r"^[\s,:;-]+|(?:[\s,:;]|\b(?:und|oder|and|or|mit|with)\b)+$", _FLAGS)
_SEPARATOR = re.compile(r",? (?:und/oder|and/or|und|oder|sowie|and|or) |, ", _FLAGS)
_CONJUNCTION = re.compile(r" (?:und/oder|and/or|und|oder|sowie|and|or) ", _FLAGS)
_TIE = re.compile(r"(?:^| )(?:der|des|von|eines|einer|durch|of|due to|in|im|am|an) |: ", _FLAGS)
_CIRCUMSTANCE = re.compile(
    r" (?:bei|mit|nach|infolge|während|with|following|after|during) ", _FLAGS
)
_LONGEST_LIST = 5


class Title(NamedTuple):
    """A title's own words, and what was taken out."""

    text: str
    # It stands for less than `text` says: "Sonstige Anämien", "Migräne ohne Aura".
    restricted: bool
    # What stood in brackets, or after "see also".
    asides: tuple[str, ...]


@lru_cache(maxsize=1024)
def trimmed(title: str) -> Title:
    """Takes out brackets, cross-references, "unspecified", "other" and all that is denied."""
    if not _MAY_NEED_TRIMMING.search(title.lower()):
        return Title(title, False, ())
    asides = [found[1] for found in [_CROSS_REFERENCE.search(title)] if found]
    text = _FOOTNOTE.sub("", _CROSS_REFERENCE.sub("", title))
    asides += [aside for pair in _BRACKETS.findall(text) for aside in pair if aside]
    text, restrictions = _RESTRICTED.subn(" ", _UNSPECIFIED.sub(" ", _BRACKETS.sub("", text)))
    return Title(_LOOSE_ENDS.sub("", " ".join(text.split())), restrictions > 0, tuple(asides))


def members(text: str) -> list[list[str]]:
    """Splits a title that lists things; [] for any other.

    Each member comes in the ways in which it may be completed by words that are written only once:
    "Fraktur der Rippe und des Sternums" has "Fraktur des Sternums".
    """
    head = _CIRCUMSTANCE.split(text, 1)[0]
    joints = list(_CONJUNCTION.finditer(head))
    if not joints:
        return []
    end = re.compile("[,:]|$").search(head, joints[-1].end())
    listed = _SEPARATOR.split(head[: end.start()] if end else head)
    if len(listed) > _LONGEST_LIST:
        return [[each] for each in listed]
    first, last = listed[0], listed[-1]
    ties, last_tie = list(_TIE.finditer(first)), _TIE.search(last)
    opening = first[: ties[-1].end()] if ties else ""
    completed = []
    for number, member in enumerate(listed):
        tie = _TIE.search(member)
        ways = [member]
        if number and opening and not (tie and tie.start()):
            ways.insert(0, opening + member[tie.end() if tie else 0 :])
        elif number < len(listed) - 1 and not tie:
            if last_tie and last_tie.start():
                ways = [member + last[last_tie.start() :]]
            elif " " in last:
                ways.insert(0, f"{member.rstrip('-')} {last.rpartition(' ')[2]}")
        completed.append(ways)
    return completed
