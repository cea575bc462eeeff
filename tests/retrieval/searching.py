"""Searching the corpus "papers" through the service, with any model and options."""

from corpus.models import Corpus
from retrieval.core.index.tree import And
from retrieval.core.query.options import Options
from retrieval.core.ranking.expansion import QueryExpander
from retrieval.services import plans
from retrieval.services.searches import Search


def search(text, lang="", model="default", **options):
    corpora = list(Corpus.objects.filter(name="papers"))
    return Search(text, corpora, lang, model, options=Options(**options))


def full(text, lang="", **options):
    return [hit.document.external_id for hit in search(text, lang, **options)[:50] if hit.full]


def full_match_finder(corpora):
    """A function from a plain query to its full matches' numbers. It skips the slow ranking."""
    opened, resources = Search("", corpora), plans.resources()

    def find(text, lang):
        parsed = opened.parse(text, lang)
        expander = QueryExpander(resources, parsed, Options())
        sure = And(*(expander.expand(item).sure for item in parsed.sought if not item.is_filler))
        return set(opened.scope.newest(sure, opened.scope.size))

    return find


def marks(hit):
    return [text for text, marked in hit.caption.snippet.pieces if marked]
