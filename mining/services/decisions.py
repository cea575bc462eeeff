"""Curators' decisions on proposals, and the local terms that follow from them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from accounts.roles import Visitor
from accounts.services import audit
from jobs.core.errors import UserError
from jobs.queue import request_refresh
from linguistics.messages import Message, counted, message
from mining.models import Decision, Proposal, ProposalState
from terminology import lexicon
from terminology.models import LocalTerm
from terminology.services import local_terms

# Each action with the states that it starts from and the state that it leads to.
ACTIONS = {
    "accept": ((ProposalState.OPEN,), ProposalState.ACCEPTED),
    "reject": ((ProposalState.OPEN,), ProposalState.REJECTED),
    "withdraw": ((ProposalState.ACCEPTED,), ProposalState.WITHDRAWN),
    "reopen": ((ProposalState.REJECTED, ProposalState.WITHDRAWN), ProposalState.OPEN),
}
_AUDITED = {
    "accept": gettext_noop("accept mined term"),
    "reject": gettext_noop("reject mined term"),
    "withdraw": gettext_noop("withdraw mined term"),
    "reopen": gettext_noop("reopen mined term"),
}
UNDO_DEPTH = 100
MAX_AT_ONCE = 500
MAX_ID = 2**63 - 1
_REMEMBERED = ("state", "concept", "term", "automatic", "decided_by", "decision_id")
_BATCH = 900
T = TypeVar("T")


class EditConflict(UserError):
    """What the curator decided on has changed since they saw it."""


@transaction.atomic
def decide(
    user: Visitor, action: str, ids: Collection[int], versions: Mapping[int, str] | None = None
) -> list[Proposal]:
    """Accepts, rejects, withdraws or reopens proposals, and returns those that changed.

    `versions` holds the `version` of each as the user saw it. One that a colleague has decided
    meanwhile stays as it is.
    """
    starts, state = ACTIONS[action]
    proposals = Proposal.objects.visible_to(user).filter(pk__in=ids, state__in=starts)
    rows = [
        row
        for row in proposals.select_for_update().order_by("pk")
        if (versions or {}).get(row.pk, row.version) == row.version
    ]
    if rows:
        settle(user, rows, state)
    for row in rows:
        audit.record(user, _AUDITED[action], _audited([row]))
    return rows


def why_left(user: Visitor, ids: Collection[int]) -> dict[int, str]:
    """For each proposal that a decision passed over, what has become of it."""
    rows = {row.pk: row for row in Proposal.objects.visible_to(user).filter(pk__in=ids)}
    return {id: _as_it_stands(rows.get(id)) for id in sorted(ids)}


@transaction.atomic
def correct(
    user: Visitor, id: int, term: str | None, concept: str | None, version: str | None = None
) -> Proposal:
    """Accepts a proposal in other words or for another concept, given by id or by name.

    Only with the `version` that they saw can the user replace a term that a colleague accepted.
    """
    row = Proposal.objects.visible_to(user).select_for_update().filter(pk=id).first()
    if row is None or not _may_correct(user, row, version):
        raise EditConflict(_("Nothing was saved. %(change)s") % {"change": _as_it_stands(row)})
    concept = local_terms.concept_id(row.concept if concept is None else concept)
    term = local_terms.term_text(row.term if term is None else term)
    if (row.state, row.automatic, row.concept, row.term) == (
        ProposalState.ACCEPTED,
        False,
        concept,
        term,
    ):
        return row
    decision = _remember(user, [row])
    row.concept, row.term = concept, term
    _sign(row, user, ProposalState.ACCEPTED, decision, automatic=False)
    _save(user, [row])
    audit.record(user, gettext_noop("correct mined term"), _audited([row]))
    return row


@transaction.atomic
def undo(user: Visitor, number: int | None = None) -> list[Proposal]:
    """Takes back a decision of the user's, by default the last, except where another followed."""
    own = Decision.objects.filter(user=user.pk).select_for_update().order_by("pk")
    decision = (own if number is None else own.filter(pk=number)).last()
    if decision is None and number is None:
        raise UserError(_("There is nothing to undo."))
    if decision is None:
        raise EditConflict(_("That decision is already undone, or too old. Nothing was changed."))
    visible = Proposal.objects.visible_to(user).filter(decision=decision)
    rows = list(visible.select_for_update().order_by("pk"))
    remembered = {None, *Decision.objects.values_list("pk", flat=True)}
    for row in rows:
        *values, at = decision.before[str(row.pk)]
        for name, value in zip(_REMEMBERED, values, strict=True):
            setattr(row, name, value)
        row.decided_at = datetime.fromisoformat(at) if at else None
        if row.decision_id not in remembered:
            row.decision_id = None
    _save(user, rows)
    decision.delete()
    if rows:
        audit.record(user, gettext_noop("undo review"), _audited(rows))
    return rows


def last_decision(user: Visitor) -> int | None:
    """The number of the decision that Undo offers to take back."""
    return Decision.objects.filter(user=user.pk).order_by("pk").values_list("pk", flat=True).last()


def settle(
    user: Visitor | None, rows: Sequence[Proposal], state: ProposalState, automatic: bool = False
) -> None:
    """Puts the rows in a state, as one decision. It runs in the caller's transaction."""
    decision = _remember(user, rows)
    for row in rows:
        _sign(row, user, state, decision, automatic)
        if state == ProposalState.OPEN:
            row.concept, row.term = row.mined_concept, row.mined_term
            row.decided_by, row.decided_at = "", None
    _save(user, rows)


def discard(ids: Collection[int]) -> None:
    """Deletes proposals, and what Undo remembers of them."""
    for batch in in_batches(list(ids)):
        Proposal.objects.filter(pk__in=batch).delete()
    forget_earlier_values(ids)


def forget_earlier_values(ids: Collection[int]) -> None:
    """Removes proposals from all decisions that can be undone, which hold their earlier terms."""
    keys = set(map(str, ids))
    for decision in Decision.objects.select_for_update():
        if not keys.isdisjoint(decision.before):
            decision.before = {key: row for key, row in decision.before.items() if key not in keys}
            decision.save(update_fields=["before"])
    Decision.objects.filter(before={}).delete()


def in_batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Cuts a list into pieces that stay under a query's limit on parameters."""
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def _may_correct(user: Visitor, row: Proposal, version: str | None) -> bool:
    if row.state not in (ProposalState.OPEN, ProposalState.ACCEPTED):
        return False
    if version is not None:
        return version == row.version
    return row.state == ProposalState.OPEN or row.automatic or row.decided_by == user.get_username()


def _as_it_stands(row: Proposal | None) -> str:
    if row is None:
        return _("The proposal is no longer in the queue.")
    templates = {
        ProposalState.OPEN: _("“%(mined)s” is now waiting for review, for %(concept)s."),
        ProposalState.ACCEPTED: _(
            "“%(mined)s” has been accepted as “%(term)s” for %(concept)s (%(who)s)."
        ),
        ProposalState.REJECTED: _("“%(mined)s” has been rejected (%(who)s)."),
        ProposalState.WITHDRAWN: _("“%(term)s” has been withdrawn (%(who)s)."),
    }
    nobody = _("by a mining run") if row.automatic else _("removed from the terminology")
    return templates[ProposalState(row.state)] % {
        "mined": row.mined_term,
        "term": row.term,
        "concept": lexicon.current().thesaurus.name(row.concept, get_language() or "en")
        or row.concept,
        "who": row.decided_by or nobody,
    }


def _audited(rows: Sequence[Proposal]) -> Message:
    """Names proposals for the audit trail by number, as the trail outlives a corpus's words."""
    if len(rows) > 1:
        return counted("{count:,} term", "{count:,} terms", len(rows))
    [row] = rows
    return message(
        "proposal {number} ({lang}) for {concept}",
        number=row.pk,
        lang=row.lang,
        concept=row.concept,
    )


def _remember(user: Visitor | None, rows: Sequence[Proposal]) -> Decision | None:
    if not isinstance(user, User):
        return None
    own = Decision.objects.filter(user=user).order_by("-pk").values_list("pk", flat=True)
    Decision.objects.filter(pk__in=list(own[UNDO_DEPTH - 1 :])).delete()
    return Decision.objects.create(user=user, before={row.pk: _values(row) for row in rows})


def _values(row: Proposal) -> list[Any]:
    at = row.decided_at.isoformat() if row.decided_at else None
    return [*(getattr(row, name) for name in _REMEMBERED), at]


def _sign(
    row: Proposal,
    user: Visitor | None,
    state: ProposalState,
    decision: Decision | None,
    automatic: bool,
) -> None:
    row.state, row.decision, row.automatic = state, decision, automatic
    row.decided_by, row.decided_at = user.get_username() if user else "", timezone.now()


def _save(user: Visitor | None, rows: Sequence[Proposal]) -> None:
    """Writes the rows, with a local term for each accepted one and for no other."""
    held_before = [row.local_term_id for row in rows if row.local_term_id]
    accepted = [row for row in rows if row.state == ProposalState.ACCEPTED]
    for row in rows:
        row.local_term_id = None
    _give_local_terms(user, accepted)
    Proposal.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*_REMEMBERED, "decided_at", "local_term"],
    )
    # A term stays if an admin had added it, or if another proposal was corrected to it.
    unused = LocalTerm.objects.filter(origin=LocalTerm.Origin.MINED, proposals=None)
    for batch in in_batches(held_before):
        unused.filter(pk__in=batch).delete()
    if accepted or held_before:
        request_refresh()


def _give_local_terms(user: Visitor | None, rows: Sequence[Proposal]) -> None:
    account, mined = user if isinstance(user, User) else None, LocalTerm.Origin.MINED
    for batch in in_batches(rows):
        terms = (
            LocalTerm(concept=row.concept, lang=row.lang, text=row.term, origin=mined, user=account)
            for row in batch
        )
        LocalTerm.objects.bulk_create(terms, ignore_conflicts=True)
        stored = LocalTerm.objects.filter(concept__in={row.concept for row in batch})
        numbers = {(term.concept, term.lang, term.text): term.pk for term in stored}
        for row in batch:
            row.local_term_id = numbers[row.concept, row.lang, row.term]
