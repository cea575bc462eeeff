"""What an import would read, from the beginning of the files, so that it takes seconds."""

import re
import shutil
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from corpus.core import limits
from corpus.core.archives import Member, unpacking
from corpus.core.changes import mixes_works
from corpus.core.document_rows import Mapped
from corpus.core.files import read_head
from corpus.core.readers import Reading
from corpus.core.records import Deletion, DocumentRecord, Entry, Skipped, Superseded, Version
from jobs.core.errors import FileError, UserError

EXCERPT_BYTES = 4 * limits.MEGABYTE
RECORDS = 5000
SECONDS = 2
_SAMPLES = 5
_FAULTS = 20
_SAMPLE_CHARACTERS = 300
# Zip, PDF, gzip, bzip2, xz and tar cannot be read from their beginning alone.
_INDIVISIBLE = re.compile(rb"PK\x03\x04|\s*%PDF|\x1f\x8b|BZh|\xfd7zXZ|.{257}ustar", re.DOTALL)

# Gives the documents that the corpus holds under any of these ids.
Stored = Callable[[Collection[str]], Mapping[str, DocumentRecord]]


@dataclass(frozen=True, slots=True)
class Sample:
    id: str
    subdomain: str
    year: int | None
    versions: tuple[Version, ...]


@dataclass
class Preview:
    # If not, the counts are those of the part that was read.
    complete: bool = True
    # Why the import would fail.
    error: str = ""
    records: int = 0
    documents: int = 0
    deletions: int = 0
    skipped: int = 0
    # Files by format, and documents by language.
    formats: dict[str, int] = field(default_factory=dict)
    languages: dict[str, int] = field(default_factory=dict)
    # The tables' column headings, and the one that each field is read from.
    headings: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    samples: list[Sample] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    # Ids that seem to stand for different works, within the files or against the corpus.
    clashing_ids: list[str] = field(default_factory=list)


def preview_files(paths: Iterable[Path], mapped: Mapped, stored: Stored | None = None) -> Preview:
    preview, excerpts = Preview(), set[Path]()
    reading = Reading(mapped, excerpts)
    documents: dict[str, dict[str, Version]] = {}
    records: dict[str, list[DocumentRecord]] = {}
    try:
        with unpacking(paths, _copy_beginning) as members, TemporaryDirectory() as folder:
            beginnings = _beginnings(members, Path(folder), excerpts, preview)
            deadline = time.monotonic() + SECONDS
            for entry in reading.entries(beginnings):
                if preview.records >= RECORDS or (preview.records and time.monotonic() > deadline):
                    preview.complete = False
                    break
                _note(entry, preview, documents)
                if isinstance(entry, DocumentRecord):
                    records.setdefault(entry.id, []).append(without_bodies(entry))
    except FileError as error:
        # Faults in the first few members of a large archive do not fail it.
        if preview.complete or str(error) not in preview.faults:
            preview.error = str(error)
    except UserError as error:
        preview.error = str(error) if preview.complete else ""
    preview.documents = len(documents)
    held = stored(list(records)) if stored else {}
    preview.clashing_ids = [id for id in records if mixes_works(held.get(id), records[id])]
    preview.formats = dict(Counter(map(str, reading.formats.values())).most_common())
    langs = Counter(lang for versions in documents.values() for lang in versions)
    preview.languages = dict(langs.most_common())
    preview.headings, preview.columns = list(reading.headings), reading.matched
    preview.samples = [
        Sample(sample.id, sample.subdomain, sample.year, tuple(documents[sample.id].values()))
        for sample in preview.samples
    ]
    return preview


def without_bodies(record: DocumentRecord) -> DocumentRecord:
    """Enough to tell works apart, and small enough to hold thousands."""
    versions = tuple(Version(each.lang, each.title) for each in record.versions)
    return replace(record, versions=versions)


def _note(entry: Entry, preview: Preview, documents: dict[str, dict[str, Version]]) -> None:
    preview.records += not isinstance(entry, Superseded)
    match entry:
        case Skipped():
            preview.skipped += 1
            if len(preview.faults) < _FAULTS:
                preview.faults.append(str(entry))
        case Deletion():
            preview.deletions += 1
        case DocumentRecord():
            if entry.id not in documents and len(preview.samples) < _SAMPLES:
                preview.samples.append(Sample(entry.id, entry.subdomain, entry.year, ()))
            documents.setdefault(entry.id, {}).update(
                (each.lang, Version(each.lang, _shortened(each.title), _shortened(each.body)))
                for each in entry.versions
            )


def _shortened(text: str) -> str:
    return text if len(text) <= _SAMPLE_CHARACTERS else f"{text[:_SAMPLE_CHARACTERS].rstrip()}…"


def _copy_beginning(source: IO[bytes], target: IO[bytes]) -> None:
    target.write(beginning := source.read(EXCERPT_BYTES + 1))
    if _INDIVISIBLE.match(beginning):
        shutil.copyfileobj(source, target)


def _beginnings(
    members: Iterable[Member], folder: Path, excerpts: set[Path], preview: Preview
) -> list[Member]:
    """The members that are unpacked in time, with an excerpt in place of each large one."""
    deadline = time.monotonic() + SECONDS
    beginnings: list[Member] = []
    for member in members:
        if len(beginnings) > 1 and time.monotonic() > deadline:
            preview.complete = False
            break
        if excerpt := _excerpt(member):
            path = folder / str(len(excerpts)) / member.path.name
            path.parent.mkdir()
            path.write_bytes(excerpt)
            excerpts.add(path)
            preview.complete = False
            member = Member(path, member.folder, member.packed)
        beginnings.append(member)
    return beginnings


def _excerpt(member: Member) -> bytes:
    """Nothing for a file that is read whole."""
    try:
        data = b"" if member.fault else read_head(member.path, EXCERPT_BYTES + 1)
    except FileError:
        return b""
    if len(data) <= EXCERPT_BYTES or _INDIVISIBLE.match(data):
        return b""
    # A character cut in half would make the rest look like another encoding.
    line_feed = {b"\xff\xfe": b"\n\0", b"\xfe\xff": b"\0\n"}.get(data[:2], b"\n")
    lines, found, _ = data.rpartition(line_feed)
    return lines + found if len(lines) > EXCERPT_BYTES // 2 else data.rstrip(bytes(range(128, 256)))
