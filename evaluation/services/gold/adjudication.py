"""Settling the occurrences on which people differ, once nobody can change a blind label."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from accounts.services import audit
from evaluation.core.measures.agreement import Choices, is_disputed
from evaluation.models import Labelling, Occurrence
from evaluation.services.gold import gold_sets
from evaluation.services.gold.labellings import choices_in, concept_chosen, locked
from jobs.core.errors import UserError


@dataclass(frozen=True)
class Dispute:
    """An occurrence with the blind labels that differ."""

    occurrence: Occurrence
    choices: Choices

    def may_settle(self, user: Visitor) -> bool:
        """Whether the user is one of those who differ, or owns the labelling."""
        labelling = self.occurrence.labelling
        return user.get_username() in self.choices or gold_sets.is_owner(user, labelling)


@transaction.atomic
def begin(user: Visitor, labelling: Labelling) -> None:
    """Ends blind labelling for good, since adjudication shows everyone's labels."""
    if not gold_sets.is_owner(user, labelling):
        raise PermissionDenied
    if not locked(labelling).is_blind:
        return
    if not any(len(choices) > 1 for choices in choices_in(labelling).values()):
        raise UserError(_("There is no occurrence yet that two or more people have labelled."))
    labelling.adjudicating = True
    labelling.save(update_fields=["adjudicating"])
    audit.record(user, gettext_noop("ended blind labelling"), labelling)


def disputes(labelling: Labelling) -> list[Dispute]:
    """Lists the occurrences on which people differ; none while labelling is blind."""
    if labelling.is_blind:
        return []
    differing = {pk: chosen for pk, chosen in choices_in(labelling).items() if is_disputed(chosen)}
    occurrences = labelling.occurrences.in_bulk(differing)
    return [Dispute(occurrences[pk], differing[pk]) for pk in sorted(occurrences)]


@transaction.atomic
def settle(user: Visitor, occurrence: Occurrence, choice: str) -> None:
    """Decides what the gold set says. The blind labels, and so the agreement, stay as they are."""
    labelling = locked(occurrence.labelling)
    if labelling.closed:
        raise UserError(_("This labelling is closed."))
    if labelling.is_blind:
        raise UserError(_("Differences are settled only after blind labelling has ended."))
    dispute = Dispute(occurrence, dict(occurrence.labels.values_list("username", "concept")))
    if not is_disputed(dispute.choices):
        raise UserError(_("Nobody differs on this occurrence."))
    if not dispute.may_settle(user):
        raise PermissionDenied
    occurrence.settled = concept_chosen(occurrence, choice)
    occurrence.settled_by = user.get_username()
    occurrence.save(update_fields=["settled", "settled_by"])
