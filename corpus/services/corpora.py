"""What an admin can do to corpora, from the pages and the API alike."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.roles import Visitor
from corpus.models import Corpus
from jobs import queue
from jobs.models import Job


def set_public(user: Visitor, corpus: Corpus, public: bool) -> None:
    corpus.public = public
    with transaction.atomic():
        corpus.save(update_fields=["public"])
        audit.record(user, "made corpus public" if public else "made corpus private", corpus)
    # The statistics that everyone sees are counted from public corpora only.
    queue.request_refresh()


def delete(user: Visitor, corpus: Corpus) -> Job:
    audit.record(user, "deleted corpus", corpus)
    title = _("Delete %(name)s") % {"name": corpus.name}
    return queue.enqueue("delete_corpus", title, user, name=corpus.name)
