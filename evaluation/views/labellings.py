"""The researchers' pages for labelling senses and for adjudication."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guards.stale_forms import State, drawn_from
from accounts.roles import Role, role_required
from evaluation.api.gold_serializers import SampleSerializer
from evaluation.core.measures.agreement import UNSPECIFIED, Choices
from evaluation.forms import accepted, corpus_and_language_choices, refusal_shown, refuse_if_stale
from evaluation.models import Label, Labelling, Occurrence
from evaluation.services.gold import adjudication, gold_sets, labellings, names
from jobs.core.errors import UserError
from terminology import lexicon
from terminology.services.concepts import describe

_NEAR_CHARACTERS = 300
_LISTED_CHARACTERS = 60


def _visible(request: HttpRequest, pk: int) -> Labelling:
    return get_object_or_404(Labelling.objects.visible_to(request.user), pk=pk)


@role_required(Role.RESEARCHER)
def listing(request: HttpRequest) -> HttpResponse:
    """Lists the labellings, and starts the sampling for a new one."""
    error = ""
    if request.method == "POST":
        try:
            return redirect(labellings.start(request.user, **accepted(SampleSerializer, request)))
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
    """Shows a labelling's progress and agreement by term, and what people differ on."""
    shown = _visible(request, pk)
    disputes = adjudication.disputes(shown)
    context = {
        "labelling": shown,
        "terms": labellings.progress_by_term(request.user, shown),
        "next": labellings.unlabelled(request.user, shown).first(),
        "is_owner": gold_sets.is_owner(request.user, shown),
        "labels_by_person": _labels_by_person(shown),
        "occurrences": shown.occurrences.count(),
        "disputes": [_listed(dispute) for dispute in disputes],
        "unsettled": sum(not dispute.occurrence.settled_by for dispute in disputes),
        "gold_name": names.name_for_gold_set(request.user, shown),
        "drawn_from": drawn_from(_work_done(shown)),
    }
    return render(request, "evaluation/gold/terms.html", context)


@role_required(Role.RESEARCHER)
def label(request: HttpRequest, pk: int, occurrence_pk: int) -> HttpResponse:
    """Shows an occurrence with its senses, and takes the user's blind label."""
    shown = _visible(request, pk)
    occurrences = labellings.occurrences_for(request.user, shown)
    occurrence = get_object_or_404(occurrences, pk=occurrence_pk)
    if request.method == "POST":
        return _choose(request, occurrence)
    of_term = occurrences.filter(term=occurrence.term)
    context = {
        **_question(occurrence, {}),
        "chosen": getattr(occurrence, "own_concept", None),
        "may_choose": shown.is_blind,
        "number": of_term.filter(pk__lte=occurrence.pk).count(),
        "total": of_term.count(),
        "previous": _address("label", occurrences.filter(pk__lt=occurrence.pk).last()),
        "following": _address("label", occurrences.filter(pk__gt=occurrence.pk).first()),
    }
    return render(request, "evaluation/gold/label.html", context)


def _choose(request: HttpRequest, occurrence: Occurrence) -> HttpResponse:
    with refusal_shown(request):
        labellings.choose(request.user, occurrence, request.POST.get("choice", ""))
        left = labellings.unlabelled(request.user, occurrence.labelling)
        if following := left.filter(pk__gt=occurrence.pk).first() or left.first():
            return redirect(_address("label", following))
        messages.success(request, _("You have labelled every occurrence."))
        return redirect(occurrence.labelling)
    return redirect(_address("label", occurrence))


@require_POST
@role_required(Role.RESEARCHER)
def adjudicate(request: HttpRequest, pk: int) -> HttpResponse:
    """Ends blind labelling."""
    shown = _visible(request, pk)
    with refusal_shown(request):
        refuse_if_stale(request, _work_done(labellings.locked(shown)))
        adjudication.begin(request.user, shown)
    return redirect(shown)


@role_required(Role.RESEARCHER)
def settle(request: HttpRequest, pk: int, occurrence_pk: int) -> HttpResponse:
    """Shows an occurrence on which people differ, with their labels, and takes its settlement."""
    shown = _visible(request, pk)
    disputes = adjudication.disputes(shown)
    occurrences = [dispute.occurrence for dispute in disputes]
    place = next((n for n, one in enumerate(occurrences) if one.pk == occurrence_pk), None)
    if place is None:
        raise Http404
    dispute, before, after = disputes[place], occurrences[:place], occurrences[place + 1 :]
    if request.method == "POST":
        return _settle(request, dispute.occurrence, [*after, *before])
    context = {
        **_question(dispute.occurrence, dispute.choices),
        "settling": True,
        "chosen": dispute.occurrence.settled if dispute.occurrence.settled_by else None,
        "may_choose": not shown.closed and dispute.may_settle(request.user),
        "drawn_from": drawn_from(_settlement(dispute.occurrence)),
        "number": place + 1,
        "total": len(disputes),
        "previous": _address("settle", before[-1] if before else None),
        "following": _address("settle", after[0] if after else None),
    }
    return render(request, "evaluation/gold/label.html", context)


def _settle(request: HttpRequest, occurrence: Occurrence, others: list[Occurrence]) -> HttpResponse:
    with refusal_shown(request):
        labellings.locked(occurrence.labelling)
        occurrence.refresh_from_db(fields=["settled", "settled_by"])
        refuse_if_stale(request, _settlement(occurrence))
        adjudication.settle(request.user, occurrence, request.POST.get("choice", ""))
        if following := next((other for other in others if not other.settled_by), None):
            return redirect(_address("settle", following))
        messages.success(request, _("Every difference is settled."))
        return redirect(occurrence.labelling)
    return redirect(_address("settle", occurrence))


@require_POST
@role_required(Role.RESEARCHER)
def make_gold_set(request: HttpRequest, pk: int) -> HttpResponse:
    """Closes a labelling, and leads to the gold set made of it."""
    shown = _visible(request, pk)
    with refusal_shown(request):
        refuse_if_stale(request, _work_done(labellings.locked(shown)))
        return redirect(labellings.make_gold_set(request.user, shown))
    return redirect(shown)


@require_POST
@role_required(Role.RESEARCHER)
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    """Deletes a labelling, unless labels were added since the page was drawn."""
    shown = _visible(request, pk)
    with refusal_shown(request):
        refuse_if_stale(request, _work_done(labellings.locked(shown)))
        gold_sets.delete(request.user, shown)
        messages.success(request, _("%(name)s is deleted.") % {"name": shown.name})
        return redirect("labelling")
    return redirect(shown)


def _address(route: str, occurrence: Occurrence | None) -> str:
    return reverse(route, args=[occurrence.labelling_id, occurrence.pk]) if occurrence else ""


def _labels_by_person(shown: Labelling) -> list[tuple[str, int]]:
    labels = Label.objects.filter(occurrence__labelling=shown)
    return list(labels.values_list("username").annotate(Count("pk")).order_by("username"))


def _work_done(shown: Labelling) -> State:
    """What ending, closing or deleting a labelling is agreed for. It tells no label."""
    return {
        gettext_noop("Labels"): [f"{person}: {n}" for person, n in _labels_by_person(shown)],
        gettext_noop("Settled"): str(shown.occurrences.exclude(settled_by="").count()),
    }


def _settlement(occurrence: Occurrence) -> State:
    return {
        gettext_noop("Settled by"): occurrence.settled_by,
        gettext_noop("Settled as"): occurrence.settled,
    }


def _question(occurrence: Occurrence, choices: Choices) -> dict[str, Any]:
    """The term in its context, and its senses, each with those who are shown to have chosen it."""

    def people(concept: str) -> list[str]:
        return sorted(person for person in choices if choices[person] == concept)

    text, start, end = occurrence.text, occurrence.start, occurrence.end
    near_before, near_after = _near(occurrence, _NEAR_CHARACTERS)
    lang = get_language() or "en"
    return {
        "labelling": occurrence.labelling,
        "occurrence": occurrence,
        "before": text[:start],
        "words": text[start:end],
        "after": text[end:],
        "near_before": near_before,
        "near_after": near_after,
        "senses": [(id, describe(id, lang), people(id)) for id in occurrence.candidates],
        "undecided": people(UNSPECIFIED),
    }


def _listed(dispute: adjudication.Dispute) -> dict[str, Any]:
    def name(concept: str) -> str:
        if concept == UNSPECIFIED:
            return _("Unspecified")
        return lexicon.current().thesaurus.name(concept, get_language() or "en") or concept

    occurrence = dispute.occurrence
    before, after = _near(occurrence, _LISTED_CHARACTERS)
    return {
        "url": _address("settle", occurrence),
        "pieces": (before, occurrence.text[occurrence.start : occurrence.end], after),
        "labels": [(person, name(concept)) for person, concept in sorted(dispute.choices.items())],
        "settled": name(occurrence.settled),
        "settled_by": occurrence.settled_by,
    }


def _near(occurrence: Occurrence, characters: int) -> tuple[str, str]:
    """The context on either side. It ends at a space, not in the middle of a word."""
    text, start, end = occurrence.text, occurrence.start, occurrence.end
    first = text.rfind(" ", 0, max(start - characters, 0)) + 1
    last = f"{text} ".find(" ", min(end + characters, len(text)))
    return text[first:start], text[end:last]
