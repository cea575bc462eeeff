"""Saying what a deletion takes with it, and starting it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from django.db import models
from django.utils import translation
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from corpus.models import Corpus, Document, Upload
from corpus.services import import_traces
from jobs import queue
from jobs.models import Job
from linguistics.messages import Message, message


@dataclass(frozen=True)
class Loss:
    """So many things of one kind go. `kind` is an English plural that has a translation."""

    kind: str
    count: int

    @property
    def label(self) -> Message:
        """The kind in the reader's language."""
        return message(self.kind)


def losses_of_corpora(corpora: models.QuerySet[Corpus]) -> list[Loss]:
    """All that goes with these corpora, and that the portal could not make again."""
    documents = Document.objects.filter(corpus__in=corpora)
    grants = Corpus.groups.through.objects.filter(corpus__in=corpora)
    held = Upload.objects.filter(corpus__in=corpora)
    return _present(
        Loss(gettext_noop("Documents"), documents.count()),
        *_dependants(corpora),
        Loss(gettext_noop("Grants to groups"), grants.count()),
        _kept_uploads(list(corpora)),
        Loss(gettext_noop("Uploads that are not imported yet"), held.count()),
    )


def losses_of_document(document: Document) -> list[Loss]:
    """All that goes with one document, and that the portal could not make again."""
    itself = Document.objects.filter(pk=document.pk)
    return _present(*_dependants(itself), _kept_uploads([document.corpus]))


def delete_corpus(user: Visitor, corpus: Corpus) -> Job:
    """Starts the job that deletes this corpus, whatever it is called by then."""
    title = message("Delete {name}", name=corpus)
    return queue.enqueue("delete_corpus", title, user, name=corpus.name, corpus=corpus.pk)


def delete_document(user: Visitor, document: Document) -> Job:
    """Starts the job that deletes one document. The job keeps neither its title nor its id."""
    title = message("Delete a document of {name}", name=document.corpus)
    return queue.enqueue("delete_document", title, user, document=document.pk)


def _present(*losses: Loss) -> list[Loss]:
    return [loss for loss in losses if loss.count]


def _kept_uploads(corpora: list[Corpus]) -> Loss:
    count = sum(len(import_traces.kept_uploads(corpus)) for corpus in corpora)
    return Loss(gettext_noop("Files kept for trying an import again"), count)


def _dependants(rows: models.QuerySet[Any]) -> Iterator[Loss]:
    """Counts what cascades from `rows`. A higher app has its model listed by naming it."""
    found: dict[type[models.Model], list[models.Q]] = {}
    for model, condition in _cascade(rows):
        found.setdefault(model, []).append(condition)
    for model, conditions in found.items():
        named = "verbose_name_plural" in model._meta.original_attrs
        if named and not model._meta.auto_created and model is not Document:
            with translation.override(None):
                kind = str(model._meta.verbose_name_plural)
            yield Loss(kind, model._base_manager.filter(reduce(or_, conditions)).count())


def _cascade(rows: models.QuerySet[Any]) -> Iterator[tuple[type[models.Model], models.Q]]:
    # Django's collector would load every row of a corpus into memory.
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            model = relation.field.model
            condition = models.Q(**{f"{relation.field.name}__in": rows})
            yield model, condition
            if model is not rows.model:
                yield from _cascade(model._base_manager.filter(condition))
