"""A document's page, as it is reached from a search."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from retrieval.core.reading import read_query
from retrieval.core.syntax import without_concept_ids
from retrieval.parameters import Criteria
from wsd import views
from wsd.annotating import current_annotator
from wsd.reading import Origin

# On a document's page, `lang` chooses the version.
QUERY_LANG = "query_lang"


def document_page(request: HttpRequest, corpus: str, id: str) -> HttpResponse:
    return views.document_page(request, corpus, id, _origin(request))


def link_parameters(criteria: Criteria, page: int) -> str:
    """What a hit's link carries, so that the reader can return to the same list."""
    pairs = [(QUERY_LANG if name == "lang" else name, value) for name, value in criteria.pairs]
    return urlencode([*pairs, ("page", page)] if page > 1 else pairs)


def _origin(request: HttpRequest) -> Origin | None:
    parameters = request.GET.copy()
    parameters["lang"] = parameters.get(QUERY_LANG, "")
    criteria = Criteria.salvaged(parameters)[0]
    if not criteria["q"]:
        return None
    slots = read_query(criteria["q"], current_annotator(), criteria["lang"]).sought
    meant = [part for slot in slots for part in ((slot,) if slot.concepts else slot.parts)]
    page = parameters.get("page", "")
    return Origin(
        without_concept_ids(criteria["q"]),
        criteria.url + (f"&{urlencode({'page': page})}" if page else ""),
        {concept for slot in meant for concept in slot.concepts},
    )
