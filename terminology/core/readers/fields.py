"""The values that all terminology formats share. A bad one raises ValueError with the cause."""

import re
import unicodedata

from corpus.core.language_codes import language_code
from linguistics.messages import message
from terminology.core.codes import canonical_id

MAX_ID_LENGTH = 100
MAX_TERM_LENGTH = 4000
_MESH_OR_UMLS_ID = re.compile(r"(?:(?:mesh|msh|umls):)?([cd]\d{6,9})", re.IGNORECASE)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")


def clean_text(text: str) -> str:
    """Returns the text in NFC, with single spaces and without invisible characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def concept_id(text: str) -> str:
    """Returns a checked concept id; those of MeSH and UMLS in capitals and without prefix."""
    id = clean_text(text)
    if not id:
        raise ValueError(message("the concept id is missing"))
    if " " in id or len(id) > MAX_ID_LENGTH:
        raise ValueError(
            message(
                "“{id}” is not a concept id, which has no spaces and at most {limit:,} characters",
                id=id[:40],
                limit=MAX_ID_LENGTH,
            )
        )
    return known[1].upper() if (known := _MESH_OR_UMLS_ID.fullmatch(id)) else canonical_id(id)


def term_text(text: str) -> str:
    """Returns a cleaned term that is neither empty nor too long."""
    term = clean_text(text)
    if not term:
        raise ValueError(message("the term is missing"))
    if len(term) > MAX_TERM_LENGTH:
        raise ValueError(
            message("the term is longer than {limit:,} characters", limit=MAX_TERM_LENGTH)
        )
    return term


def language(text: str) -> str:
    """Returns the ISO 639-1 code of a language that is named in any usual way."""
    if not text.strip():
        raise ValueError(message("the language is missing"))
    code = language_code(text)
    if code is None:
        raise ValueError(
            message("“{name}” is not a language; use a code such as de or en", name=text[:40])
        )
    return code
