"""Results as files for reference managers and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields

# A spreadsheet in a German locale also starts a cell after a semicolon.
FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff]+")


@dataclass(frozen=True, slots=True)
class Citation:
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


def as_ris(citations: Iterable[Citation]) -> str:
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
    return "".join(f"{line}\r\n" for line in lines)


def as_csv(citations: Iterable[Citation]) -> str:
    # Excel takes a file without a byte order mark for its local code page.
    table = io.StringIO()
    table.write("\ufeff")
    writer = csv.writer(table)
    writer.writerow(column.name for column in fields(Citation))
    for citation in citations:
        cells = (cell if isinstance(cell, str) else "; ".join(cell) for cell in astuple(citation))
        writer.writerow(FORMULA_START.sub(r"\1'", _one_line(cell)) for cell in cells)
    return table.getvalue()


def _one_line(text: str) -> str:
    return BREAKS.sub(" ", text).strip()
