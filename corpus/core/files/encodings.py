"""Turning a text file's bytes into text, in the encoding that is detected or chosen."""

import codecs
import re
from collections.abc import Iterable

import chardet

from corpus.core.files.positions import at_line
from jobs.core.errors import FileError, UserError
from linguistics.messages import message

# The encodings that an admin can choose, by Python's name and by the one that people know.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    "cp437": "MS-DOS 437",
    "iso8859-1": "ISO 8859-1",
    "iso8859-15": "ISO 8859-15",
    "cp1250": "Windows-1250",
}
# In place of a file's name: every text file that has no choice of its own.
ALL_FILES = ""

# Without Latin-1, English text from Windows with a lone "°" would be taken for MS-DOS.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "latin-1", "mac-roman", "cp850")
# A Western or Greek letter, a typographic sign, or three other characters in a row.
_UTF8_TEXT = re.compile(
    rb"[\xc2\xc3\xce][\x80-\xbf]|\xe2[\x80-\x89][\x80-\xbf]|(?:[\xc4-\xe9][\x80-\xbf]{1,2}){3}"
)


def detect_encoding(data: bytes) -> str:
    """The encoding of these bytes, among those that editors and Excel save Western text in."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_DETECTED, prefer_superset=True
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    if encoding.startswith("utf-16"):
        return "utf-16"
    # For one stray byte every detector rules out UTF-8, and would garble all other umlauts.
    # benchmarks/text_encodings.py measures that.
    return "utf-8" if encoding.startswith("utf-8") or _UTF8_TEXT.search(data) else encoding


def decode(file: str, data: bytes, encoding: str) -> str:
    """The text without its byte order mark. A byte that does not fit is an error with its line."""
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        cause = message(
            "the file is read as {encoding}, but here it is cut off or in another encoding",
            encoding=ENCODINGS[encoding],
        )
        raise FileError(file, cause, at_line(data.count(b"\n", 0, error.start) + 1)) from None


def chosen_encodings(choices: Iterable[str]) -> dict[str, str]:
    """Encodings by file name, from choices like `cp850` for all files and `ward.csv=cp850`."""
    chosen = {}
    for choice in choices:
        file, _, name = choice.rpartition("=")
        chosen[file] = _known_encoding(name.strip())
    return chosen


def _known_encoding(name: str) -> str:
    labelled = {label.casefold(): encoding for encoding, label in ENCODINGS.items()}
    try:
        encoding = labelled.get(name.casefold()) or codecs.lookup(name).name
    except (LookupError, ValueError):
        encoding = ""
    if encoding not in ENCODINGS:
        raise UserError(
            message(
                "“{name}” is not among the encodings that are read: {encodings}.",
                name=name[:40],
                encodings=", ".join(ENCODINGS),
            )
        )
    return encoding
