"""The curators' review pages. Every address carries the language, tab, filter and page."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.roles import Role, role_required
from jobs.core.errors import UserError
from jobs.services import jobs_of
from linguistics.messages import counted
from mining.api.serializers import DecisionSerializer, QueueQuerySerializer, UndoSerializer
from mining.models import Proposal
from mining.services import decisions, proposals, review_queue, runs
from mining.services.mined_corpora import mined_corpora
from mining.services.parallel_text import TARGET_LANGUAGES
from terminology.services import concepts
from terminology.views.queue_filters import filters_in

PER_PAGE = 25
CHOICES_SHOWN = 8
CHANGES_NAMED = 3
_TAB_LABELS = {
    "open": gettext_lazy("To review"),
    "accepted": gettext_lazy("Accepted"),
    "rejected": gettext_lazy("Rejected"),
}
_DONE = {
    "accept": gettext_lazy("Accepted: %(terms)s"),
    "reject": gettext_lazy("Rejected: %(terms)s"),
    "withdraw": gettext_lazy("Withdrawn: %(terms)s"),
    "reopen": gettext_lazy("Back in the queue: %(terms)s"),
}


@role_required(Role.CURATOR)
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    """One page of the review queue, with the form that starts a run."""
    user, place = request.user, filters_in(request, QueueQuerySerializer)
    lang = place["lang"]
    found = review_queue.proposals(user, lang, place["tab"], place["q"])
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    counts = {tab: review_queue.proposals(user, lang, tab).count() for tab in review_queue.TABS}
    run = runs.of_language(lang).last()
    context = {
        **place,
        "page": page,
        "entries": review_queue.entries(user, page, get_language() or "en"),
        "languages": TARGET_LANGUAGES,
        "counts": counts,
        "tabs": [(tab, label, counts[tab]) for tab, label in _TAB_LABELS.items()],
        "passing": proposals.passing_summary(lang, user),
        "last_decision": decisions.last_decision(user),
        "corpora": mined_corpora(user, lang),
        "run": run,
        "may_see_run": run and jobs_of(user).filter(pk=run.pk).exists(),
    }
    return render(request, "mining/review.html", context)


@role_required(Role.CURATOR)
@require_POST
def decide(request: HttpRequest) -> HttpResponse:
    """Applies a row's button to its proposal, or a toolbar button to the ticked rows."""
    action, _colon, own_id = request.POST.get("action", "").partition(":")
    ids = [own_id] if own_id else request.POST.getlist("ids")
    versions = {id: seen for id in ids if (seen := request.POST.get(f"version:{id}"))}
    decision = DecisionSerializer(data={"action": action, "ids": ids, "versions": versions})
    if not decision.is_valid():
        messages.warning(request, _("Select at least one term first."))
        return _back(request)
    changed = decisions.decide(request.user, **decision.validated_data)
    if changed:
        messages.success(request, _DONE[action] % {"terms": _named(changed)})
    left = set(decision.validated_data["ids"]) - {row.pk for row in changed}
    if changes := list(decisions.why_left(request.user, left).values()):
        note = counted(
            "{count:,} term was left as it is, because it has changed since you opened the page.",
            "{count:,} terms were left as they are, because they have changed since you opened "
            "the page.",
            len(changes),
        )
        more = ["…"] if len(changes) > CHANGES_NAMED else []
        messages.warning(request, " ".join([note, *changes[:CHANGES_NAMED], *more]))
    return _back(request)


@role_required(Role.CURATOR)
@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    """Takes back the decision that the page's button names."""
    named = UndoSerializer(data=request.POST)
    try:
        if not (named.is_valid() and named.validated_data["decision"]):
            raise UserError(_("There is nothing to undo."))
        restored = decisions.undo(request.user, named.validated_data["decision"])
    except UserError as error:
        messages.warning(request, str(error))
        return _back(request)
    if restored:
        messages.success(request, _("Undone: %(terms)s") % {"terms": _named(restored)})
    else:
        messages.warning(request, _("That decision has been changed since, so it stays."))
    return _back(request)


@role_required(Role.CURATOR)
@require_POST
def accept_passing(request: HttpRequest) -> HttpResponse:
    """Accepts all terms above the threshold, unless they changed since the page was drawn."""
    lang, version = filters_in(request, QueueQuerySerializer)["lang"], request.POST.get("version")
    try:
        count = proposals.accept_passing(lang, request.user, version)
    except decisions.EditConflict as refusal:
        messages.warning(request, str(refusal))
    else:
        messages.success(request, _DONE["accept"] % {"terms": _terms(count)})
    return _back(request)


@role_required(Role.CURATOR)
@require_POST
def mine(request: HttpRequest) -> HttpResponse:
    """Starts a run and shows its job."""
    lang = filters_in(request, QueueQuerySerializer)["lang"]
    return redirect(runs.start_mining(request.user, lang))


@role_required(Role.CURATOR)
@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    """The form that accepts a proposal in other words or for another concept."""
    proposal = get_object_or_404(Proposal.objects.visible_to(request.user), pk=pk)
    sent, error = request.POST, ""
    version = sent.get("version") if sent else proposal.version
    term, query = sent.get("term", proposal.term), sent.get("look_up", "").strip()
    # Nobody accepts a concept before having seen the choices for what they typed.
    has_seen_choices = query == sent.get("looked_up")
    chosen = sent.get("concept", "") if has_seen_choices else ""
    if has_seen_choices and "find" not in sent:
        try:
            if not chosen:
                raise UserError(_("Choose a concept."))
            corrected = decisions.correct(request.user, pk, term, chosen, version)
        except decisions.EditConflict as refusal:
            # The form keeps what was typed. Saving it again overrules the change knowingly.
            proposal.refresh_from_db()
            error, version = str(refusal), proposal.version
        except UserError as refusal:
            error = str(refusal)
        else:
            messages.success(request, _DONE["accept"] % {"terms": corrected.term})
            return _back(request)
    [entry] = review_queue.entries(request.user, [proposal], get_language() or "en")
    context = {"entry": entry, "term": term, "error": error, "version": version or ""}
    context |= _choices(proposal, query, chosen)
    return render(request, "mining/correct.html", context, status=400 if error else 200)


@role_required(Role.CURATOR)
@require_safe
def concept_choices(request: HttpRequest, pk: int) -> HttpResponse:
    """The part of the correction form that lists concepts, for the text being typed."""
    proposal = get_object_or_404(Proposal.objects.visible_to(request.user), pk=pk)
    query = request.GET.get("look_up", "").strip()
    return render(request, "mining/choices.html", _choices(proposal, query))


def _choices(proposal: Proposal, query: str, chosen: str = "") -> dict[str, Any]:
    """Without a query: the present concept, then its broader and narrower ones."""
    lang = get_language() or "en"
    if query:
        found = list(concepts.look_up(query, lang)[:CHOICES_SHOWN])
    else:
        present = concepts.describe(proposal.concept, lang)
        found = [present, *present.parents, *present.children][:CHOICES_SHOWN] if present else []
    # A refused form keeps its choice, also when a colleague has moved the proposal elsewhere.
    if (kept := concepts.describe(chosen, lang)) and kept.id not in (each.id for each in found):
        found.append(kept)
    other = "en" if lang == proposal.lang else proposal.lang
    choices = [(concept, concept.names.get(other)) for concept in found]
    chosen = chosen or (found[0].id if found else "")
    return {
        "choices": choices,
        "chosen": chosen,
        "query": query,
        "lang": proposal.lang,
        "other_lang": other,
    }


def _back(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("review", query=request.GET))


def _named(rows: list[Proposal]) -> str:
    return rows[0].term if len(rows) == 1 else _terms(len(rows))


def _terms(count: int) -> str:
    return counted("{count:,} term", "{count:,} terms", count)
