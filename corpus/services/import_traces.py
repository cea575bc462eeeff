"""What finished imports keep of a corpus beside its documents: files, file names and quotations."""

from functools import partial

from django.db import transaction

from corpus.models import Corpus, Receipt
from corpus.services.targets import corpora_of
from jobs.files import uploads
from jobs.models import UNFINISHED, Job, State
from linguistics.messages import message

_FILE_ARGUMENTS = ("paths", "uploads", "columns", "encodings")


def kept_uploads(corpus: Corpus) -> list[str]:
    """The uploaded files with which a stopped import into this corpus could be tried again."""
    stopped = [job for job in _ended_imports(corpus) if job.state != State.DONE]
    return [name for job in stopped for name in job.arguments.get("uploads") or ()]


def forget(corpus: Corpus) -> None:
    """Removes the imports' warnings, errors and files, since any may hold a deleted text."""
    transaction.on_commit(partial(uploads.discard, kept_uploads(corpus)))
    Receipt.objects.filter(corpus=corpus).delete()
    corpus.skipped_records.all().delete()
    notice = message("The details were removed together with deleted documents.")
    for job in _ended_imports(corpus):
        job.arguments = {k: v for k, v in job.arguments.items() if k not in _FILE_ARGUMENTS}
        counts = {k: v for k, v in job.result.items() if isinstance(v, int)}
        job.result = {**counts, "summary": notice} if job.state == State.DONE else {}
        job.error = job.error and notice
        job.save(update_fields=["arguments", "result", "error"])


def _ended_imports(corpus: Corpus) -> list[Job]:
    jobs = Job.objects.filter(kind__in=("import_corpus", "load", "download"))
    return [job for job in jobs.exclude(state__in=UNFINISHED) if _wrote_to(job, corpus)]


def _wrote_to(job: Job, corpus: Corpus) -> bool:
    if bound := corpora_of(job):
        return corpus.pk in bound
    # Of a bundle or download that names no corpora, nothing says which it wrote to.
    unknown = job.kind != "import_corpus" and "targets" not in job.arguments
    return unknown or job.arguments.get("name") == corpus.name
