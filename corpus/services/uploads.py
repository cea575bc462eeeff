"""Previewing uploaded files and starting their import, from the pages and the API alike."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.roles import Visitor
from corpus.core import limits
from corpus.core.document_rows import Mapped
from corpus.core.names import corpus_name
from corpus.core.preview import Preview, preview_files
from corpus.models import Corpus, SkippedRecord, Upload
from corpus.storing import stored_records
from jobs import queue, uploads
from jobs.core.errors import UserError
from jobs.models import Job, State

# An upload that nobody has confirmed for this long is thrown away.
ABANDONED_AFTER = timedelta(days=1)


def upload(
    user: Visitor,
    name: str,
    files: Sequence[File],
    public: bool | None = None,
    searchable: bool | None = None,
    columns: Mapped | None = None,
) -> Job:
    name = corpus_name(name)
    return _start_import(user, name, _store(files), public, searchable, columns or {})


def preview(name: str, files: Sequence[File], columns: Mapped) -> Preview:
    stored = _store(files)
    try:
        return preview_files(uploads.paths(stored), columns, partial(stored_records, name))
    finally:
        uploads.discard(stored)


def hold(name: str, files: Sequence[File], public: bool, training_only: bool) -> Upload:
    """Keeps the files, and changes no corpus until `confirm`."""
    name = corpus_name(name)
    _refuse_to_publish(name, public)
    return Upload.objects.create(
        name=name, files=_store(files), public=public, training_only=training_only
    )


def preview_held(held: Upload, columns: Mapped) -> Preview:
    return preview_files(uploads.paths(held.files), columns, partial(stored_records, held.name))


def confirm(user: Visitor, held: Upload, columns: Mapped) -> Job:
    _refuse_to_publish(held.name, held.public)
    with transaction.atomic():
        if not _take(held):
            raise UserError(_("This upload was already imported or discarded."))
        searchable = False if held.training_only else None
        return _start_import(user, held.name, held.files, held.public, searchable, columns)


def discard(held: Upload) -> None:
    if _take(held):
        uploads.discard(held.files)


def discard_abandoned() -> None:
    for held in Upload.objects.filter(created_at__lt=timezone.now() - ABANDONED_AFTER):
        discard(held)


def skipped_records(job: Job) -> QuerySet[SkippedRecord]:
    return SkippedRecord.objects.filter(
        corpus__name=job.arguments["name"], files_digest=job.result.get("files_digest", "")
    )


def finished_imports() -> QuerySet[Job]:
    return Job.objects.filter(kind="import_corpus", state=State.DONE)


def _take(held: Upload) -> bool:
    """Of a double click, or a confirmation beside a discard, only one gets the files."""
    return bool(Upload.objects.filter(pk=held.pk).delete()[0])


def _refuse_to_publish(name: str, public: bool) -> None:
    if not public and Corpus.objects.filter(name=name, public=True).exists():
        message = _("%(name)s is public. Tick “Public” to add to it, or choose another name.")
        raise UserError(message % {"name": name})


def _store(files: Sequence[File]) -> list[str]:
    if sum(file.size for file in files) > limits.UPLOAD_BYTES:
        limit = limits.in_megabytes(limits.UPLOAD_BYTES)
        raise UserError(f"The upload is over the limit of {limit}; zip or split the files.")
    return uploads.store(files)


def _start_import(
    user: Visitor,
    name: str,
    stored: list[str],
    public: bool | None,
    searchable: bool | None,
    columns: Mapped,
) -> Job:
    job = queue.enqueue(
        "import_corpus",
        _("Import into %(name)s") % {"name": name},
        user,
        name=name,
        uploads=stored,
        public=public,
        searchable=searchable,
        columns=columns,
    )
    audit.record(user, "uploaded to public corpus" if public else "uploaded to corpus", name)
    return job
