"""Mined terms with their evidence, and what people decided about terms and translations."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.roles import Role, Visitor, has_role
from corpus.models import Corpus, Document
from jobs.artefacts import stamp
from terminology.core.readers.fields import MAX_ID_LENGTH
from terminology.models import MAX_LOCAL_TERM_LENGTH, LocalTerm

MAX_WORD_LENGTH = 100


class ProposalState(models.TextChoices):
    """Where a proposal stands in the review."""

    OPEN = "open", _("open")
    ACCEPTED = "accepted", _("accepted")
    REJECTED = "rejected", _("rejected")
    WITHDRAWN = "withdrawn", _("withdrawn")


class Decision(models.Model):
    """One action on one or many proposals, with what it takes to undo it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Each proposal's primary key to its earlier values.
    before = models.JSONField()

    class Meta:
        verbose_name = _("review step that can be undone")
        verbose_name_plural = _("review steps that can be undone")


class ProposalQuerySet(models.QuerySet["Proposal"]):
    """Proposals by who may see them and whether they pass."""

    def visible_to(self, user: Visitor) -> "ProposalQuerySet":
        """The proposals that a user may see, each with `pairs`: its frequency in their corpora."""
        evidence = Evidence.objects.filter(proposal=OuterRef("pk"))
        seen = evidence.filter(corpus__in=Corpus.objects.visible_to(user))
        pairs = seen.values("proposal").annotate(total=Sum("pairs")).values("total")
        # Once its corpora are deleted, nothing tells whether a term came from a private one.
        outlives = (
            ~Q(state=ProposalState.OPEN)
            if has_role(user, Role.ADMIN)
            else Q(state=ProposalState.ACCEPTED)
        )
        visible = self.filter(Exists(seen) | (outlives & ~Exists(evidence)))
        return visible.annotate(pairs=Coalesce(Subquery(pairs), 0))

    def passing(self) -> "ProposalQuerySet":
        """The open proposals that pass the filter and still have text behind them."""
        has_evidence = Exists(Evidence.objects.filter(proposal=OuterRef("pk")))
        return self.filter(has_evidence, state=ProposalState.OPEN, passes=True)


class Proposal(models.Model):
    """A mined term in the review queue, with what was decided about it."""

    lang = models.CharField(max_length=2)
    # As they stand; a curator may have corrected them.
    concept = models.CharField(max_length=MAX_ID_LENGTH)
    term = models.CharField(max_length=MAX_LOCAL_TERM_LENGTH)
    mined_concept = models.CharField(max_length=MAX_ID_LENGTH)
    mined_term = models.CharField(max_length=MAX_LOCAL_TERM_LENGTH)
    source = models.TextField()
    score = models.FloatField()
    # Over all corpora, private ones too.
    frequency = models.PositiveIntegerField()
    passes = models.BooleanField()
    # Of the filter that said so.
    filter_version = models.PositiveSmallIntegerField(default=1)
    # Why it does not pass although its score is high enough: a `Doubt`, or nothing.
    doubt = models.CharField(max_length=20, blank=True, default="")

    state = models.CharField(max_length=10, choices=ProposalState, default=ProposalState.OPEN)
    # Accepted for its score alone, with nobody looking at it.
    automatic = models.BooleanField(default=False)
    # A name rather than a key, so that it outlives the account.
    decided_by = models.CharField(max_length=150, blank=True)
    decided_at = models.DateTimeField(null=True)
    decision = models.ForeignKey(Decision, models.SET_NULL, null=True, related_name="proposals")
    local_term = models.ForeignKey(LocalTerm, models.SET_NULL, null=True, related_name="proposals")

    objects = ProposalQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["lang", "state"])]
        verbose_name = _("proposed term")
        verbose_name_plural = _("proposed terms")

    def __str__(self) -> str:
        return f"{self.term} ({self.lang}) for {self.concept}"

    @property
    def version(self) -> str:
        """A digest of state, concept and term, by which a decision on a stale page is refused."""
        return stamp(self.state, self.concept, self.term)

    @property
    def corrected(self) -> bool:
        """Whether a curator changed its term or its concept."""
        return (self.concept, self.term) != (self.mined_concept, self.mined_term)


class Evidence(models.Model):
    """How many sentence pairs of one corpus show a proposal."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="evidence")
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    pairs = models.PositiveIntegerField()

    class Meta:
        verbose_name = _("frequency of a proposed term")
        verbose_name_plural = _("frequencies of proposed terms")


class ExamplePair(models.Model):
    """A sentence pair that shows a proposal, with the offsets of both phrases."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="examples")
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    # The document's digest at the time. Words that have since been removed must not show.
    digest = models.CharField(max_length=32)
    english = models.TextField()
    english_span = models.JSONField()
    foreign = models.TextField()
    foreign_span = models.JSONField()

    class Meta:
        verbose_name = _("example sentence for a proposed term")
        verbose_name_plural = _("example sentences for proposed terms")


class TranslationCorrection(models.Model):
    """A curator's word that two words do or do not translate each other."""

    # The language that is paired with English.
    lang = models.CharField(max_length=2)
    foreign = models.CharField(max_length=MAX_WORD_LENGTH)
    english = models.CharField(max_length=MAX_WORD_LENGTH)
    right = models.BooleanField()
    # A name rather than a key, so that it outlives the account.
    decided_by = models.CharField(max_length=150, blank=True)
    decided_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lang", "foreign", "english"], name="one_word_pair")
        ]
        verbose_name = _("corrected translation")
        verbose_name_plural = _("corrected translations")

    def __str__(self) -> str:
        return f"{self.foreign} ({self.lang}) {'=' if self.right else '≠'} {self.english} (en)"


@receiver(pre_delete, sender=LocalTerm)
def _withdraw_with_its_term(instance: LocalTerm, **signal: Any) -> None:
    """An admin can remove a mined term on the Terminology page."""
    Proposal.objects.filter(local_term=instance).update(
        state=ProposalState.WITHDRAWN,
        automatic=False,
        decided_by="",
        decided_at=timezone.now(),
        decision=None,
    )
