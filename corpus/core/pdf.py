"""The text layer of a PDF, with the page's line breaks taken out of its sentences."""

import itertools
import re
import threading
from contextlib import closing
from pathlib import Path

from corpus.core import limits
from corpus.core.files import read_bytes
from jobs.core.errors import FileError

# PDFium is not safe for threads, and previews are made in the web server's.
_ONE_AT_A_TIME = threading.Lock()
# PDFium gives U+FFFE for a hyphen at the end of a line, and drops the break.
_LINE_END_HYPHEN = re.compile("[\ufffe\x02]\\s*(\\w*)")
_CONJUNCTIONS = {"und", "oder", "bzw", "sowie", "and", "or"}
_FULL_LINE = 0.75


def pdf_text(path: Path) -> str:
    pages = _pages(path)
    text = "\n".join(filter(None, map(_flowing, pages)))
    if not any(map(str.isalnum, text)):
        cause = "it has no text, as is usual for a scan; run text recognition (OCR) on it first"
        raise FileError(path.name, cause)
    return text


def _pages(path: Path) -> list[str]:
    # Loading PDFium is left to the commands that meet a PDF.
    import pypdfium2

    data, pages, characters = read_bytes(path), [], 0
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > limits.PDF_PAGES:
                raise FileError(path.name, f"it is over the limit of {limits.PDF_PAGES:,} pages")
            for page in document:
                with closing(page), closing(page.get_textpage()) as layer:
                    pages.append(layer.get_text_range())
                characters += len(pages[-1])
                if characters > 2 * limits.DOCUMENT_CHARACTERS:
                    limit = f"{limits.DOCUMENT_CHARACTERS:,} characters"
                    raise FileError(path.name, f"its text is over the limit of {limit}")
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower()
        cause = "it is protected by a password" if is_locked else "it is not a readable PDF"
        raise FileError(path.name, cause) from error
    return pages


def _flowing(page: str) -> str:
    lines = [line.strip() for line in page.splitlines() if line.strip()]
    # A line that ends in a hyphen comes joined to the next, so it says nothing about the width.
    width = max((len(part) for line in lines for part in line.split("\ufffe")), default=0)
    parts = lines[:1]
    for before, line in itertools.pairwise(lines):
        is_open = len(before) >= _FULL_LINE * width and not before.endswith((".", "!", "?", ":"))
        parts += [" " if is_open or line[0].islower() else "\n", line]
    return _LINE_END_HYPHEN.sub(_rejoined, "".join(parts))


def _rejoined(match: re.Match[str]) -> str:
    """Herzin-suffizienz is one word; Leber- und Nierenversagen and HIV-positiv keep the hyphen."""
    before, rest = match.string[match.start() - 1 : match.start()], match[1]
    if rest in _CONJUNCTIONS:
        return f"- {rest}"
    return rest if before.islower() and rest[:1].islower() else f"-{rest}"
