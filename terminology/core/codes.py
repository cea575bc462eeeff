"""The ids of classifications: one for each code, however a file writes it."""

import re

ICD = "ICD-10-GM:"
# The American and the WHO edition give some of the same codes another meaning.
ICD_CM = "ICD10CM:"
ICD_WHO = "ICD10WHO:"
ATC = "ATC:"
ORPHA = "ORPHA:"

# With the marks of dagger, star and extra codes, and the dash of a code that has subcodes.
ICD_CODE = re.compile(r"([A-Z]\d\d)[.,]?(\d{0,2})[-+†*!]*", re.IGNORECASE)
ATC_CODE = re.compile(r"[A-Z](?:\d\d(?:[A-Z](?:[A-Z](?:\d\d)?)?)?)?", re.IGNORECASE)

_PREFIXES = {
    **dict.fromkeys(("icd", "icd10", "icd10gm", "icdgm"), ICD),
    "icd10cm": ICD_CM,
    "icd10who": ICD_WHO,
    **dict.fromkeys(("atc", "whoatc", "atcgm"), ATC),
    **dict.fromkeys(("orpha", "orphanet", "ordo"), ORPHA),
}
_ATC_PARENT_LENGTHS = {3: 1, 4: 3, 5: 4, 7: 5}


def canonical_id(id: str) -> str:
    """`ICD-10:A000` and `icd10gm:A00.0+` both give `ICD-10-GM:A00.0`. Others stay as they are."""
    name, colon, code = id.partition(":")
    prefix = colon and _PREFIXES.get(name.lower().replace("-", "").replace("_", ""))
    if not prefix:
        return id
    if prefix != ATC and (parts := ICD_CODE.fullmatch(code)):
        code = ".".join(filter(None, parts.groups()))
    return prefix + code.upper()


def parent_code(id: str) -> str | None:
    """The id one level up, where the code itself tells it: in ICD-10 and ATC."""
    name, colon, code = id.partition(":")
    prefix = name + colon
    if prefix == ATC and ATC_CODE.fullmatch(code) and len(code) > 1:
        return prefix + code[: _ATC_PARENT_LENGTHS[len(code)]]
    if prefix in (ICD, ICD_CM, ICD_WHO) and "." in code and "-" not in code:
        return prefix + code[:-1].removesuffix(".")
    return None
