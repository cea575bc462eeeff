"""Topic files: an id, a tab and a query on each line."""

import csv
import re
from pathlib import Path

from corpus.core.files.opening import read_text
from jobs.core.errors import FileError
from linguistics.messages import message


def read_topics(path: Path) -> dict[str, str]:
    """Returns the queries by topic id. Raises FileError, with the line, for a malformed file."""
    topics: dict[str, str] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        if not line.strip():
            continue
        # Quotes mark a phrase, unless a program has put them round every cell.
        if re.fullmatch(r'"[^"]*"\t".*"', line):
            line = "\t".join(next(csv.reader([line], delimiter="\t")))
        topic, tab, query = (piece.strip(" ") for piece in line.partition("\t"))
        place = message("line {number}", number=number)
        if not (topic and tab):
            raise FileError(path.name, message("expected an id, a tab and a query"), place)
        if "\t" in query.rstrip():
            raise FileError(path.name, message("there is a third column after the query"), place)
        if topic in topics:
            raise FileError(path.name, message("topic {topic} occurs twice", topic=topic), place)
        topics[topic] = query.rstrip()
    if not topics:
        raise FileError(path.name, message("the file has no topics"))
    return topics
