"""The admins' Terminology page, and the concepts that its forms offer."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guards.stale_forms import drawn_from, stale_form_error
from accounts.roles import Role, role_required
from jobs.core.errors import UserError
from terminology import coindexing, lexicon
from terminology.core.records import WORDING_PREFIX
from terminology.forms import BlockForm, SynonymForm, UploadForm
from terminology.models import BlockedTerm, LocalTerm, Release
from terminology.services import concepts, local_terms, previews, releases, rollbacks

TERMS_PER_PAGE = 25
OPTIONS_SHOWN = 12
_FORMS = {"upload": UploadForm, "synonym": SynonymForm, "block": BlockForm}
# Begins the session's key for an upload that waits for its preview to be confirmed.
_HELD = "terminology-upload-"
_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@role_required(Role.CURATOR)
@require_safe
def concept_options(request: HttpRequest) -> HttpResponse:
    """Offers the concepts that fit what is being typed into a Concept field."""
    query = request.GET.get("concept", "").strip()
    found = concepts.look_up(query, _interface_language())[:OPTIONS_SHOWN] if query else ()
    return render(request, "terminology/concept_options.html", {"concepts": found, "query": query})


@role_required(Role.ADMIN)
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    """Shows the imported files, local synonyms and blocked terms, with their forms."""
    return _page(request)


@role_required(Role.ADMIN)
@_get_or_post
def upload(request: HttpRequest) -> HttpResponse:
    """Takes files and leads to their preview, from which they are imported or discarded."""
    if "preview" in request.GET:
        return _preview(request, request.GET["preview"])
    if request.method != "POST":
        return redirect("terminology")
    form = _form("upload", request.POST, request.FILES)
    if form.is_valid():
        held = previews.hold(**form.cleaned_data)
        request.session[_HELD + held.key] = asdict(held)
        return redirect(reverse("terminology-upload", query={"preview": held.key}))
    return _page(request, upload=form)


def _preview(request: HttpRequest, key: str) -> HttpResponse:
    stored = request.session.get(_HELD + key)
    held = stored and previews.HeldUpload(**stored)
    if held and (job := previews.job_of(held)):
        return redirect(job)
    if not held or previews.is_gone(held):
        messages.info(request, _("This upload was already imported or discarded."))
        return redirect("terminology")
    if request.POST.get("action") == "import":
        return redirect(previews.confirm(request.user, held))
    if request.POST.get("action") == "discard":
        previews.discard(held)
        messages.success(request, _("The upload is discarded."))
        return redirect("terminology")
    context = {"preview": previews.preview(held), "wording_prefix": WORDING_PREFIX}
    return render(request, "terminology/preview.html", context)


@role_required(Role.ADMIN)
@_get_or_post
def roll_back(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows what taking a file out of use would cost, and queues that once it is confirmed."""
    release = get_object_or_404(Release, pk=pk)
    try:
        rollback = rollbacks.plan(release)
    except UserError as refusal:
        messages.error(request, str(refusal))
        return redirect("terminology")
    error = stale_form_error(request.POST, rollback.state)
    if request.method == "POST" and not error:
        return redirect(rollbacks.queue(request.user, release))
    context = {
        "release": release,
        "rollback": rollback,
        "drawn_from": drawn_from(rollback.state),
        "error": error,
    }
    return render(request, "terminology/roll_back.html", context, status=409 if error else 200)


@role_required(Role.ADMIN)
@_get_or_post
def add_synonym(request: HttpRequest) -> HttpResponse:
    """Adds the form's term to a concept."""
    return _change(request, "synonym", local_terms.add_term, _("“%(term)s” was added."))


@role_required(Role.ADMIN)
@_get_or_post
def add_block(request: HttpRequest) -> HttpResponse:
    """Puts the form's term on the block list."""
    return _change(request, "block", local_terms.block_term, _("“%(term)s” is blocked."))


@role_required(Role.ADMIN)
@_get_or_post
def remove_term(
    request: HttpRequest, pk: int, model: type[LocalTerm] | type[BlockedTerm]
) -> HttpResponse:
    """Asks for confirmation, then takes a synonym or a blocked term off its list."""
    term = model.objects.filter(pk=pk).first()
    if term is None:
        messages.info(request, _("That term is no longer on the list."))
    elif request.method == "POST":
        local_terms.remove(request.user, term)
        messages.success(request, _("“%(term)s” was taken off the list.") % {"term": term.text})
    else:
        _name_concepts([term])
        context = {"term": term, "is_block": model is BlockedTerm}
        return render(request, "terminology/remove_term.html", context)
    return redirect("terminology")


def _change(
    request: HttpRequest, name: str, save: Callable[..., LocalTerm | BlockedTerm], success: str
) -> HttpResponse:
    # A refused form is shown at this address, to which the language button returns.
    if request.method != "POST":
        return redirect("terminology")
    form = _form(name, request.POST)
    if form.is_valid():
        try:
            term = save(request.user, **form.cleaned_data)
        except UserError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, success % {"term": term.text})
            return redirect("terminology")
    return _page(request, **{name: form})


def _form(name: str, data: Any = None, files: Any = None) -> forms.Form:
    return _FORMS[name](data, files, auto_id=f"{name}-%s", label_suffix="")


def _page(request: HttpRequest, **refused: forms.Form) -> HttpResponse:
    context = {
        "releases": releases.listed(),
        "has_real_terms": releases.has_real_terms(),
        "has_real_counts": coindexing.sample_is_set_aside(),
        "concept_count": len(lexicon.current().thesaurus),
        "record_count": coindexing.current().records,
        "forms": {name: _form(name) for name in _FORMS} | refused,
        "synonyms": _terms(LocalTerm, request.GET.get("synonyms")),
        "blocked": _terms(BlockedTerm, request.GET.get("blocked")),
    }
    return render(request, "terminology/overview.html", context, status=400 if refused else 200)


def _terms(model: type[LocalTerm] | type[BlockedTerm], number: str | None) -> Page:
    page: Page = Paginator(model.objects.select_related("user"), TERMS_PER_PAGE).get_page(number)
    _name_concepts(page)
    return page


def _name_concepts(terms: Iterable[Any]) -> None:
    thesaurus = lexicon.current().thesaurus
    for term in terms:
        term.concept_name = thesaurus.name(thesaurus.resolve(term.concept), _interface_language())


def _interface_language() -> str:
    return (get_language() or "en").partition("-")[0]
