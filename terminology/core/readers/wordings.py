"""Records for words that a file explains or files under a code, but gives no id."""

import hashlib
from collections.abc import Iterable

from terminology.core.readers.fields import term_text
from terminology.core.records import WORDING_PREFIX, ConceptRecord, Link, LinkType, TermRecord


def wording(
    lang: str,
    text: str,
    meanings: Iterable[tuple[str, str]] = (),
    codes: Iterable[str] = (),
    category: str = "",
) -> ConceptRecord:
    """Makes the record of one sense of a word, narrower than each of its codes.

    Its id follows from what it says, so that a curator's decision holds for next year's file.
    """
    text, codes = term_text(text), tuple(dict.fromkeys(codes))
    meanings = tuple(each for each in dict.fromkeys(meanings) if each[1] != text)
    said = "\t".join((lang, text, *(meaning for _, meaning in meanings), *codes))
    id = WORDING_PREFIX + hashlib.blake2b(said.encode(), digest_size=8).hexdigest()
    return ConceptRecord(
        id,
        (TermRecord(lang, text, preferred=True),),
        category=category,
        links=tuple(Link(id, LinkType.NARROWER, (code,)) for code in codes),
        meanings=meanings,
    )
