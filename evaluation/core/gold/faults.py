"""Collecting what is wrong with gold files, so that one attempt names it all."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from jobs.core.errors import FileError, UserError
from linguistics.messages import joined, message

_FAULTS_SHOWN = 20
_EXAMPLES_SHOWN = 5


class Faults:
    """Collects the faults of an upload, each with its file and position."""

    def __init__(self) -> None:
        self._found: list[str] = []

    def add(self, file: str, cause: str, position: str = "") -> None:
        """Records one fault."""
        self._found.append(str(FileError(file, cause, position)))

    @contextmanager
    def at(self, file: str, position: str) -> Iterator[None]:
        """Records a `UserError` from the block as a fault at this position, and goes on."""
        try:
            yield
        except UserError as error:
            self.add(file, str(error), position)

    def refuse_if_any(self) -> None:
        """Raises a `UserError` with a line for each fault, if there is any."""
        lines = self._found[:_FAULTS_SHOWN]
        if more := len(self._found) - len(lines):
            lines.append(message("Further faults: {more:,}", more=more))
        if lines:
            raise UserError(joined("\n", lines))


def some_of(names: Iterable[str]) -> str:
    """Lists the first few distinct names for a message, with their number if there are more."""
    distinct = list(dict.fromkeys(names))
    shown = joined(", ", distinct[:_EXAMPLES_SHOWN])
    if len(distinct) <= _EXAMPLES_SHOWN:
        return shown
    return message("{shown}, … ({count:,} in all)", shown=shown, count=len(distinct))


def numbered_lines(text: str) -> Iterator[tuple[str, str]]:
    """The lines that are not empty, each with its position."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            yield message("line {number}", number=number), line
