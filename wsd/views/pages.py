"""The document page, curators' corrections on it, and the page for pasted text."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import activate, get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django.views.i18n import set_language

from accounts.guards.repeated_posts import repeatable
from accounts.roles import Role, has_role, role_required
from corpus.core.records.record import Version
from corpus.models import Document
from jobs.core.errors import UserError
from linguistics.languages import detect_language
from wsd.annotations import analyses_of, current_annotator
from wsd.core.formats.export_files import FORMATS
from wsd.forms import CorrectionForm, PasteForm
from wsd.log_redaction import discreet
from wsd.models import Correction
from wsd.services import corrections
from wsd.services.correction_status import standings
from wsd.views.document_view import Origin, cards_at, categories_in, text_view

# Pasted text is not stored. Its first cards come with the page; for another it is sent again.
MAX_PREPARED_CARDS = 200


@require_safe
@vary_on_headers("HX-Request")
def document_page(
    request: HttpRequest, corpus: str, id: str, origin: Origin | None
) -> HttpResponse:
    documents = Document.objects.visible_to(request.user).select_related("corpus")
    document = get_object_or_404(documents, corpus__name=corpus, external_id=id)
    interface, sought = get_language() or "en", origin.marks if origin else {}
    text_views = [
        text_view(version, analysis.mentions, sought.get(version.lang, ()))
        for version, analysis in zip(document.versions, analyses_of(document), strict=True)
    ]
    text_views.sort(key=lambda view: view.lang != request.GET.get("lang", interface))
    place = request.GET.get("at", "")
    curating = has_role(request.user, Role.CURATOR)
    context = {
        "document": document,
        "title": next(v.title for v in document.versions if v.lang == text_views[0].lang),
        "origin": origin,
        "text_views": text_views,
        "categories": categories_in(text_views),
        "cards": [card for view in text_views for card in cards_at(view, place, interface)],
        "export_formats": [(name, format.label) for name, format in FORMATS.items()],
        "curating": curating,
        "search": _search_in(request),
    }
    if curating:
        states = standings(document, interface)
        context |= {
            "seen": corrections.Seen.of(document),
            "in_force": [each for each in states if each.in_force],
            "switched_off": [each for each in states if not each.in_force],
        }
    fragment = "HX-Request" in request.headers
    return render(request, "wsd/cards.html" if fragment else "wsd/document.html", context)


@require_POST
@role_required(Role.CURATOR)
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    document = get_object_or_404(Document.objects.visible_to(request.user), pk=pk)
    form = CorrectionForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    try:
        _save_correction(request, document, form.cleaned_data)
    except UserError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("The correction is saved."))
    return _back_to(document, form.cleaned_data["lang"], request)


@transaction.atomic
def _save_correction(request: HttpRequest, document: Document, given: dict[str, Any]) -> None:
    lang, start, end = given["lang"], given["start"], given["end"]
    seen = corrections.Seen(given["texts"], given["last_correction"] or 0)
    seen.check_texts(document)
    if not (given["concept"] or given["remove"]):
        raise UserError(_("Nothing was saved. Give a concept by its name or id."))
    if start is None or end is None:
        start, end = corrections.place_of(document, lang, given["words"], given["occurrence"])
    corrections.correct(request.user, document, lang, start, end, given["concept"], seen)
    document.corrections.filter(pk=given["replaces"]).delete()


@require_POST
@role_required(Role.CURATOR)
def withdraw_correction(request: HttpRequest, pk: int) -> HttpResponse:
    visible = Correction.objects.filter(document__in=Document.objects.visible_to(request.user))
    correction = get_object_or_404(visible, pk=pk)
    corrections.withdraw(request.user, correction)
    messages.success(request, _("The correction is withdrawn."))
    return _back_to(correction.document, correction.lang, request)


def _search_in(request: HttpRequest) -> str:
    """The page's query string without the open card, to append to an address."""
    parameters = request.GET.copy()
    parameters.pop("at", None)
    return f"?{parameters.urlencode()}" if parameters else ""


def _back_to(document: Document, lang: str, request: HttpRequest) -> HttpResponse:
    """Keeps the search that led here, so that a curator can work through its hits."""
    parameters = request.GET.copy()
    parameters["lang"] = lang
    return redirect(f"{document.get_absolute_url()}?{parameters.urlencode()}")


@repeatable
@never_cache
@sensitive_post_parameters()
@discreet
def paste_page(request: HttpRequest) -> HttpResponse:
    """The language button sends this page's form, as a redirect would lose the text."""
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        return _pasted(request, PasteForm(request.POST or None))
    activate(language)
    response = _pasted(request, PasteForm(request.POST if request.POST.get("text") else None))
    response.cookies.update(set_language(request).cookies)
    return response


def _pasted(request: HttpRequest, form: PasteForm) -> HttpResponse:
    context: dict[str, object] = {
        "form": form,
        "language_form": "paste",
        "scripted": "HX-Request" in request.headers,
    }
    if form.is_valid():
        text = form.cleaned_data["text"]
        lang = form.cleaned_data["lang"] or detect_language(text)
        view = text_view(
            Version(lang, body=text), current_annotator().annotate(text, lang).mentions
        )
        interface = get_language() or "en"
        if place := request.POST.get("at"):
            return render(
                request,
                "wsd/cards.html",
                {"cards": cards_at(view, place, interface), "pasted": True},
            )
        places = list(view.mentions)[:MAX_PREPARED_CARDS]
        context |= {
            "view": view,
            "categories": categories_in([view]),
            "prepared": [(at, cards_at(view, at, interface)) for at in places],
        }
    return render(request, "wsd/paste.html", context)
