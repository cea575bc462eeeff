"""The forms with which curators correct a document's highlights."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.roles import Role, role_required
from corpus.models import Document
from jobs.core.errors import UserError
from wsd.forms import CorrectionForm
from wsd.models import Correction
from wsd.services import corrections


@require_POST
@role_required(Role.CURATOR)
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    """Saves a curator's correction, and returns to the document."""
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


def _save_correction(request: HttpRequest, document: Document, given: dict[str, Any]) -> None:
    lang, start, end = given["lang"], given["start"], given["end"]
    seen = corrections.Seen(given["texts"], given["last_correction"] or 0)
    seen.check_texts(document)
    if not (given["concept"] or given["remove"]):
        raise UserError(_("Nothing was saved. Give a concept by its name or id."))
    if start is None or end is None:
        start, end = corrections.place_of(document, lang, given["words"], given["occurrence"])
    corrections.correct(
        request.user, document, lang, start, end, given["concept"], seen, given["replaces"]
    )


@require_POST
@role_required(Role.CURATOR)
def withdraw_correction(request: HttpRequest, pk: int) -> HttpResponse:
    """Deletes a correction, and returns to the document."""
    visible = Correction.objects.filter(document__in=Document.objects.visible_to(request.user))
    correction = get_object_or_404(visible, pk=pk)
    corrections.withdraw(request.user, correction)
    messages.success(request, _("The correction is withdrawn."))
    return _back_to(correction.document, correction.lang, request)


def _back_to(document: Document, lang: str, request: HttpRequest) -> HttpResponse:
    """Keeps the search that led here, so that a curator can work through its hits."""
    parameters = request.GET.copy()
    parameters["lang"] = lang
    return redirect(f"{document.get_absolute_url()}?{parameters.urlencode()}")
