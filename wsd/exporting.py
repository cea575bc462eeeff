"""Writing stored annotations to a file."""

from typing import IO

from django.db.models import QuerySet

from corpus.models import Document
from terminology import lexicon
from wsd.annotating import analyses_of
from wsd.core.export_files import FORMATS, AnnotatedText


def export(documents: QuerySet[Document], format: str, out: IO[bytes]) -> None:
    texts = (
        AnnotatedText(document.external_id, version, analysis.mentions)
        for document in documents.order_by("pk").iterator(500)
        for version, analysis in zip(document.versions, analyses_of(document), strict=True)
    )
    FORMATS[format].write(texts, lexicon.current().thesaurus, out)
