"""The search page."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from corpus.core.language_codes import language_code
from corpus.models import Corpus, Document
from jobs.core.errors import UserError
from jobs.models import UNFINISHED, Job
from jobs.queue import REFRESH
from retrieval.chips import chips
from retrieval.core.engine import IndexUnavailable
from retrieval.core.reading import MAX_CHARACTERS
from retrieval.searching import PAGE_SIZE, Search, searchable

EXAMPLES = (
    ("de", "Herzinsuffizienz"),
    ("en", "asthma in children"),
    ("de", "Schlaganfall bei Vorhofflimmern"),
    ("en", "liver cirrhosis"),
)
RELOAD_SECONDS = "4"


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    context: dict[str, Any] = {"q": text, "limit": MAX_CHARACTERS, "examples": EXAMPLES}
    try:
        corpora = searchable(Corpus.objects.visible_to(request.user), request.GET.get("corpus", ""))
    except UserError as error:
        return render(request, "retrieval/refused.html", context | {"error": error}, status=400)
    context["updating"] = Job.objects.filter(kind=REFRESH, state__in=UNFINISHED).exists()
    context["only_samples"] = all(corpus.sample for corpus in corpora)
    documents = Document.objects.filter(corpus__in=corpora)
    if not documents.exists():
        return render(request, "retrieval/no_documents.html", context)
    if not text:
        return render(request, "retrieval/landing.html", context | {"size": documents.count()})
    try:
        found = Search(text, corpora, language_code(request.GET.get("lang", "")) or "")
    except IndexUnavailable:
        busy = render(request, "retrieval/busy.html", context, status=503)
        busy["Refresh"] = busy["Retry-After"] = RELOAD_SECONDS
        return busy
    pages: Paginator = Paginator(found, PAGE_SIZE)  # type: ignore[arg-type]
    page = pages.get_page(request.GET.get("page"))
    context |= {
        "reading": found.reading,
        "chips": chips(found.reading, found.thesaurus),
        "results": found.results,
        "page": page,
        "full_hits": [hit for hit in page if hit.full],
        "partial_hits": [hit for hit in page if not hit.full],
        "link_query": urlencode({"q": found.reading.text}),
    }
    return render(request, "retrieval/results.html", context)
