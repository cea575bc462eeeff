"""The one way in for documents: hands each file to the reader for its format."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corpus.core.admission import BadRecord
from corpus.core.archives import Member, unpacking
from corpus.core.document_rows import (
    Mapped,
    open_document_table,
    read_jsonl_documents,
    table_documents,
)
from corpus.core.docx import docx_text
from corpus.core.formats import Format, format_of
from corpus.core.medline import read_medline
from corpus.core.parallel import read_parallel, side_of
from corpus.core.pdf import pdf_text
from corpus.core.pubmed import read_pubmed
from corpus.core.records import DocumentRecord, Entry, Skipped, Superseded
from corpus.core.ris import read_ris
from corpus.core.tables import heading_key
from corpus.core.tmx import read_tmx
from corpus.core.whole_files import springer_abstract, text_of_file, whole_document
from jobs.core.errors import FileError, UserError

# Raise this when a reader gives other records than before, so that known files are read again.
EDITION = 2

_TEXT_OF = {Format.TEXT: text_of_file, Format.PDF: pdf_text, Format.DOCX: docx_text}
_READERS = {
    Format.PUBMED: read_pubmed,
    Format.MEDLINE: read_medline,
    Format.RIS: read_ris,
    Format.JSONL: read_jsonl_documents,
}
_NOTICE = re.compile(r"(readme|licen[sc]e|copying|liesmich)(\.\w+)*", re.IGNORECASE)


def read_documents(paths: Iterable[Path], mapped: Mapped | None = None) -> Iterator[Entry]:
    with unpacking(paths) as members:
        yield from Reading(mapped or {}).entries(members)


class Reading:
    """One pass over some files, which notes their formats and columns on its way."""

    def __init__(self, mapped: Mapped, excerpts: Collection[Path] = ()) -> None:
        """`excerpts` are files of which only the beginning is there."""
        self.formats: dict[Path, Format] = {}
        # The column headings of all tables, and for each field the first that was taken for it.
        self.headings: dict[str, None] = {}
        self.matched: dict[str, str] = {}
        self._mapped = mapped
        self._excerpts = excerpts
        self._file_of: dict[tuple[str, str], str] = {}

    def entries(self, members: Iterable[Member]) -> Iterator[Entry]:
        """The records in order. It is an error if a file is damaged or nothing can be read."""
        first_fault: Skipped | None = None
        has_record = False
        for entry in self._all(members):
            yield entry
            if isinstance(entry, Skipped):
                first_fault = first_fault or entry
            else:
                has_record = True
        if first_fault and not has_record:
            raise FileError(first_fault.file, first_fault.reason, first_fault.position)
        if not has_record:
            raise UserError("The archive or folder holds no file.")
        self._check_mapping()

    def _check_mapping(self) -> None:
        known = set(map(heading_key, self.headings))
        for heading in filter(None, self._mapped.values()):
            if heading_key(heading) not in known:
                found = f" The columns are: {', '.join(self.headings)}." if known else ""
                raise UserError(f"No table has a column “{heading}”.{found}")

    def _all(self, members: Iterable[Member]) -> Iterator[Entry]:
        parallel: dict[str, list[tuple[str, Member]]] = {}
        for member in members:
            try:
                format = self.formats[member.path] = self._format(member)
            except FileError as error:
                if not member.packed:
                    raise
                yield _skipped(member, error)
                continue
            if format == Format.PARALLEL and (side := side_of(member.path)):
                parallel.setdefault(member.folder + side[0], []).append((side[1], member))
            elif format in _TEXT_OF or format == Format.SPRINGER:
                yield from self._whole(member, format)
            else:
                yield from self._guarded([member], self._records(member, format))
        for name, sides in parallel.items():
            paths = [(lang, member.path) for lang, member in sides]
            entries = read_parallel(name, paths, any(path in self._excerpts for _, path in paths))
            yield from self._guarded([member for _, member in sides], entries)

    def _format(self, member: Member) -> Format:
        if member.fault:
            raise FileError(member.path.name, member.fault)
        if member.packed and _NOTICE.fullmatch(member.path.name):
            raise FileError(member.path.name, "it describes the archive and is not a document")
        return format_of(member.path, self._mapped)

    def _records(self, member: Member, format: Format) -> Iterator[Entry]:
        if format == Format.TMX:
            yield from read_tmx(member.path, member.folder)
        elif format in _READERS:
            yield from _READERS[format](member.path)
        else:
            table = open_document_table(member.path, self._mapped)
            self.headings |= dict.fromkeys(table.headings)
            self.matched = table.matched | self.matched
            yield from table_documents(member.path, table)

    def _whole(self, member: Member, format: Format) -> Iterator[Entry]:
        """Here the file is the record, so a damaged one is skipped like any other record."""
        name = member.folder + member.path.name
        try:
            record = _whole_record(member, format)
        except FileError as error:
            yield _skipped(member, error)
        except BadRecord as error:
            yield Skipped(name, "", str(error))
        else:
            key = (record.id, record.versions[0].lang)
            if key in self._file_of:
                reason = f"{name} has the same id and language ({', '.join(key)}) and replaces it"
                yield Superseded(self._file_of[key], "", reason)
            self._file_of[key] = name
            yield record

    def _guarded(self, members: Sequence[Member], entries: Iterator[Entry]) -> Iterator[Entry]:
        """A file without a readable record is skipped in an archive, and is an error outside."""
        member = members[0]
        if any(each.path in self._excerpts for each in members):
            entries = _short_of_the_end(entries)
        first_fault: Skipped | None = None
        has_record = False
        try:
            for entry in entries:
                if isinstance(entry, Skipped):
                    first_fault = first_fault or entry
                    entry = replace(entry, file=member.folder + entry.file)
                else:
                    has_record = True
                yield entry
            if not (has_record or first_fault or member.path in self._excerpts):
                raise FileError(member.path.name, "it holds no record")
        except FileError as error:
            if has_record or not member.packed:
                raise FileError(member.folder + error.file, error.cause, error.position) from error
            yield _skipped(member, error)
        if first_fault and not has_record and not member.packed:
            cause = f"{first_fault.reason}; no record of the file could be read"
            raise FileError(first_fault.file, cause, first_fault.position)


def _whole_record(member: Member, format: Format) -> DocumentRecord:
    if format == Format.SPRINGER:
        return springer_abstract(member)
    return whole_document(member, _TEXT_OF[format])


def _skipped(member: Member, error: FileError) -> Skipped:
    return Skipped(member.folder + error.file, error.position, error.cause)


def _short_of_the_end(entries: Iterator[Entry]) -> Iterator[Entry]:
    """An excerpt breaks off in a record, so what follows its last whole one says nothing."""
    held: list[Entry] = []
    try:
        for entry in entries:
            if not isinstance(entry, Skipped):
                yield from held
                held.clear()
            held.append(entry)
    except FileError:
        if not held:
            raise
    yield from held[:1]
