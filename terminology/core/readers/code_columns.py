"""Columns that hold ICD or ATC codes without a prefix."""

import re
from collections.abc import Sequence

from linguistics.messages import message
from terminology.core.codes import ATC, ATC_CODE, ICD, ICD_CODE, canonical_id


def _with_code(*names: str) -> tuple[str, ...]:
    return tuple(f"{name} {word}" for name in names for word in ("", "code", "kode", "schlüssel"))


CODE_COLUMNS = {
    "icd": _with_code("icd", "icd 10", "icd 10 gm"),
    "atc": _with_code("atc", "who atc"),
}
_VOCABULARIES = {"icd": (ICD, ICD_CODE, "I50.0"), "atc": (ATC, ATC_CODE, "C03CA04")}
_BETWEEN_CODES = re.compile(r"[\s;/|]+|,(?!\d)")
_NO_CODE = re.compile(r"[-–?]*|n/?a|k\.? ?a\.?|keine?r?|none", re.IGNORECASE)


def prefix_of_codes(column: str, cells: Sequence[str]) -> str:
    """The prefix that a column's ids lack, by its name or else by their shape. Mostly nothing."""
    if column in _VOCABULARIES:
        return _VOCABULARIES[column][0]
    codes = list(filter(None, cells))
    # A01 is a code of both, so some must be longer.
    if any(len(code) > 3 for code in codes):
        if all(map(ATC_CODE.fullmatch, codes)):
            return ATC
        if all(map(ICD_CODE.fullmatch, codes)) and any("." in code for code in codes):
            return ICD
    return ""


def codes_in(column: str, cell: str) -> list[str]:
    """The ids of the codes in a cell of one of the CODE_COLUMNS. Raises ValueError for others."""
    prefix, shape, example = _VOCABULARIES[column]
    if _NO_CODE.fullmatch(cell):
        return []
    # ATC codes are also printed in groups: "C03C A04".
    whole = cell.replace(" ", "")
    parts = [whole] if shape.fullmatch(whole) else filter(None, _BETWEEN_CODES.split(cell))
    codes = [part.rpartition(":")[2] for part in parts]
    if not all(map(shape.fullmatch, codes)):
        raise ValueError(
            message("“{cell}” is not a code such as {example}", cell=cell[:40], example=example)
        )
    return [canonical_id(prefix + code) for code in codes]
