"""The document page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.vary import vary_on_headers

from corpus.models import Document
from terminology.concepts import CATEGORY_LABELS
from wsd.annotating import analyses_of, current_annotator
from wsd.reading import Reading, cards_at, read

MAX_QUERY = 1000


@vary_on_headers("HX-Request")
def document_page(request: HttpRequest, corpus: str, id: str) -> HttpResponse:
    documents = Document.objects.visible_to(request.user).select_related("corpus")
    document = get_object_or_404(documents, corpus__name=corpus, external_id=id)
    query = request.GET.get("q", "")[:MAX_QUERY]
    sought = _concepts_in(query)
    readings = [
        read(version, analysis.mentions, sought)
        for version, analysis in zip(document.versions, analyses_of(document), strict=True)
    ]
    readings.sort(key=lambda reading: reading.lang != request.GET.get("lang", get_language()))
    place = request.GET.get("at", "")
    context = {
        "document": document,
        "title": next((v.title for v in document.versions if v.lang == readings[0].lang), ""),
        "query": query,
        "readings": readings,
        "categories": _categories_in(readings),
        "cards": [card for one in readings for card in cards_at(one, place, get_language())],
    }
    fragment = "HX-Request" in request.headers
    return render(request, "wsd/cards.html" if fragment else "wsd/document.html", context)


def _concepts_in(query: str) -> set[str]:
    if not query:
        return set()
    annotator = current_annotator()
    return {
        concept
        for lang in ("de", "en")
        for mention in annotator.read(query, lang).mentions
        if not mention.nested
        for concept in mention.candidates
    }


def _categories_in(readings: list[Reading]) -> list[tuple[str, object]]:
    present = {span.category for reading in readings for span in reading.title + reading.body}
    return [(category, label) for category, label in CATEGORY_LABELS.items() if category in present]
