"""Curators' decisions on proposals, and the local terms that follow from them."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.roles import Visitor
from jobs.core.errors import UserError
from jobs.queue import request_refresh
from mining.models import Decision, Proposal, State
from terminology import local_terms
from terminology.models import LocalTerm

# Each action with the states that it starts from and the state that it leads to.
ACTIONS = {
    "accept": ((State.OPEN,), State.ACCEPTED),
    "reject": ((State.OPEN,), State.REJECTED),
    "withdraw": ((State.ACCEPTED,), State.WITHDRAWN),
    "reopen": ((State.REJECTED, State.WITHDRAWN), State.OPEN),
}
UNDO_DEPTH = 100
MAX_AT_ONCE = 500
MAX_ID = 2**63 - 1
_REMEMBERED = ("state", "concept", "term", "automatic", "decided_by", "decision_id")
_BATCH = 900
T = TypeVar("T")


@transaction.atomic
def decide(user: Visitor, action: str, ids: Collection[int]) -> list[Proposal]:
    """Returns those that changed: one that a colleague has decided meanwhile stays as it is."""
    starts, state = ACTIONS[action]
    proposals = Proposal.objects.visible_to(user).filter(pk__in=ids, state__in=starts)
    rows = list(proposals.select_for_update().order_by("pk"))
    if rows:
        settle(user, rows, state)
    for row in rows:
        audit.record(user, f"{action} mined term", row)
    return rows


@transaction.atomic
def correct(user: Visitor, id: int, term: str | None, concept: str | None) -> Proposal:
    """Accepts a proposal in other words or for another concept, given by id or by name."""
    proposals = Proposal.objects.visible_to(user).filter(state__in=(State.OPEN, State.ACCEPTED))
    row = proposals.select_for_update().filter(pk=id).first()
    if row is None:
        raise UserError(_("This proposal has been rejected or replaced in the meantime."))
    before, decision = str(row), _remember(user, [row])
    added = local_terms.add_term(
        user,
        row.concept if concept is None else concept,
        row.lang,
        row.term if term is None else term,
        LocalTerm.Origin.MINED,
    )
    row.concept, row.term = added.concept, added.text
    _sign(row, user, State.ACCEPTED, decision, automatic=False)
    _save(user, [row])
    audit.record(user, "correct mined term", f"{before} to {row}")
    return row


@transaction.atomic
def undo(user: Visitor) -> list[Proposal]:
    """Takes back the user's last decision, except where someone has decided again since."""
    decision = Decision.objects.filter(user=user.pk).order_by("pk").last()
    if decision is None:
        raise UserError(_("There is nothing to undo."))
    rows = list(decision.proposals.select_for_update().order_by("pk"))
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
        audit.record(user, "undo review", rows[0] if len(rows) == 1 else f"{len(rows)} terms")
    return rows


def can_undo(user: Visitor) -> bool:
    return Decision.objects.filter(user=user.pk).exists()


def settle(
    user: Visitor | None, rows: Sequence[Proposal], state: State, automatic: bool = False
) -> None:
    """Puts the rows in a state, as one decision. It runs in the caller's transaction."""
    decision = _remember(user, rows)
    for row in rows:
        _sign(row, user, state, decision, automatic)
        if state == State.OPEN:
            row.concept, row.term = row.mined_concept, row.mined_term
            row.decided_by, row.decided_at = "", None
    _save(user, rows)


def in_batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """A query takes only so many parameters."""
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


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
    row: Proposal, user: Visitor | None, state: State, decision: Decision | None, automatic: bool
) -> None:
    row.state, row.decision, row.automatic = state, decision, automatic
    row.decided_by, row.decided_at = user.get_username() if user else "", timezone.now()


def _save(user: Visitor | None, rows: Sequence[Proposal]) -> None:
    """Writes the rows, with a local term for each accepted one and for no other."""
    held_before = [row.local_term_id for row in rows if row.local_term_id]
    accepted = [row for row in rows if row.state == State.ACCEPTED]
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
    for keys in in_batches(held_before):
        unused.filter(pk__in=keys).delete()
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
