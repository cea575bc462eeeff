"""A document's page, as it is reached from a search."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from jobs.core.errors import ServiceDown, UserError
from retrieval.core.index.engine import IndexUnavailable
from retrieval.core.limits.budget import OverBudget
from retrieval.core.query.picked_senses import box_text
from retrieval.services.criteria import Criteria
from retrieval.services.similar import visible_document
from wsd.views.document import render_document
from wsd.views.document_view import Origin

# On a document's page, `lang` chooses the version.
QUERY_LANG = "query_lang"


def document_page(request: HttpRequest, corpus: str, id: str) -> HttpResponse:
    """Shows a document; if a search led here, with its matches marked and a link back."""
    return render_document(request, corpus, id, _origin(request, corpus, id))


def link_parameters(criteria: Criteria, page: int) -> str:
    """Returns the query string of a hit's link, by which the reader returns to the same list."""
    pairs = [(QUERY_LANG if name == "lang" else name, value) for name, value in criteria.pairs]
    return urlencode([*pairs, ("page", page)] if page > 1 else pairs)


def _origin(request: HttpRequest, corpus: str, id: str) -> Origin | None:
    parameters = request.GET.copy()
    parameters["lang"] = parameters.get(QUERY_LANG, "")
    criteria = Criteria.salvaged(parameters)[0]
    # A card that is fetched by itself shows neither the way back nor the text.
    if not criteria["q"] or "HX-Request" in request.headers:
        return None
    document = visible_document(request.user, corpus, id)
    try:
        marks = criteria.unfiltered().search(request.user).marks(document)
    except (IndexUnavailable, OverBudget, ServiceDown, UserError):
        # The text can be read even when the search cannot be repeated.
        marks = {}
    page = parameters.get("page", "")
    return Origin(
        box_text(criteria["q"]),
        criteria.url + (f"&{urlencode({'page': page})}" if page else ""),
        marks,
    )
