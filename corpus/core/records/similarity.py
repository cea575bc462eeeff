"""How far two records with one id look like the same work."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from enum import IntEnum

from corpus.core.records.record import DocumentRecord

# Texts are compared by their beginnings, so that the work does not grow with their length.
_COMPARED_CHARACTERS = 3000
_TELLING_WORDS = 5
_LONG_WORDS = 30
# Spellings in which the medical words of European languages differ: Kardiologie, cardiology.
_SPELLINGS = {"ae": "e", "oe": "e", "ph": "f", "ff": "f", "th": "t", "y": "i", "k": "c", "z": "c"}
_STEM_LETTERS = 6
# Stems that any two abstracts may share.
_COMMONPLACE = re.compile(
    "patien|pacien|terap|result|metod|signif|clinic|clinis|diagno|anali|studi|medic|sistem|"
    "simpto|factor|efect|contro|conclu|proble|inter|positi|negati|normal|cronic|cronis"
)


class Similarity(IntEnum):
    """How alike two records are, from the least to the most."""

    # Several fields contradict each other.
    OTHER = 0
    # The titles have little in common, and nothing else links the two.
    RETITLED = 1
    # They differ in a way that a correction would explain too.
    UNLIKE = 2
    # There is text, but none to compare word by word, as with a translation.
    OPEN = 3
    # There is next to nothing to judge by.
    SILENT = 4
    SAME = 5


def words(text: str) -> list[str]:
    """The first words of a text, without case."""
    return re.findall(r"\w+", text[:_COMPARED_CHARACTERS].casefold())


def similarity(document: DocumentRecord, record: DocumentRecord) -> Similarity:
    """Grades two records by identifiers, authors, year and the texts in shared languages."""
    identifiers = _identifiers(document, record)
    if any(ours == theirs for ours, theirs in identifiers):
        return Similarity.SAME
    stored = {version.lang: version for version in document.versions}
    pairs = [(stored[new.lang], new) for new in record.versions if new.lang in stored]
    if any(old.title == new.title and old.body == new.body for old, new in pairs):
        points = 8
    else:
        titles = [_title_points(a.title, b.title) for a, b in pairs if a.title and b.title]
        bodies = [_body_points(a.body, b.body) for a, b in pairs if a.body and b.body]
        points = max(titles, default=0) + max(bodies, default=0)
        # A text that was read from the wrong column turns up in the other field.
        if any(a.title == b.body != "" or a.body == b.title != "" for a, b in pairs):
            points = 4
    if points < 0 and document.authors and _surnames(document.authors) == _surnames(record.authors):
        points += 2
    points -= 4 * bool(identifiers) + 2 * _other_authors(document, record)
    points -= bool(document.year and record.year and document.year != record.year)
    if points > 0:
        return Similarity.SAME
    if points < 0:
        return {-1: Similarity.UNLIKE, -2: Similarity.UNLIKE, -3: Similarity.RETITLED}.get(
            points, Similarity.OTHER
        )
    is_slight = any(all(len(v.text) < 4 for v in each.versions) for each in (document, record))
    is_note = any(
        not (old.title or new.title) and len(words(old.body)) < _TELLING_WORDS for old, new in pairs
    )
    return Similarity.SILENT if is_slight or is_note else Similarity.OPEN


def contradicts(document: DocumentRecord, record: DocumentRecord) -> bool:
    """Whether the two name other identifiers or wholly other authors."""
    differing = any(ours != theirs for ours, theirs in _identifiers(document, record))
    return differing or _other_authors(document, record)


def cross_language_features(record: DocumentRecord) -> set[str]:
    """What survives translation: the stems of learned words, numbers, acronyms and authors."""
    text = " ".join(version.text[:_COMPARED_CHARACTERS] for version in record.versions)
    found = {*re.findall(r"\b[A-Z][A-Z\d]{1,5}\b|\d\d+", text), *_surnames(record.authors)}
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    for written, sound in _SPELLINGS.items():
        plain = plain.replace(written, sound)
    stems = {word[:_STEM_LETTERS] for word in re.findall("[a-z]{5,}", plain)}
    return found | {stem for stem in stems if not _COMMONPLACE.match(stem)}


def _identifiers(document: DocumentRecord, record: DocumentRecord) -> list[tuple[str, str]]:
    pairs = ((document.pmid, record.pmid), (document.doi.casefold(), record.doi.casefold()))
    return [pair for pair in pairs if all(pair)]


def _surnames(authors: Sequence[str]) -> set[str]:
    return {word for word in words(" ".join(authors)) if len(word) > 2} - {"and", "und"}


def _other_authors(document: DocumentRecord, record: DocumentRecord) -> bool:
    ours, theirs = _surnames(document.authors), _surnames(record.authors)
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _title_points(old: str, new: str) -> int:
    ours, theirs = words(old), words(new)
    if _is_corrected(ours, theirs):
        # "Editorial" is the title of many works.
        return 5 if min(len(ours), len(theirs)) > 2 else 3
    return -1 if _overlap(ours, theirs) >= 0.5 else -3


def _body_points(old: str, new: str) -> int:
    ours, theirs = words(old), words(new)
    length = min(len(ours), len(theirs))
    if length < _TELLING_WORDS:
        return int(_is_corrected(ours, theirs))
    overlap = _overlap(ours, theirs)
    if length >= _LONG_WORDS:
        return 4 if overlap >= 0.8 else 1 if overlap >= 0.6 else -4
    if _is_corrected(ours, theirs):
        return 4
    return 0 if overlap >= 0.5 else -2


def _is_corrected(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether one text only adds words to the other, or spells some differently."""
    fewer, more = sorted(({*ours} - {*theirs}, {*theirs} - {*ours}), key=len)
    if len(fewer) > 3 or len(more) > 2 * min(len(ours), len(theirs)) + _TELLING_WORDS:
        return False
    if not fewer:
        return bool(ours and theirs) or ours == theirs
    if any(word.isdecimal() for word in fewer):
        return False
    respelt = all(get_close_matches(word, more, 1, 0.65) for word in fewer)
    return respelt or "".join(ours) == "".join(theirs)


def _overlap(ours: Sequence[str], theirs: Sequence[str]) -> float:
    """The share of the shorter text's longer words that the other has too."""
    left, right = ({word for word in each if len(word) > 3} for each in (ours, theirs))
    return len(left & right) / max(min(len(left), len(right)), 1)
