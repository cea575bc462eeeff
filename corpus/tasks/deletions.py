"""The jobs that delete corpora and documents.

Each transaction that deletes also makes an `Erasure`, by which the next refresh wipes the words
from the home's files.
"""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts.services import audit
from corpus.models import Corpus, Document, Erasure, Receipt
from corpus.services import import_traces, uploads
from jobs.core.errors import UserError
from jobs.models import Job
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run
from linguistics.messages import counted, message

BATCH_DOCUMENTS = 500


def _agreed_corpus(job: Job) -> Corpus | None:
    """The corpus with the job's key or, without one, the one so named when the job was made."""
    if key := job.arguments.get("corpus"):
        return Corpus.objects.filter(pk=key).first()
    return Corpus.objects.filter(name=job.arguments["name"], created_at__lte=job.created_at).first()


def _what_is_left(job: Job) -> dict[str, Any]:
    if (corpus := _agreed_corpus(job)) is None:
        return {}
    summary = counted(
        "{name} is still there, with {count:,} document.",
        "{name} is still there, with {count:,} documents.",
        corpus.documents.count(),
        name=corpus,
    )
    return {"summary": summary}


@job("delete_corpus", lane=IMPORTS, on_stop=_what_is_left)
def delete_corpus(run: Run, name: str, corpus: int | None = None) -> dict[str, Any]:
    """Deletes the corpus that the admin agreed to, never a later one of its name."""
    doomed = _agreed_corpus(run.job)
    if doomed is None:
        summary = message("{name} was already deleted. Nothing else was touched.", name=name)
        return {"summary": summary, "url": reverse("corpora")}
    remove_agreed_corpus(run, doomed)
    summary = message("{name} and its documents are deleted.", name=doomed)
    return {"summary": summary, "url": reverse("corpora")}


@job("delete_document", lane=IMPORTS)
def delete_document(run: Run, document: int) -> dict[str, Any]:
    """Deletes the document with this key, if it is still there."""
    with transaction.atomic():
        if corpus := Corpus.objects.filter(documents=document).first():
            _remove_documents(corpus, [document])
            import_traces.forget(corpus)
            audit.record(run.job.user, "deleted a document of corpus", corpus)
    return {"summary": message("The document is deleted."), "url": reverse("corpora")}


def remove_agreed_corpus(run: Run, corpus: Corpus) -> None:
    """Deletes the documents in short transactions, and then the corpus.

    A job that is tried again is refused if a later import has added to the corpus.
    """
    if Receipt.objects.filter(corpus=corpus, job_number__gt=run.job.pk).exists():
        raise UserError(
            message(
                "Documents were imported into {name} after this deletion was confirmed, so "
                "nothing was deleted. To delete them too, choose Delete on the page Corpora.",
                name=corpus,
            )
        )
    total, done = corpus.documents.count(), 0
    try:
        while keys := list(corpus.documents.values_list("pk", flat=True)[:BATCH_DOCUMENTS]):
            run.progress(done, total, gettext_noop("Deleting documents"))
            _remove_documents(corpus, keys)
            done += len(keys)
    except BaseException:
        if corpus.documents.count() < total:
            import_traces.forget(corpus)
            audit.record(run.job.user, "deleted part of corpus", corpus)
        raise
    with transaction.atomic():
        import_traces.forget(corpus)
        for held in corpus.uploads.all():
            uploads.discard(held)
        Erasure.objects.create(corpus_id=corpus.pk)
        Corpus.objects.filter(pk=corpus.pk).delete()
        audit.record(run.job.user, "deleted corpus", corpus)


@transaction.atomic
def _remove_documents(corpus: Corpus, keys: Collection[int]) -> None:
    Corpus.objects.filter(pk=corpus.pk).update(revision=F("revision") + 1)
    Document.objects.filter(pk__in=keys).only("pk").delete()
    Erasure.objects.create(corpus_id=corpus.pk)
