"""Files that are one document each: plain text, PDF, DOCX and the Springer corpus's abstracts."""

import re
import unicodedata
from pathlib import Path

from corpus.core.files.archives import Member
from corpus.core.files.opening import TextReader
from corpus.core.language_codes import NAMED_LANGUAGES, language_code
from corpus.core.records.record import DocumentRecord, Version
from corpus.core.records.validation import storable, validated
from jobs.core.errors import FileError
from linguistics.languages import LANGUAGES, detect_language
from linguistics.messages import message

SPRINGER_NAME = re.compile(r"(([^.]+)\..+)\.(ger|eng)\.abstr(?:\.gz)?", re.IGNORECASE)
_EXTENSION = re.compile(r"(?:\.(?:txt|text|md|pdf|docx))?(?:\.gz)?$", re.IGNORECASE)
_LANGUAGE_SUFFIX = re.compile(r"(.+)\.([a-z]{2,3})(?:[-_][a-z]{2})?", re.IGNORECASE)
_TITLE_CHARACTERS = 200


def single_document(member: Member, text: str) -> DocumentRecord:
    """The record of a file with this text, whose first line may be its title.

    NAME.en.txt and NAME.nl.txt get one id, by which they become translations.
    """
    text = text.strip()
    name, lang = _name_and_language(_EXTENSION.sub("", member.path.name, count=1))
    title, _, body = text.partition("\n")
    title = title.strip()
    if not body or len(title) > _TITLE_CHARACTERS or title.endswith((".", ",", ";", ":")):
        title, body = "", text
    version = Version(lang or _detected(text), title, body.strip())
    return validated(DocumentRecord(_id(member.folder + name), (version,), partial=True))


def springer_abstract(member: Member, text: str) -> DocumentRecord:
    """The record of a Springer abstract, with journal and language from its name.

    The folder is no part of the id, as the two languages come in archives of their own.
    """
    ((name, journal, lang),) = SPRINGER_NAME.findall(member.path.name)
    version = Version(language_code(lang) or lang, "", text.strip())
    return validated(DocumentRecord(_id(name), (version,), journal=_id(journal), partial=True))


def plain_file_text(path: Path, text_of: TextReader) -> str:
    """The text of a plain text file with line feeds as line ends. Binary data is refused."""
    text = text_of(path)
    if text.count("\0") > max(1, len(text) // 1000):
        raise FileError(path.name, message("it is not text"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _name_and_language(stem: str) -> tuple[str, str]:
    if match := _LANGUAGE_SUFFIX.fullmatch(stem):
        lang = language_code(match[2]) or ""
        # Befund.MR.txt is not Marathi, nor report.may.txt Malay.
        if lang in LANGUAGES or (lang == match[2] and lang in NAMED_LANGUAGES):
            return match[1], lang
    return stem, ""


def _detected(text: str) -> str:
    """From the middle, since the start may be a letterhead or an abstract in another language."""
    return detect_language(text[max(len(text) // 2 - 750, 0) :])


def _id(name: str) -> str:
    # macOS decomposes the umlauts in file names.
    return storable(unicodedata.normalize("NFC", name))
