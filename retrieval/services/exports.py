"""A search's results as a download."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from corpus.core.writers.citations import Citation, as_csv, as_ris
from corpus.models import Document
from retrieval.services.searches import Search

MAX_EXPORTED = 1000
FORMATS = {"ris": (as_ris, "application/x-research-info-systems"), "csv": (as_csv, "text/csv")}


def download(request: HttpRequest, search: Search, format: str) -> HttpResponse:
    """Returns the first MAX_EXPORTED results as a file in one of FORMATS."""
    write, media_type = FORMATS[format]
    documents = search.documents(MAX_EXPORTED)
    citations = (_citation(request, document, search) for document in documents)
    return HttpResponse(
        write(citations),
        content_type=f"{media_type}; charset=utf-8",
        headers={
            "Content-Disposition": f'attachment; filename="muchmore-results.{format}"',
            "X-Total-Count": str(search.results.full_count or search.results.partial_count),
        },
    )


def _citation(request: HttpRequest, document: Document, search: Search) -> Citation:
    first, *others = sorted(
        document.versions,
        key=lambda v: (
            not search.filters.shows(v.lang),
            not v.title,
            v.lang != search.parsed.lang,
        ),
    )
    titles = [version.title for version in (first, *others) if version.title]
    notes = {
        _("This paper has been retracted."): document.retracted,
        _("Made-up sample text. Do not use it for medical decisions."): document.corpus.sample,
    }
    return Citation(
        id=document.external_id,
        corpus=document.corpus.name,
        lang=first.lang,
        title=titles[0] if titles else "",
        translated_title=titles[1] if titles[1:] else "",
        authors=tuple(document.authors),
        journal=document.subdomain,
        year=str(document.year or ""),
        publication_types=tuple(document.publication_types),
        pmid=document.pmid,
        doi=document.doi,
        url=request.build_absolute_uri(document.get_absolute_url()),
        notes=tuple(note for note, applies in notes.items() if applies),
        abstract=next((version.body for version in (first, *others) if version.body), ""),
    )
