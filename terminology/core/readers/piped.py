"""Streaming NLM's pipe-separated files, in which a quotation mark is an ordinary character."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from corpus.core import limits
from corpus.core.files.opening import open_binary
from corpus.core.files.positions import at_line
from jobs.core.errors import FileError
from linguistics.messages import message


def piped_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line that is not empty."""
    with (
        open_binary(path, limits.ARCHIVE_BYTES) as stream,
        io.TextIOWrapper(stream, "utf-8-sig") as text,
    ):
        lines = iter(partial(text.readline, limits.LINE_BYTES), "")
        number = 0
        try:
            for number, line in enumerate(lines, 1):
                if row := line.strip():
                    yield number, row.split("|")
        except UnicodeDecodeError:
            cause = message("it is not text in UTF-8, or it is cut off")
            position = message("after line {number}", number=number) if number else ""
            raise FileError(path.name, cause, position) from None


def wrong_width(path: Path, number: int, found: int, expected: int) -> FileError:
    """Makes the error for a row with too many or too few cells."""
    cause = message(
        "the row has {found:,} columns instead of {expected:,}; the file is damaged or cut off",
        found=found,
        expected=expected,
    )
    return FileError(path.name, cause, at_line(number))
