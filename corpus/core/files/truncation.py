"""Tells a table that is cut off inside its last row from one that only lacks a line break."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from corpus.core.files.grids import GridRow
from jobs.core.errors import FileError
from linguistics.messages import message

_SENTENCE_ENDS = (".", "!", "?")
# So many rows that all end with a full sentence are no chance.
_ROWS_FOR_A_HABIT = 5


def refuse_truncation(path: Path, width: int, rows: Iterable[GridRow]) -> Iterator[GridRow]:
    """Passes on the rows below a header of `width` cells, unless the last is cut off.

    That is a row without a line break that is narrower than all others, ends inside quotes, or
    alone lacks the end of a sentence.
    """
    count = sentences = 0
    for row in rows:
        if row.unended and row.fault:
            raise cut_off(path, row.position)
        if any(map(str.strip, row.cells)):
            ends_sentence = row.cells[-1].rstrip().endswith(_SENTENCE_ENDS)
            breaks_habit = sentences == count >= _ROWS_FOR_A_HABIT and not ends_sentence
            if row.unended and (len(row.cells) < width or breaks_habit):
                raise cut_off(path, row.position)
            width = min(width, len(row.cells))
            count, sentences = count + 1, sentences + ends_sentence
        yield row


def cut_off(path: Path, position: str) -> FileError:
    """The error for a truncated table, which also says how to import one that is complete."""
    cause = message(
        "the file seems cut off in this row; if it is complete, end it with a line break"
    )
    return FileError(path.name, cause, position)
