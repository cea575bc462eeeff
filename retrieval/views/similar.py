"""Documents like a given one, in any language."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts.roles import Visitor
from corpus.core.records.record import Version
from corpus.models import Corpus, Document
from retrieval.core.index.engine import IndexUnavailable
from retrieval.services.searches import scope_of, searchable
from retrieval.services.similar import similar_documents

SHOWN = 8


@dataclass(frozen=True, slots=True)
class Neighbour:
    document: Document
    score: float = 0

    @property
    def version(self) -> Version:
        """In the reader's language if there is one."""
        return min(self.document.versions, key=lambda v: (not v.title, v.lang != get_language()))

    @property
    def heading(self) -> str:
        return self.version.title or self.version.body

    @property
    def languages(self) -> list[str]:
        return self.document.languages.split()


def visible_document(user: Visitor, corpus: str, id: str) -> Document:
    return get_object_or_404(Document.objects.visible_to(user), corpus__name=corpus, external_id=id)


def neighbours(document: Document, user: Visitor) -> list[Neighbour]:
    corpora = searchable(Corpus.objects.visible_to(user))
    scored = similar_documents(document, scope_of(corpora), SHOWN)
    allowed = Document.objects.filter(corpus__in=corpora).select_related("corpus")
    found = allowed.in_bulk([hit.number for hit in scored])
    return [Neighbour(found[key], score) for key, score in scored if key in found]


@require_safe
def similar_page(request: HttpRequest, corpus: str, id: str) -> HttpResponse:
    document = visible_document(request.user, corpus, id)
    context: dict[str, object] = {"origin": Neighbour(document)}
    try:
        context["neighbours"] = neighbours(document, request.user)
    except IndexUnavailable:
        return render(request, "retrieval/similar.html", context | {"busy": True}, status=503)
    return render(request, "retrieval/similar.html", context)
