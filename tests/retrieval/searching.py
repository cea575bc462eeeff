"""Searching the corpus "papers" through the service, with any model and options."""

from corpus.models import Corpus
from retrieval.core.query.options import Options
from retrieval.services.searches import Search


def search(text, lang="", model="default", **options):
    corpora = list(Corpus.objects.filter(name="papers"))
    return Search(text, corpora, lang, model, options=Options(**options))


def full(text, lang="", **options):
    return [hit.document.external_id for hit in search(text, lang, **options)[:50] if hit.full]


def marks(hit):
    return [text for text, marked in hit.caption.snippet.pieces if marked]
