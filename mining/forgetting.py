"""Dropping what was mined from text that is deleted, or that may no longer be learned from."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from accounts.models import AuditEntry
from corpus.models import Corpus
from linguistics.messages import message
from mining import decisions
from mining.models import Decision, Evidence, ExamplePair, Proposal, State
from terminology.models import LocalTerm

_ACTIONS_THAT_QUOTE = Q(action__endswith=" term") | Q(action="undo review")


@transaction.atomic
def forget_untaught() -> None:
    """Deletes each proposal that has lost its evidence, wherever it is quoted.

    A term that a person accepted is their work and stays, without the words it was mined as.
    """
    _drop_evidence()
    unfounded = Proposal.objects.filter(~Exists(Evidence.objects.filter(proposal=OuterRef("pk"))))
    reviewed = Q(state=State.ACCEPTED, automatic=False)
    bare = Q(source="", mined_term=F("term"))
    rows = list(unfounded.exclude(reviewed & bare).select_for_update())
    if not rows:
        return
    _forget_decisions(rows)
    _forget_audited(rows)
    unused = LocalTerm.objects.filter(origin=LocalTerm.Origin.MINED, proposals=None)
    for batch in decisions.in_batches(rows):
        some = Proposal.objects.filter(pk__in=[row.pk for row in batch])
        some.exclude(reviewed).delete()
        some.update(source="", mined_term=F("term"), mined_concept=F("concept"), decision=None)
        unused.filter(pk__in=[row.local_term_id for row in batch if row.local_term_id]).delete()


def _drop_evidence() -> None:
    # People's verdicts outlast a corpus's time in private; only its readers see their evidence.
    unreviewed = ExamplePair.objects.filter(
        Q(proposal__state=State.OPEN) | Q(proposal__automatic=True)
    )
    unreviewed.exclude(document__corpus__in=Corpus.objects.teaching()).delete()
    # Each corpus gives examples, and these go with their documents. Without any, nothing shows
    # that the term is still there; if it is, the next run finds it again.
    examples = ExamplePair.objects.filter(
        proposal=OuterRef("proposal"), document__corpus=OuterRef("corpus")
    )
    Evidence.objects.filter(~Exists(examples)).delete()


def _forget_decisions(rows: Sequence[Proposal]) -> None:
    """Undo remembers earlier terms, also of proposals that a run has since replaced."""
    kept = set(Proposal.objects.values_list("pk", flat=True)) - {row.pk for row in rows}
    for decision in Decision.objects.select_for_update():
        before = {pk: values for pk, values in decision.before.items() if int(pk) in kept}
        if not before:
            decision.delete()
        elif before != decision.before:
            Decision.objects.filter(pk=decision.pk).update(before=before)


def _forget_audited(rows: Sequence[Proposal]) -> None:
    staying = {row.pk for row in rows if row.state == State.ACCEPTED and not row.automatic}
    gone = {
        f"{term} ({row.lang})"
        for row in rows
        for term in (row.term, row.mined_term)
        if not (row.pk in staying and term == row.term)
    }
    for entry in AuditEntry.objects.filter(_ACTIONS_THAT_QUOTE):
        quoted = getattr(entry.subject, "english", entry.subject)
        if any(term in quoted for term in gone):
            entry.subject = message("a mined term whose source is gone")
            entry.save(update_fields=["subject"])
