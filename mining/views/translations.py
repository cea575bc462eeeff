"""The page on which curators look up and correct the translations of words."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.roles import Role, role_required
from jobs.core.errors import UserError
from linguistics.languages import LANGUAGES
from mining.services import translation_corrections
from mining.services.parallel_text import TARGET_LANGUAGES

PER_PAGE = 50
_MOST_DIGITS = 19
# Each as the languages of the word and of its translation.
_DIRECTIONS = [way for lang in TARGET_LANGUAGES for way in ((lang, "en"), ("en", lang))]


@role_required(Role.CURATOR)
@require_safe
def words(request: HttpRequest) -> HttpResponse:
    """The translations of one word, and all corrections."""
    word = request.GET.get("word", "").strip()
    lang, target = _direction(request)
    context: dict[str, Any] = {
        "word": word,
        "lang": lang,
        "target_lang": target,
        "directions": _DIRECTIONS,
        "back": _local(request.GET.get("next", "")),
        "page": Paginator(translation_corrections.listed(), PER_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    if word:
        try:
            context["found"] = translation_corrections.look_up(word, lang, target)
        except UserError as refusal:
            context["error"] = str(refusal)
    return render(request, "mining/translations.html", context)


@role_required(Role.CURATOR)
@require_POST
def correct(request: HttpRequest) -> HttpResponse:
    """Gives or removes a translation, and returns to the page that asked."""
    names = ("word", "lang", "translation", "target_lang", "instead_of")
    given = {name: request.POST.get(name, "") for name in names}
    right = request.POST.get("action") != "remove"
    try:
        done = translation_corrections.correct(request.user, right=right, **given)
    except UserError as refusal:
        messages.error(request, str(refusal))
    else:
        note = (
            _("“%(foreign)s” and “%(english)s” now translate each other.")
            if right
            else _("“%(foreign)s” and “%(english)s” no longer translate each other.")
        )
        messages.success(request, note % {"foreign": done.foreign, "english": done.english})
    return _back(request)


@role_required(Role.CURATOR)
@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    """Takes back the correction that the button names."""
    number = request.POST.get("correction", "")
    named = [int(number)] if number.isdecimal() and len(number) < _MOST_DIGITS else []
    if correction := translation_corrections.listed().filter(pk__in=named).first():
        translation_corrections.undo(request.user, correction)
        messages.success(request, _("Undone: %(terms)s") % {"terms": correction})
    else:
        messages.warning(request, _("There is nothing to undo."))
    return _back(request)


def _direction(request: HttpRequest) -> tuple[str, str]:
    """From `lang`, which is "de", or "en-fr" with the translation's. German if it is neither."""
    lang, _dash, target = request.GET.get("lang", "").partition("-")
    if lang not in LANGUAGES:
        lang = "de"
    return (lang, "en") if lang != "en" else (lang, target if target in TARGET_LANGUAGES else "de")


def _local(address: str) -> str:
    is_local = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_local else ""


def _back(request: HttpRequest) -> HttpResponse:
    return redirect(_local(request.POST.get("next", "")) or reverse("translations"))
