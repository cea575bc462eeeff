"""The jobs that change corpora. They share a lane, so no two of them ever interleave."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext_noop

from corpus.core.document_rows import Mapped
from corpus.core.names import corpus_name
from corpus.importing import BATCH_DOCUMENTS, import_files
from corpus.models import Corpus, Document
from jobs.models import Job, State
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run
from jobs.uploads import discard as discard_uploads
from jobs.uploads import paths as upload_paths


@job("import_corpus", lane=IMPORTS)
def import_corpus(
    run: Run,
    name: str,
    paths: Sequence[str] = (),
    uploads: Sequence[str] = (),
    public: bool | None = None,
    searchable: bool | None = None,
    sample: bool = False,
    columns: Mapped | None = None,
) -> dict[str, Any]:
    """A flag that is None stays as it is; a new corpus is then private and searchable."""
    name = corpus_name(name)
    given = {"public": public, "searchable": searchable, "sample": sample}
    flags = {flag: value for flag, value in given.items() if value is not None}
    files = [*map(Path, paths), *upload_paths(uploads)]
    report = import_files(run, name, files, flags, columns or {})
    return {
        **{outcome: count for outcome, count in asdict(report).items() if outcome != "faults"},
        "summary": f"{name}, {report.summary()}",
        "warnings": report.warnings(),
        "url": reverse("corpus-report", args=[run.job.pk]),
    }


@job("delete_corpus", lane=IMPORTS)
def delete_corpus(run: Run, name: str) -> dict[str, Any]:
    corpus = Corpus.objects.filter(name=name)
    documents = Document.objects.filter(corpus__name=name)
    total, done = documents.count(), 0
    while keys := list(documents.values_list("pk", flat=True)[:BATCH_DOCUMENTS]):
        run.progress(done, total, gettext_noop("Deleting documents"))
        with transaction.atomic():
            corpus.update(revision=F("revision") + 1)
            Document.objects.filter(pk__in=keys).only("pk").delete()
        done += len(keys)
    corpus.delete()
    # Kept for a retry, these would hold the corpus's text for good, in every backup too.
    stopped = Job.objects.filter(kind="import_corpus", state__in=(State.FAILED, State.CANCELLED))
    for arguments in stopped.filter(arguments__name=name).values_list("arguments", flat=True):
        discard_uploads(arguments.get("uploads") or ())
    return {"summary": f"{name} and its documents are deleted.", "url": reverse("corpora")}
