"""A concept's page. It lives here because only the index knows which documents mention it."""

from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from corpus.models import Corpus, Document
from retrieval.core import fields
from retrieval.core.index.engine import IndexUnavailable
from retrieval.core.index.tree import Sum, TermQuery
from retrieval.core.query.syntax import concept_query
from retrieval.services.searches import scope_of, searchable
from retrieval.services.similar import Neighbour
from terminology.services.concepts import LocalisedConcept, describe

DOCUMENTS_SHOWN = 8
PATHS_SHOWN = 4


@require_safe
def concept_page(request: HttpRequest, id: str) -> HttpResponse:
    """Shows a concept's terms, its place in the hierarchy and visible documents that mention it."""
    concept = describe(id, get_language() or "en")
    if concept is None:
        raise Http404
    terms = sorted((t for t in concept.terms if not t.blocked), key=lambda term: term.lang)
    context = {
        "concept": concept,
        "query": concept_query(concept.id, concept.name),
        "terms": [
            (lang, concept.names.get(lang), list(group))
            for lang, group in groupby(terms, lambda term: term.lang)
        ],
        "paths": [_path_to(parent) for parent in concept.parents[:PATHS_SHOWN]],
        **_documents(concept.id, searchable(Corpus.objects.visible_to(request.user))),
    }
    return render(request, "retrieval/concept.html", context)


def _path_to(concept: LocalisedConcept) -> list[LocalisedConcept]:
    path = [concept]
    while above := [p for p in path[0].parents if p.id not in {step.id for step in path}]:
        path.insert(0, above[0])
    return path


def _documents(id: str, corpora: list[Corpus]) -> dict[str, object]:
    query = Sum(TermQuery(fields.CONCEPTS, id), TermQuery(fields.TITLE_CONCEPTS, id))
    try:
        scope = scope_of(corpora)
        numbers, count = (
            [hit.number for hit in scope.top(query, DOCUMENTS_SHOWN)],
            scope.count(query),
        )
    except IndexUnavailable:
        return {"busy": True}
    found = Document.objects.filter(corpus__in=corpora).select_related("corpus").in_bulk(numbers)
    return {
        "documents": [Neighbour(found[number]) for number in numbers if number in found],
        "count": count,
    }
