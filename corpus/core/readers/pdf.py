"""The text layer of a PDF, with the breaks of lines and pages taken out of its sentences."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from corpus.core import limits
from corpus.core.files.opening import read_bytes
from corpus.core.readers.pdf_glyphs import page_text
from corpus.core.records.record import Skipped
from jobs.core.errors import FileError
from linguistics.hyphenation import CONJUNCTIONS
from linguistics.messages import message

# PDFium is not safe for threads, and previews are made in the web server's.
_ONE_AT_A_TIME = threading.Lock()
# PDFium gives one of these for a hyphen at the end of a line, and drops the break.
_LINE_END_HYPHEN = re.compile("[\ufffe\x02]")
_BROKEN_WORD = re.compile(r"\w[-‐\xad]")
_FIRST_WORD = re.compile(r"\w*")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|seite|[ps]\.) ?)?\d+(?: ?(?:/|of|von) ?\d+)?\W*", re.I)
_FULL_LINE = 0.75
# Running heads and page numbers are among this many lines at a page's top or bottom.
_MARGIN_LINES = 3


class _Line(NamedTuple):
    text: str
    is_full: bool
    # A running head or foot, or a page number.
    is_marginal: bool


def pdf_text(path: Path) -> str:
    """A PDF's text with its lines joined into paragraphs. One without text is refused."""
    text = "".join(_flowing(list(_lines(_pages(path))))).strip()
    if not any(map(str.isalnum, text)):
        raise FileError(path.name, _no_text())
    return text


def scanned_pages(path: Path, name: str) -> list[Skipped]:
    """The pages that are a picture without text, which would otherwise be lost unnoticed."""
    with _opened(path) as document:
        numbers = [number for number, page in enumerate(document, 1) if _is_scanned(page)]
    return [Skipped(name, message("page {number}", number=n), _no_text()) for n in numbers]


def _no_text() -> str:
    return message("it has no text, as is usual for a scan; run text recognition (OCR) on it first")


def _is_scanned(page: Any) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_TEXT

    with closing(page):
        # The search for text ends at once on an ordinary page.
        if any(True for _ in page.get_objects([FPDF_PAGEOBJ_TEXT])):
            return False
        return any(True for _ in page.get_objects([FPDF_PAGEOBJ_IMAGE]))


def _pages(path: Path) -> list[str]:
    pages, characters = [], 0
    with _opened(path) as document:
        for page in document:
            with closing(page), closing(page.get_textpage()) as layer:
                characters += layer.count_chars()
                if characters > 2 * limits.DOCUMENT_CHARACTERS:
                    cause = message(
                        "its text is over the limit of {limit:,} characters",
                        limit=limits.DOCUMENT_CHARACTERS,
                    )
                    raise FileError(path.name, cause)
                pages.append(page_text(layer))
    return pages


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    # Loading PDFium is left to the commands that meet a PDF.
    import pypdfium2

    data = read_bytes(path)
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > limits.PDF_PAGES:
                cause = message("it is over the limit of {limit:,} pages", limit=limits.PDF_PAGES)
                raise FileError(path.name, cause)
            yield document
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise FileError(path.name, message("it is protected by a password")) from error
        raise FileError(path.name, message("it is not a readable PDF")) from error


def _lines(texts: list[str]) -> Iterator[_Line]:
    pages = [
        list(filter(None, map(str.strip, _LINE_END_HYPHEN.sub("-\n", text).splitlines())))
        for text in texts
    ]
    margins = [
        {line: re.sub(r"\d+", "0", line) for line in page[:_MARGIN_LINES] + page[-_MARGIN_LINES:]}
        for page in pages
    ]
    repeats = Counter(shape for margin in margins for shape in set(margin.values()))
    for page, margin in zip(pages, margins, strict=True):
        width = max(map(len, page), default=0)
        for number, line in enumerate(page, 1):
            is_marginal = line in margin and (
                bool(_PAGE_NUMBER.fullmatch(line)) or repeats[margin[line]] > 1
            )
            # Whether a page's last line is full says little: a short page has no other.
            is_full = number < len(page) and len(line) >= _FULL_LINE * width
            yield _Line(line, is_full, is_marginal)


def _flowing(lines: list[_Line]) -> Iterator[str]:
    """What stands in the margins between a word's halves is put after the paragraph."""
    postponed: list[str] = []
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        is_broken = bool(_BROKEN_WORD.fullmatch(line.text[-2:]))
        if is_broken:
            ahead = range(at, min(at + 2 * _MARGIN_LINES + 1, len(lines)))
            rest = next((each for each in ahead if not lines[each].is_marginal), at)
            if rest > at and lines[rest].text[0].islower():
                postponed += (each.text for each in lines[at:rest])
                at = rest
        following = lines[at].text if at < len(lines) else ""
        is_open = line.is_full and not line.text.endswith((".", "!", "?", ":"))
        if following and is_broken:
            yield line.text[:-1] + _joint(line.text[-2], following)
        elif following and (is_open or following[0].islower()):
            yield f"{line.text} "
        else:
            yield "\n".join([line.text, *postponed, ""])
            postponed.clear()


def _joint(before: str, following: str) -> str:
    """Herzin-suffizienz is one word; Leber- und Nierenversagen and HIV-positiv keep the hyphen."""
    if _FIRST_WORD.findall(following[:10])[0] in CONJUNCTIONS:
        return "- "
    return "" if before.islower() and following[0].islower() else "-"
