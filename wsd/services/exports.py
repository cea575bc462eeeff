"""Writing stored annotations to a file."""

from collections.abc import Iterator
from typing import IO

from django.db.models import QuerySet

from corpus.models import Document
from terminology import lexicon
from wsd.annotations import analyses_of
from wsd.core.formats.export_files import FORMATS, AnnotatedText

BATCH = 500


def export(documents: QuerySet[Document], format: str, out: IO[bytes]) -> None:
    """Writes the documents' annotations in one of FORMATS, in the order of their import."""
    texts = (
        AnnotatedText(document.external_id, version, analysis.mentions, document.subdomain)
        for document in _in_order(documents)
        for version, analysis in zip(document.versions, analyses_of(document), strict=True)
    )
    FORMATS[format].write(texts, lexicon.current().thesaurus, out)


def _in_order(documents: QuerySet[Document]) -> Iterator[Document]:
    """Holds no cursor: one that a closed pipe leaves open ends the command in a traceback."""
    last = 0
    while batch := list(documents.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield from batch
        last = batch[-1].pk
