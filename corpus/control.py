"""What an admin can do to corpora, from the pages and the API alike."""

from collections.abc import Sequence

from django.core.files import File
from django.db import transaction

from accounts import audit
from accounts.roles import Visitor
from corpus.core import limits
from corpus.core.names import corpus_name
from corpus.models import Corpus
from jobs import queue, uploads
from jobs.core.errors import UserError
from jobs.models import Job


def upload(
    user: Visitor,
    name: str,
    files: Sequence[File],
    public: bool | None = None,
    searchable: bool | None = None,
) -> Job:
    name = corpus_name(name)
    if sum(file.size for file in files) > limits.UPLOAD_BYTES:
        limit = limits.in_megabytes(limits.UPLOAD_BYTES)
        raise UserError(f"The upload is over the limit of {limit}; gzip or split the files.")
    job = queue.enqueue(
        "import_corpus",
        f"Import into {name}",
        user,
        name=name,
        uploads=uploads.store(files),
        public=public,
        searchable=searchable,
    )
    audit.record(user, "uploaded to public corpus" if public else "uploaded to corpus", name)
    return job


def set_public(user: Visitor, corpus: Corpus, public: bool) -> None:
    corpus.public = public
    with transaction.atomic():
        corpus.save(update_fields=["public"])
        audit.record(user, "made corpus public" if public else "made corpus private", corpus)
    # The statistics that everyone sees are counted from public corpora only.
    queue.request_refresh()


def delete(user: Visitor, corpus: Corpus) -> Job:
    audit.record(user, "deleted corpus", corpus)
    return queue.enqueue("delete_corpus", f"Delete {corpus}", user, name=corpus.name)
