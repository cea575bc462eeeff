"""Taking back what was mined from text that has been deleted or may no longer teach.

A term that a person accepted stays: it is their addition to the terminology. What the
program proposed or accepted by itself goes.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import AuditEntry
from corpus.models import Corpus
from jobs import queue
from jobs.models import State
from linguistics.messages import message
from mining import translations
from mining.models import Evidence, ExamplePair, Proposal, ProposalState
from mining.services import decisions, outdated_acceptances, runs

_ACCEPTED_BY_A_PERSON = Q(state=ProposalState.ACCEPTED, automatic=False)


@transaction.atomic
def unlearn(erased: Collection[int]) -> set[str]:
    """Removes what was mined from text that may no longer teach, unless a person accepted it.

    `erased` are the corpora from which an admin has deleted documents. Returns the languages whose
    queue was scored with such text and should be mined again.
    """
    evidence = Evidence.objects.filter(proposal=OuterRef("pk"))
    teaching = Corpus.objects.teaching()
    undecided = Proposal.objects.filter(state=ProposalState.OPEN)
    stale = translations.languages_that_lost_text()
    if erased:
        # Only an example shows that the documents which are left still hold the term.
        shown = ExamplePair.objects.filter(
            proposal=OuterRef("proposal"), document__corpus=OuterRef("corpus")
        )
        Evidence.objects.filter(~Exists(shown), corpus__in=erased).delete()
    groundless = ~Exists(evidence.filter(corpus__in=teaching))
    if unseen := list(
        Proposal.objects.filter(groundless, state=ProposalState.ACCEPTED, automatic=True)
    ):
        decisions.settle(None, unseen, ProposalState.OPEN)
    private = Evidence.objects.filter(proposal__in=undecided).exclude(corpus__in=teaching)
    if languages := set(private.values_list("proposal__lang", flat=True).distinct()):
        stale |= languages
        private.delete()
        examples = ExamplePair.objects.filter(proposal__in=undecided)
        examples.exclude(document__corpus__in=teaching).delete()
    if erased:
        _erase(Proposal.objects.filter(~Exists(evidence)))
    if erased or unseen or languages:
        undecided.filter(groundless).delete()
    return {lang for lang in stale if undecided.filter(lang=lang).exists()}


def mine_again(languages: Collection[str]) -> None:
    """Queues a run like the last one for each language, unless one is waiting.

    So it does for those whose terms were accepted unseen under an earlier filter.
    """
    for lang in sorted({*languages, *outdated_acceptances.languages_to_mine()}):
        jobs = runs.of_language(lang)
        if not jobs.filter(state=State.QUEUED).exists():
            last = jobs.last()
            precision = last.arguments.get("precision") if last else None
            title = message("Mine terms ({lang})", lang=lang)
            queue.enqueue("mine", title, lang=lang, precision=precision)


def _erase(orphans: QuerySet[Proposal]) -> None:
    """Removes the mined terms of proposals whose text is gone, wherever they were noted."""
    corrected = orphans.filter(_ACCEPTED_BY_A_PERSON).exclude(term=F("mined_term"))
    rows = [*corrected, *orphans.exclude(_ACCEPTED_BY_A_PERSON)]
    if not rows:
        return
    _forget_in_audit_trail(rows)
    decisions.forget_earlier_values([row.pk for row in rows])
    corrected.update(mined_term=F("term"), decision=None)
    orphans.exclude(_ACCEPTED_BY_A_PERSON).delete()


def _forget_in_audit_trail(rows: list[Proposal]) -> None:
    """Older entries name a proposal by its term. They keep who did what and when."""
    beginnings = {f"{row.mined_term} ({row.lang})" for row in rows}
    beginnings |= {
        f"{row.term} ({row.lang})" for row in rows if row.state != ProposalState.ACCEPTED
    }
    for entry in AuditEntry.objects.filter(subject__contains=" ("):
        if entry.subject.startswith(tuple(beginnings)):
            entry.subject = message("a term from deleted documents")
            entry.save(update_fields=["subject"])
