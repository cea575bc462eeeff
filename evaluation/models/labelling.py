"""Sampled occurrences of ambiguous terms, and the senses that people give them."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.roles import Visitor
from corpus.core import limits
from corpus.models import Corpus, Document
from evaluation.models.gold import GoldSet


class LabellingQuerySet(models.QuerySet["Labelling"]):
    """Selects labellings by reader."""

    def visible_to(self, user: Visitor) -> "LabellingQuerySet":
        """Keeps the labellings whose corpus the user may read."""
        return self.filter(corpus__in=Corpus.objects.visible_to(user))


class Labelling(models.Model):
    """A sample of ambiguous occurrences that people label, to make a gold set of senses."""

    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="labellings")
    lang = models.CharField(max_length=10)
    seed = models.PositiveIntegerField()
    # Once a gold set shows the answers, no label could be given blind.
    closed = models.BooleanField(default=False)
    # Nor once everyone sees the labels on which people differ.
    adjudicating = models.BooleanField(default=False)
    gold_set = models.ForeignKey(GoldSet, models.SET_NULL, null=True, blank=True, related_name="+")
    # A job that is taken up again after a crash finds its sample by this.
    job_number = models.PositiveBigIntegerField(null=True, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = LabellingQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("labelling of senses")
        verbose_name_plural = _("labellings of senses")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("labelling-terms", args=[self.pk])

    @property
    def is_blind(self) -> bool:
        """Whether people still label, each without seeing the others' labels."""
        return not (self.closed or self.adjudicating)


class Occurrence(models.Model):
    """An ambiguous term to label, with a copy of its text and nothing of the system's choice."""

    labelling = models.ForeignKey(Labelling, models.CASCADE, related_name="occurrences")
    term = models.TextField()
    # The id under which the document was imported.
    document = models.CharField(max_length=limits.ID_CHARACTERS)
    # The copy goes with its document.
    source = models.ForeignKey(Document, models.CASCADE, null=True, related_name="occurrences")
    text = models.TextField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    # Sorted by id, since the system's order would give its choice away.
    candidates = models.JSONField()
    subdomain = models.TextField(blank=True)
    # [language, title, body]
    translation = models.JSONField(null=True, blank=True)
    # Where people differ: who decided, and on which concept, which is empty for "unspecified".
    settled_by = models.CharField(max_length=150, blank=True)
    settled = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("occurrence drawn for labelling")
        verbose_name_plural = _("occurrences drawn for labelling")


class Label(models.Model):
    """One person's choice of a sense for an occurrence."""

    occurrence = models.ForeignKey(Occurrence, models.CASCADE, related_name="labels")
    # A name, not a key: agreement must stay as it is when an account is deleted.
    username = models.CharField(max_length=150)
    # Empty for "unspecified".
    concept = models.TextField(blank=True)

    class Meta:
        verbose_name = _("sense label by a researcher")
        verbose_name_plural = _("sense labels by researchers")
        constraints = [
            models.UniqueConstraint(fields=["occurrence", "username"], name="one_label_per_person")
        ]
