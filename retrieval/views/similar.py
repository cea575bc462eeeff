"""Documents like a given one, in any language."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from retrieval.core.index.engine import IndexUnavailable
from retrieval.services.similar import Neighbour, neighbours, visible_document


@require_safe
def similar_page(request: HttpRequest, corpus: str, id: str) -> HttpResponse:
    """Lists the documents most like a given one."""
    document = visible_document(request.user, corpus, id)
    context: dict[str, object] = {"origin": Neighbour(document)}
    try:
        context["neighbours"] = neighbours(document, request.user)
    except IndexUnavailable:
        return render(request, "retrieval/similar.html", context | {"busy": True}, status=503)
    return render(request, "retrieval/similar.html", context)
