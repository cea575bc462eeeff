"""Labelling senses blind, and turning what people agree on into a gold set."""

from collections import defaultdict
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import audit
from accounts.roles import Visitor
from corpus.core.records import Version
from corpus.models import Corpus
from evaluation.core.agreement import UNSPECIFIED, Agreement, agreed_sense, measure_agreement
from evaluation.core.gold import GoldInstance
from evaluation.gold import control
from evaluation.models import GoldSet, Label, Labelling, Occurrence
from jobs.core.errors import UserError
from jobs.models import Job
from jobs.queue import enqueue
from wsd.core.instances import Instance

# What a person sends for an occurrence that fits none of its candidates, or several.
UNSPECIFIED_CHOICE = "unspecified"


@dataclass(frozen=True)
class TermProgress:
    term: str
    occurrences: int
    labelled_by_you: int
    labellers: int
    # The first occurrence that the reader has not labelled, or else the term's first.
    resume_at: int
    # None while the reader still has occurrences of the term to label.
    agreement: Agreement | None


def start(user: Visitor, name: str, corpus: Corpus, **settings: int | str) -> Job:
    if Labelling.objects.visible_to(user).filter(name=name).exists():
        raise UserError(_("There is already a labelling called %(name)s.") % {"name": name})
    audit.record(user, "started labelling", name)
    title = gettext_noop("Sample occurrences")
    return enqueue(
        "sample_occurrences", title, user, name=name, corpus=corpus.pk, owner=user.pk, **settings
    )


def occurrences_for(user: Visitor, labelling: Labelling) -> QuerySet[Occurrence]:
    """Each has `own_concept`: the reader's label, or None. Nobody else's is ever given out."""
    own = Label.objects.filter(occurrence=OuterRef("pk"), username=user.get_username())
    return labelling.occurrences.annotate(own_concept=Subquery(own.values("concept")))


def unlabelled(user: Visitor, labelling: Labelling) -> QuerySet[Occurrence]:
    return occurrences_for(user, labelling).exclude(labels__username=user.get_username())


def choose(user: Visitor, occurrence: Occurrence, choice: str) -> None:
    if choice not in (*occurrence.candidates, UNSPECIFIED_CHOICE):
        raise UserError(_("Choose one of the candidates, or “unspecified”."))
    if occurrence.labelling.closed:
        raise UserError(_("This labelling is closed."))
    concept = UNSPECIFIED if choice == UNSPECIFIED_CHOICE else choice
    occurrence.labels.update_or_create(username=user.get_username(), defaults={"concept": concept})


def progress_by_term(user: Visitor, labelling: Labelling) -> list[TermProgress]:
    choices, by_term = _choices(labelling), defaultdict(list)
    for pk, term in labelling.occurrences.values_list("pk", "term"):
        by_term[term].append(pk)
    terms = []
    for term, keys in by_term.items():
        left = [pk for pk in keys if user.get_username() not in choices[pk]]
        is_blind = left and not labelling.closed
        agreement = None if is_blind else measure_agreement(choices[pk] for pk in keys)
        labellers = len({person for pk in keys for person in choices[pk]})
        done = len(keys) - len(left)
        terms.append(TermProgress(term, len(keys), done, labellers, (left or keys)[0], agreement))
    return terms


def make_gold_set(user: Visitor, labelling: Labelling) -> GoldSet:
    """Closes the labelling, since the set shows the answers."""
    if not control.is_owner(user, labelling):
        raise PermissionDenied
    with transaction.atomic():
        choices = _choices(labelling)
        instances = [
            GoldInstance(_instance(occurrence, labelling.lang), sense)
            for occurrence in labelling.occurrences.all()
            if (sense := agreed_sense(choices[occurrence.pk]))
        ]
        if not instances:
            raise UserError(_("There is no occurrence yet on which two or more people agree."))
        labelling.closed = True
        labelling.save(update_fields=["closed"])
        people = len({person for chosen in choices.values() for person in chosen})
        return control.add(
            user,
            instances,
            labelling.name,
            origin=GoldSet.Origin.MADE_UP if labelling.corpus.sample else GoldSet.Origin.PEOPLE,
            credit=f"{people} people labelled a sample of {labelling.corpus} "
            f"(seed {labelling.seed}); these are the occurrences on which they agree.",
            sampled_from=labelling.corpus,
        )


def _choices(labelling: Labelling) -> defaultdict[int, dict[str, str]]:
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
