"""The researchers' pages for labelling senses."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.roles import Role, role_required
from evaluation.gold import control, labelling
from evaluation.gold.forms import accepted, corpus_and_language_choices
from evaluation.gold.serializers import SampleSerializer
from evaluation.models import Labelling, Occurrence
from jobs.core.errors import UserError
from terminology.concepts import describe

_NEAR_CHARACTERS = 300


def _visible(request: HttpRequest, pk: int) -> Labelling:
    return get_object_or_404(Labelling.objects.visible_to(request.user), pk=pk)


@role_required(Role.RESEARCHER)
def labellings(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            return redirect(labelling.start(request.user, **accepted(SampleSerializer, request)))
        except UserError as refusal:
            error = str(refusal)
    context = {
        "labellings": Labelling.objects.visible_to(request.user).select_related("corpus"),
        "error": error,
        "limits": SampleSerializer().fields,
        **corpus_and_language_choices(request),
    }
    return render(request, "evaluation/gold/labellings.html", context, status=400 if error else 200)


@role_required(Role.RESEARCHER)
def terms(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _visible(request, pk)
    context = {
        "labelling": shown,
        "terms": labelling.progress_by_term(request.user, shown),
        "next": labelling.unlabelled(request.user, shown).first(),
        "is_owner": control.is_owner(request.user, shown),
    }
    return render(request, "evaluation/gold/terms.html", context)


@role_required(Role.RESEARCHER)
def label(request: HttpRequest, pk: int, occurrence_pk: int) -> HttpResponse:
    shown = _visible(request, pk)
    occurrences = labelling.occurrences_for(request.user, shown)
    occurrence = get_object_or_404(occurrences, pk=occurrence_pk)
    if request.method == "POST":
        return _choose(request, occurrence)
    text, start, end = occurrence.text, occurrence.start, occurrence.end
    # Context ends at a space, not in the middle of a word.
    first = text.rfind(" ", 0, max(start - _NEAR_CHARACTERS, 0)) + 1
    last = f"{text} ".find(" ", min(end + _NEAR_CHARACTERS, len(text)))
    of_term = occurrences.filter(term=occurrence.term)
    context = {
        "labelling": shown,
        "occurrence": occurrence,
        "before": text[:start],
        "words": text[start:end],
        "after": text[end:],
        "near_before": text[first:start],
        "near_after": text[end:last],
        "senses": [(id, describe(id, get_language() or "en")) for id in occurrence.candidates],
        "number": of_term.filter(pk__lte=occurrence.pk).count(),
        "total": of_term.count(),
        "previous": occurrences.filter(pk__lt=occurrence.pk).last(),
        "following": occurrences.filter(pk__gt=occurrence.pk).first(),
    }
    return render(request, "evaluation/gold/label.html", context)


def _choose(request: HttpRequest, occurrence: Occurrence) -> HttpResponse:
    try:
        labelling.choose(request.user, occurrence, request.POST.get("choice", ""))
    except UserError as refusal:
        messages.error(request, str(refusal))
        return redirect("label", occurrence.labelling_id, occurrence.pk)
    left = labelling.unlabelled(request.user, occurrence.labelling)
    if following := left.filter(pk__gt=occurrence.pk).first() or left.first():
        return redirect("label", occurrence.labelling_id, following.pk)
    messages.success(request, _("You have labelled every occurrence."))
    return redirect(occurrence.labelling)


@require_POST
@role_required(Role.RESEARCHER)
def make_gold_set(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _visible(request, pk)
    try:
        return redirect(labelling.make_gold_set(request.user, shown))
    except UserError as refusal:
        messages.error(request, str(refusal))
        return redirect(shown)


@require_POST
@role_required(Role.RESEARCHER)
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _visible(request, pk)
    control.delete(request.user, shown)
    messages.success(request, _("%(name)s is deleted.") % {"name": shown.name})
    return redirect("labelling")
