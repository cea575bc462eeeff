"""Telling by an id which kind of vocabulary it is from."""

import re

from terminology.core.records import WORDING_PREFIX

_DESCRIPTOR = re.compile(r"D(?:\d{6}|\d{9})")
# A CUI's C is followed by seven digits.
_SUPPLEMENTARY = re.compile(r"C(?:\d{6}|\d{9})")
_CODE = re.compile(r"(?:ICD[\w.-]*|ATC|OPS|TA2):", re.IGNORECASE)


def is_descriptor(id: str) -> bool:
    """Whether the id has the form of a MeSH descriptor's."""
    return _DESCRIPTOR.fullmatch(id) is not None


def is_supplementary(id: str) -> bool:
    """Whether the id has the form of a MeSH supplementary record's."""
    return _SUPPLEMENTARY.fullmatch(id) is not None


def is_code(id: str) -> bool:
    """Whether the id is from a classification whose titles reach texts through links to MeSH."""
    return _CODE.match(id) is not None


def is_wording(id: str) -> bool:
    """Whether the id stands for a row of a file that gives its words no ids."""
    return id.startswith(WORDING_PREFIX)


def system_of(id: str) -> str:
    """The prefix of an id, as "ATC" of "ATC:C03CA04"; empty if it has none."""
    return id.partition(":")[0] if ":" in id else ""


def code_of(id: str) -> str:
    """An id without its prefix."""
    return id.split(":", 1)[-1]
