"""The values that all terminology formats share. A bad one raises ValueError with the cause."""

import re
import unicodedata

from corpus.core.language_codes import language_code

MAX_ID_LENGTH = 100
MAX_TERM_LENGTH = 4000
_MESH_OR_UMLS_ID = re.compile(r"(?:(?:mesh|msh|umls):)?([cd]\d{6,9})", re.IGNORECASE)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")


def clean_text(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def concept_id(text: str) -> str:
    id = clean_text(text)
    if not id:
        raise ValueError("the concept id is missing")
    if " " in id or len(id) > MAX_ID_LENGTH:
        raise ValueError(
            f"“{id[:40]}” is not a concept id, "
            f"which has no spaces and at most {MAX_ID_LENGTH} characters"
        )
    return known[1].upper() if (known := _MESH_OR_UMLS_ID.fullmatch(id)) else id


def term_text(text: str) -> str:
    term = clean_text(text)
    if not term:
        raise ValueError("the term is missing")
    if len(term) > MAX_TERM_LENGTH:
        raise ValueError(f"the term is longer than {MAX_TERM_LENGTH} characters")
    return term


def language(text: str) -> str:
    if not text.strip():
        raise ValueError("the language is missing")
    code = language_code(text)
    if code is None:
        raise ValueError(f"“{text[:40]}” is not a language; use a code such as de or en")
    return code
