"""Finding the codes of a classification, such as "E11.9" and "C03CA04", among a query's words."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from linguistics.tokens import Tokens
from terminology.core.links.codes import CodeReading

_SYSTEM = r"(?:ICD(?:-?10)?(?:-?GM)?|ATC|OPS)(?:[- ](?:Code|Kode))?"
# After a hyphen stands a designator, as in "HLA-B27".
_CANDIDATE = re.compile(
    rf"""(?<![\w-])(?:(?P<system>{_SYSTEM}):?\ ?)?
    (?P<code>[a-z]\d\d[a-z\d]{{0,4}}(?:[.,]\d{{1,3}}[a-z]{{0,2}}|[-–][a-z]?\d\d)?
      | \d-\d\d\w(?:\.\w{{1,2}})?)
    (?![\w]|-\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAINLY_A_CODE = re.compile(
    rf"(?i:{_SYSTEM}:? ?[a-z]\d\d\S*|[a-z]\d\d\.\d\d?|[a-z]\d\d[a-z]{{2}}\d\d)"
    r"|[A-Z]\d\d(?:[A-Z]{1,2}|[-–][A-Z]\d\d)?"
)


class TypedCode(NamedTuple):
    """Tokens that have the form of a code."""

    span: range
    # None if no loaded classification has it.
    reading: CodeReading | None
    # It has a dot or its system's name, so no term can be meant, as one is by "Q10".
    is_certain: bool


def typed_codes(tokens: Tokens, read: Callable[[str], CodeReading | None]) -> Iterator[TypedCode]:
    """Yields the loaded codes, and the unknown ones that can hardly be anything else."""
    for found in _CANDIDATE.finditer(tokens.text):
        inside = [at for at, start in enumerate(tokens.starts) if start in range(*found.span())]
        system, code = found["system"] or "", found["code"]
        # So proteins are written, as "p53" is.
        if code.startswith("p") and not (system or "." in code):
            continue
        # "A01" is a code of ICD-10 and of ATC.
        reading = read(f"ATC:{code}" if system.upper().startswith("ATC") else code)
        if inside and (reading or looks_like_code(found[0])):
            yield TypedCode(range(inside[0], inside[-1] + 1), reading, bool(system) or "." in code)


def looks_like_code(text: str) -> bool:
    """Whether the text has the form of a code of ICD-10 or ATC."""
    return bool(_PLAINLY_A_CODE.fullmatch(text))
