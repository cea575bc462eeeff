"""Topic files: an id, a tab and a query on each line."""

import csv
import re
from pathlib import Path

from corpus.core.files import read_text
from jobs.core.errors import FileError


def read_topics(path: Path) -> dict[str, str]:
    topics: dict[str, str] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        if not line.strip():
            continue
        # Quotes mark a phrase, unless a program has put them round every cell.
        if re.fullmatch(r'"[^"]*"\t".*"', line):
            line = "\t".join(next(csv.reader([line], delimiter="\t")))
        topic, tab, query = (piece.strip(" ") for piece in line.partition("\t"))
        if not (topic and tab):
            raise FileError(path.name, "expected an id, a tab and a query", f"line {number}")
        if "\t" in query.rstrip():
            raise FileError(path.name, "there is a third column after the query", f"line {number}")
        if topic in topics:
            raise FileError(path.name, f"topic {topic} occurs twice", f"line {number}")
        topics[topic] = query.rstrip()
    if not topics:
        raise FileError(path.name, "the file has no topics")
    return topics
