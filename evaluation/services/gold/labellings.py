"""Labelling senses blind, and turning what people agree on into a gold set."""

from collections import defaultdict
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from accounts.services import audit
from corpus.core.records.record import Version
from corpus.models import Corpus
from evaluation.core.gold.items import GoldInstance
from evaluation.core.measures.agreement import (
    UNSPECIFIED,
    Agreement,
    agreed_sense,
    measure_agreement,
)
from evaluation.models import GoldSet, Label, Labelling, Occurrence
from evaluation.services.gold import gold_sets, names
from evaluation.services.gold.storing import entry_key
from jobs.core.errors import UserError
from jobs.models import Job
from jobs.queue import enqueue
from linguistics.messages import message
from wsd.core.formats.instances import Instance

# What a person sends for an occurrence that fits none of its candidates, or several.
UNSPECIFIED_CHOICE = "unspecified"


@dataclass(frozen=True)
class TermProgress:
    """How far one reader has come with a term, and the agreement on it."""

    term: str
    occurrences: int
    labelled_by_you: int
    labellers: int
    # The first occurrence that the reader has not labelled, or else the term's first.
    resume_at: int
    # None while the reader still has occurrences of the term to label.
    agreement: Agreement | None


def start(user: Visitor, name: str, corpus: Corpus, **settings: int | str) -> Job:
    """Queues the job that draws a labelling's sample."""
    names.check_labelling_name(user, name)
    audit.record(user, gettext_noop("started labelling"), name)
    title = message("Sample occurrences")
    return enqueue(
        "sample_occurrences", title, user, name=name, corpus=corpus.pk, owner=user.pk, **settings
    )


def occurrences_for(user: Visitor, labelling: Labelling) -> QuerySet[Occurrence]:
    """Returns the sample, with the user's own label as `own_concept` and nobody else's."""
    own = Label.objects.filter(occurrence=OuterRef("pk"), username=user.get_username())
    return labelling.occurrences.annotate(own_concept=Subquery(own.values("concept")))


def unlabelled(user: Visitor, labelling: Labelling) -> QuerySet[Occurrence]:
    """Returns the occurrences that the user has not labelled yet."""
    return occurrences_for(user, labelling).exclude(labels__username=user.get_username())


def locked(labelling: Labelling) -> Labelling:
    """Reads a labelling afresh and locks it, so that nobody else labels, settles or closes."""
    return Labelling.objects.select_for_update().get(pk=labelling.pk)


def concept_chosen(occurrence: Occurrence, choice: str) -> str:
    """What is stored for a choice that a person sent."""
    if choice not in (*occurrence.candidates, UNSPECIFIED_CHOICE):
        raise UserError(_("Choose one of the candidates, or “unspecified”."))
    return UNSPECIFIED if choice == UNSPECIFIED_CHOICE else choice


@transaction.atomic
def choose(user: Visitor, occurrence: Occurrence, choice: str) -> None:
    """Gives or changes the user's label, as long as labelling is blind."""
    concept, labelling = concept_chosen(occurrence, choice), locked(occurrence.labelling)
    if labelling.closed:
        raise UserError(_("This labelling is closed."))
    if labelling.adjudicating:
        raise UserError(_("Blind labelling has ended, so no label can be given or changed."))
    occurrence.labels.update_or_create(username=user.get_username(), defaults={"concept": concept})


def progress_by_term(user: Visitor, labelling: Labelling) -> list[TermProgress]:
    """Returns each term's progress. Its agreement is withheld while it could sway the user."""
    choices, by_term = choices_in(labelling), defaultdict(list)
    for pk, term in labelling.occurrences.values_list("pk", "term"):
        by_term[term].append(pk)
    terms = []
    for term, keys in by_term.items():
        left = [pk for pk in keys if user.get_username() not in choices[pk]]
        is_blind = left and labelling.is_blind
        agreement = None if is_blind else measure_agreement(choices[pk] for pk in keys)
        labellers = len({person for pk in keys for person in choices[pk]})
        done = len(keys) - len(left)
        terms.append(TermProgress(term, len(keys), done, labellers, (left or keys)[0], agreement))
    return terms


@transaction.atomic
def make_gold_set(user: Visitor, labelling: Labelling) -> GoldSet:
    """Makes a set of the agreed and the settled occurrences.

    That closes the labelling, since the set shows the answers.
    """
    if not gold_sets.is_owner(user, labelling):
        raise PermissionDenied
    labelling = locked(labelling)
    if made := labelling.gold_set:
        raise UserError(_("Its gold set %(name)s is made already.") % {"name": made.name})
    choices = choices_in(labelling)
    instances = {
        occurrence: GoldInstance(_instance(occurrence, labelling.lang), sense)
        for occurrence in labelling.occurrences.all()
        if (sense := agreed_sense(choices[occurrence.pk]) or occurrence.settled)
    }
    if not instances:
        raise UserError(_("There is no occurrence yet on which two or more people agree."))
    settled = sum(bool(occurrence.settled) for occurrence in instances)
    credit = message(
        "{people} people labelled a sample (seed {seed}). Occurrences on which they agreed: "
        "{agreed:,}. Settled by adjudication: {settled:,}.",
        people=len({person for chosen in choices.values() for person in chosen}),
        seed=labelling.seed,
        agreed=len(instances) - settled,
        settled=settled,
    )
    labelling.closed = True
    labelling.gold_set = gold_set = gold_sets.add(
        user,
        list(instances.values()),
        names.name_for_gold_set(user, labelling),
        {entry_key(item): occurrence.document for occurrence, item in instances.items()},
        origin=GoldSet.Origin.MADE_UP if labelling.corpus.sample else GoldSet.Origin.PEOPLE,
        credit=credit,
        sampled_from=labelling.corpus,
    )
    labelling.save(update_fields=["closed", "gold_set"])
    return gold_set


def choices_in(labelling: Labelling) -> defaultdict[int, dict[str, str]]:
    """The blind labels: for each occurrence's key, each person's concept."""
    choices: defaultdict[int, dict[str, str]] = defaultdict(dict)
    labels = Label.objects.filter(occurrence__labelling=labelling)
    for occurrence, person, concept in labels.values_list("occurrence", "username", "concept"):
        choices[occurrence][person] = concept
    return choices


def _instance(occurrence: Occurrence, lang: str) -> Instance:
    return Instance(
        f"{occurrence.document}-{occurrence.pk}",
        lang,
        occurrence.text,
        occurrence.start,
        occurrence.end,
        tuple(occurrence.candidates),
        occurrence.subdomain,
        Version(*occurrence.translation) if occurrence.translation else None,
    )
