"""The curators' queue of links. Every address carries the tab, the filters and the page."""

import secrets
from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.roles import Role, role_required
from linguistics.messages import counted
from terminology.api.link_serializers import LinkDecisionSerializer, LinkQuerySerializer
from terminology.core.links.decided import LinkState
from terminology.services import concepts, link_review, links
from terminology.views.queue_filters import filters_in

PER_PAGE = 25
# The session keeps this many decisions for the Undo button.
UNDO_STEPS = 30
_HISTORY = "link_decisions"
_TAB_LABELS = {
    LinkState.WAITING: gettext_lazy("To review"),
    LinkState.IN_USE: gettext_lazy("In use"),
    LinkState.ACCEPTED: gettext_lazy("Accepted"),
    LinkState.REJECTED: gettext_lazy("Rejected"),
}
_DONE = {
    "accept": gettext_lazy("Accepted: %(terms)s"),
    "reject": gettext_lazy("Rejected: %(terms)s"),
    "reopen": gettext_lazy("Undone: %(terms)s"),
}


@role_required(Role.CURATOR)
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    """One page of the links in one state. The tabs count what the filters let through."""
    place = filters_in(request, LinkQuerySerializer)
    listings = {
        state: links.listed(
            state, type=place["type"], text=place["q"], vocabulary=place["vocabulary"]
        )
        for state in LinkState
    }
    page = Paginator(listings[place["state"]], PER_PAGE).get_page(request.GET.get("page"))
    history = request.session.get(_HISTORY, [])
    context = {
        **place,
        "page": page,
        "entries": link_review.entries(page, get_language() or "en"),
        "tabs": [(state, label, len(listings[state])) for state, label in _TAB_LABELS.items()],
        "vocabularies": links.vocabularies(),
        "types": concepts.LINK_TYPE_LABELS.items(),
        "is_filtered": any(place[name] for name in ("type", "q", "vocabulary")),
        "last_decision": history[-1]["name"] if history else "",
    }
    return render(request, "terminology/links/queue.html", context)


@role_required(Role.CURATOR)
@require_POST
def decide(request: HttpRequest) -> HttpResponse:
    """Applies a row's button to its link, or a toolbar button to the ticked rows."""
    action, _colon, own_key = request.POST.get("action", "").partition(":")
    keys = [own_key] if own_key else request.POST.getlist("ids")
    seen = {key: state for key in keys if (state := request.POST.get(f"state:{key}"))}
    decision = LinkDecisionSerializer(data={"action": action, "keys": keys, "seen": seen})
    if not decision.is_valid():
        messages.warning(request, _("Select at least one link first."))
        return _back(request)
    action = decision.validated_data["action"]
    outcome = link_review.decide(request.user, **decision.validated_data)
    if outcome.changed:
        step = {"name": secrets.token_hex(4), "action": action, "changed": outcome.changed}
        request.session[_HISTORY] = [*request.session.get(_HISTORY, []), step][-UNDO_STEPS:]
    return _report(request, outcome, _DONE[action])


@role_required(Role.CURATOR)
@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    """Takes back the decision that the page's button names."""
    history = request.session.get(_HISTORY, [])
    step = next((one for one in history if one["name"] == request.POST.get("decision")), None)
    if step is None:
        messages.warning(request, _("There is nothing to undo."))
        return _back(request)
    request.session[_HISTORY] = [one for one in history if one is not step]
    outcome = link_review.take_back(request.user, step["action"], step["changed"])
    return _report(request, outcome, _DONE["reopen"])


def _report(request: HttpRequest, outcome: link_review.Outcome, done: Any) -> HttpResponse:
    if outcome.changed:
        messages.success(request, done % {"terms": _named(outcome.changed)})
    if outcome.left:
        note = counted(
            "{count:,} link was left as it is, because it has been changed or removed meanwhile.",
            "{count:,} links were left as they are, because they have been changed or removed "
            "meanwhile.",
            len(outcome.left),
        )
        messages.warning(request, note)
    return _back(request)


def _named(keys: Collection[str]) -> str:
    if len(keys) == 1 and (link := links.get(next(iter(keys)))):
        return str(concepts.describe_link(link, get_language() or "en"))
    return counted("{count:,} link", "{count:,} links", len(keys))


def _back(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("link-review", query=request.GET))
