"""Deleting corpora and documents."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext_noop

from corpus.importing import BATCH_DOCUMENTS
from corpus.models import Corpus, Document
from jobs.models import Job, State
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run
from jobs.uploads import discard as discard_uploads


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
