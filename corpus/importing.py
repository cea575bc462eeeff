"""Importing files into a corpus.

All files are read before anything is written, so a damaged one changes nothing. Each batch is
then written together with a receipt, from which a job that was killed goes on with right counts.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from itertools import accumulate, islice
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext_noop

from corpus.core import readers
from corpus.core.archives import Member, unpacking
from corpus.core.changes import Change
from corpus.core.document_rows import Mapped
from corpus.core.files import digest_files, watch_reading
from corpus.core.records import DocumentRecord, Skipped, Superseded
from corpus.core.report import Report
from corpus.core.staging import Staging
from corpus.models import Corpus, Receipt, SkippedRecord
from corpus.storing import Writes, plan_writes
from jobs.core.errors import UserError
from jobs.running import Run

BATCH_DOCUMENTS = 500
BATCH_CHARACTERS = 5_000_000


def import_files(
    run: Run, name: str, paths: Sequence[Path], flags: dict[str, bool], mapped: Mapped
) -> Report:
    """`flags` are the fields to set on the corpus, once the files have proved readable."""
    with unpacking(paths) as unpacked:
        members = []
        for member in unpacked:
            if member.packed:
                run.progress(0, 0, gettext_noop("Unpacking files"))
            members.append(member)
        return _import_members(run, name, members, flags, mapped)


def _import_members(
    run: Run, name: str, members: Sequence[Member], flags: dict[str, bool], mapped: Mapped
) -> Report:
    digest = _digest(members, mapped)
    corpus = Corpus.objects.filter(name=name).first()
    if corpus and corpus.sample != flags["sample"]:
        raise UserError(f"Sample texts and real ones cannot share {name}; choose another name.")
    receipt = Receipt.objects.filter(corpus=corpus, files_digest=digest).first() if corpus else None
    if corpus and receipt and receipt.revision != corpus.revision:
        receipt = None

    if receipt and receipt.finished:
        Corpus.objects.filter(name=name).update(**flags)
        report = Report(**receipt.report)
        return report if receipt.job_number == run.job.pk else report.repeated()

    with closing(Staging()) as staging:
        report, has_documents = _read(run, members, mapped, staging)
        if not (corpus or has_documents):
            raise UserError(f"The files only delete documents, and there is no corpus {name}.")
        if receipt:
            report = Report(**receipt.report)
        corpus, _ = Corpus.objects.update_or_create(name=name, defaults=flags)
        report.files_digest = digest
        _list_skipped(run, corpus, digest, staging)
        receipt = Receipt(corpus=corpus, files_digest=digest, job_number=run.job.pk)
        total = staging.count_ids()
        for batch in _batches(staging, report.ids_done):
            run.progress(report.ids_done, total, gettext_noop("Storing documents"))
            writes = plan_writes(corpus, batch, report)
            receipt.report, receipt.finished = asdict(report), report.ids_done == total
            _commit(corpus, writes, receipt)
    return report


def _digest(members: Sequence[Member], mapped: Mapped) -> str:
    # Names count, as they give files their languages and ids.
    names = [member.folder + member.path.name for member in members]
    parts = [readers.EDITION, names, digest_files(_paths(members)), *sorted(mapped.items())]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _paths(members: Sequence[Member]) -> list[Path]:
    return [member.path for member in members if not member.fault]


def _read(
    run: Run, members: Sequence[Member], mapped: Mapped, staging: Staging
) -> tuple[Report, bool]:
    paths = _paths(members)
    *starts, total = accumulate((path.stat().st_size for path in paths), initial=0)
    start_of = dict(zip(paths, starts, strict=True))
    done = 0

    def note_position(path: Path, offset: int) -> None:
        nonlocal done
        done = start_of[path] + offset

    report, has_documents = Report(), False
    with watch_reading(note_position):
        for entry in readers.Reading(mapped).entries(members):
            run.progress(done, total, gettext_noop("Reading files"))
            report.records += not isinstance(entry, Superseded)
            if isinstance(entry, Skipped):
                report.skip(entry)
                staging.skip(entry)
            else:
                staging.add(entry)
                has_documents |= isinstance(entry, DocumentRecord)
    report.merged = report.records - report.skipped - staging.count_ids()
    return report, has_documents


def _list_skipped(run: Run, corpus: Corpus, digest: str, staging: Staging) -> None:
    corpus.skipped_records.filter(files_digest=digest).delete()
    records = staging.skipped()
    while batch := list(islice(records, BATCH_DOCUMENTS)):
        run.progress(0, 0)
        SkippedRecord.objects.bulk_create(
            SkippedRecord(corpus=corpus, files_digest=digest, **asdict(each)) for each in batch
        )


def _batches(staging: Staging, start: int) -> Iterator[dict[str, list[Change]]]:
    batch, characters = {}, 0
    for external_id, changes in islice(staging.by_id(), start, None):
        batch[external_id] = changes
        for change in changes:
            if isinstance(change, DocumentRecord):
                characters += sum(len(version.body) for version in change.versions)
        if len(batch) == BATCH_DOCUMENTS or characters > BATCH_CHARACTERS:
            yield batch
            batch, characters = {}, 0
    if batch:
        yield batch


def _commit(corpus: Corpus, writes: Writes, receipt: Receipt) -> None:
    with transaction.atomic():
        # A worker that lost its lease may still be running beside the one that took over.
        untouched = Corpus.objects.filter(pk=corpus.pk, revision=corpus.revision)
        corpus.revision += bool(writes.saved or writes.deleted)
        if not untouched.update(revision=corpus.revision):
            raise UserError(f"{corpus} was changed during the import; import the files again.")
        writes.execute()
        receipt.revision = corpus.revision
        receipt.save()
