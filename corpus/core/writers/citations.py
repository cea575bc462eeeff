"""Results as files for reference managers and spreadsheets."""

import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields

from corpus.core.files.csv_writer import write_csv

BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff]+")


@dataclass(frozen=True, slots=True)
class Citation:
    """What an export says of one document. The fields are the columns of its CSV form."""

    id: str
    corpus: str
    lang: str
    title: str
    translated_title: str
    authors: tuple[str, ...]
    journal: str
    year: str
    publication_types: tuple[str, ...]
    pmid: str
    doi: str
    url: str
    notes: tuple[str, ...]
    abstract: str


def as_ris(citations: Iterable[Citation]) -> bytes:
    """The citations as a RIS file in UTF-8."""
    lines = []
    for citation in citations:
        tagged = [
            ("TY", "JOUR"),
            ("ID", citation.id),
            ("TI", citation.title),
            ("TT", citation.translated_title),
            *(("AU", author) for author in citation.authors),
            ("T2", citation.journal),
            ("PY", citation.year),
            ("LA", citation.lang),
            ("M3", "; ".join(citation.publication_types)),
            ("AN", citation.pmid),
            ("DO", citation.doi),
            ("UR", citation.url),
            ("DB", citation.corpus),
            *(("N1", note) for note in citation.notes),
            ("AB", citation.abstract),
        ]
        lines += [f"{tag}  - {line}" for tag, text in tagged if (line := _one_line(text))]
        lines += ["ER  - ", ""]
    return "".join(f"{line}\r\n" for line in lines).encode()


def as_csv(citations: Iterable[Citation]) -> bytes:
    """The citations as a table with a header, safe to open in a spreadsheet."""
    rows = (
        [_one_line(cell if isinstance(cell, str) else "; ".join(cell)) for cell in astuple(each)]
        for each in citations
    )
    return write_csv([[column.name for column in fields(Citation)], *rows])


def _one_line(text: str) -> str:
    return BREAKS.sub(" ", text).strip()
