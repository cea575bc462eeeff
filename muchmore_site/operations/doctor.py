"""Checking database, artefacts and index against each other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.db import connection
from django.db.models import F

from corpus.models import Document, Erasure
from jobs import artefacts
from jobs.core.errors import UserError
from jobs.models import Artefact
from retrieval import index
from retrieval.core.index.engine import IndexUnavailable
from retrieval.core.index.tree import Everything
from wsd.models import Annotation


@dataclass(frozen=True)
class Diagnosis:
    """A fault in the home, and the first step of its repair."""

    fault: str
    # Clears the way for the refresh that follows, which does the rest.
    prepare: Callable[[], object] = lambda: None


def examine() -> list[Diagnosis]:
    """Lists the faults that a refresh can repair. Raises UserError for a damaged database."""
    _check_database()
    return [*_artefacts(), *_annotations(), *_index(), *_erasures()]


def _check_database() -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise UserError(f"The database is damaged; restore a backup. SQLite says: {verdict}")


def _artefacts() -> Iterator[Diagnosis]:
    for artefact in Artefact.objects.order_by("name"):
        if not artefacts.is_intact(artefact):
            yield Diagnosis(
                f"The artefact {artefact.name} is damaged.", partial(artefacts.withdraw, artefact)
            )


def _erasures() -> Iterator[Diagnosis]:
    if Erasure.objects.exists():
        yield Diagnosis("Deleted documents are not yet wiped from the home's files.")


def _annotations() -> Iterator[Diagnosis]:
    documents = Document.objects.filter(corpus__searchable=True)
    if missing := documents.count() - documents.filter(annotation__digest=F("digest")).count():
        yield Diagnosis(f"Documents without a current annotation: {missing:,}.")


def _index() -> Iterator[Diagnosis]:
    annotated = set(Annotation.objects.values_list("pk", flat=True))
    try:
        searcher = index.current_searcher()
        held = searcher.newest(Everything(), searcher.count(Everything()))
    except (IndexUnavailable, ValueError):
        if annotated:
            yield Diagnosis("The index is missing or damaged.", index.discard)
        return
    if wrong := len(annotated.symmetric_difference(held)) + len(held) - len(set(held)):
        yield Diagnosis(
            f"Documents on which index and database disagree: {wrong:,}.", index.discard
        )
