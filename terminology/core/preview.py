"""What an import would read of a file, from as much of it as a moment allows."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus.core.files.opening import watch_reading
from terminology.core.contents import Contents
from terminology.core.packing import unpack
from terminology.core.readers.formats import COINDEXING_FORMATS, ReleaseFormat
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import ReleaseSource
from terminology.core.records import ConceptRecord

_SAMPLES = 5


@dataclass(frozen=True)
class FilePreview:
    """The counts of what was read, and samples from all over it."""

    contents: Contents
    samples: list[ConceptRecord]
    # Whether the whole file was read.
    complete: bool


class _TimeIsUp(Exception):
    pass


def preview_source(source: ReleaseSource, selection: Selection, seconds: float) -> FilePreview:
    """Reads for so many seconds of work. A fault in that part raises the import's FileError."""
    deadline = time.thread_time() + seconds

    def check(path: Path | None = None, position: int = 0) -> None:
        if time.thread_time() > deadline:
            raise _TimeIsUp

    contents, entries, complete = Contents(), [], False
    # Some readers go through gigabytes before their first record.
    with suppress(_TimeIsUp), watch_reading(check):
        for entry in contents.entries(source, selection):
            entries.append(entry)
            check()
        complete = True
    return FilePreview(contents, list(_samples(source.format, entries)), complete)


def _samples(format: ReleaseFormat, entries: list[Any]) -> Iterator[ConceptRecord]:
    if format == ReleaseFormat.COINDEXING:
        yield from (ConceptRecord(id, related=tuple(ids)) for id, ids in _spread(entries))
    elif format not in COINDEXING_FORMATS:
        records = map(unpack, entries)
        yield from _spread([each for each in records if each.terms or each.links or each.same_as])


def _spread(items: list[Any]) -> list[Any]:
    return items[:: max(len(items) // _SAMPLES, 1)][:_SAMPLES]
