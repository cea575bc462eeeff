"""Finished evaluations. Their rows are written once, and only erasure takes words out."""

from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.message_fields import MessageField
from evaluation.core.measures.definitions import EvaluationKind
from evaluation.core.measures.resampling import Figure
from evaluation.core.measures.tallies import Case, Tally
from evaluation.models.gold import GoldSet


class Unchanging(models.Model):
    """A row that refuses to be saved twice, so that a cited figure stays as it was."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A finished run never changes.")
        super().save(*args, **kwargs)


class EvaluationRun(Unchanging):
    """One evaluation of one kind, with all that its figures depended on."""

    kind = models.CharField(
        max_length=20, choices=[(kind.value, kind.value) for kind in EvaluationKind]
    )
    created_at = models.DateTimeField(default=timezone.now)
    # A job that is taken up again after a crash skips the kinds that it has stored.
    job_number = models.PositiveBigIntegerField()
    seed = models.PositiveBigIntegerField()
    code_version = models.TextField()
    terminology = models.JSONField()
    # All that the system could learn from: id, name, revision and whether it was public.
    corpora = models.JSONField()
    settings = models.JSONField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("evaluation-run", args=[self.pk])


class Result(Unchanging):
    """One system on one data set, or the reason why it could not be measured."""

    run = models.ForeignKey(EvaluationRun, models.CASCADE, related_name="results")
    dataset = models.TextField(blank=True)
    gold_set = models.ForeignKey(GoldSet, models.SET_NULL, null=True, related_name="results")
    # The gold set's id, digest, origin and credit at the time, `unasked` and `without_journal`.
    gold = models.JSONField(default=dict)
    # The keys of the corpora that it tells of. Only those who see them all see the result.
    corpora = models.JSONField(default=list)
    # Pairs of a corpus's key and the number of gold texts that are also in it.
    overlap = models.JSONField(default=list)
    # In retrieval, the topics' and the documents' language, as in "de-en".
    lang = models.TextField(blank=True)
    system = models.TextField(blank=True)
    # A window or a category.
    slice = models.TextField(blank=True)
    problem = MessageField(blank=True)
    size = models.PositiveIntegerField(default=0)
    # Measure to value, low and high.
    measured = models.JSONField(default=dict)
    items = models.JSONField(default=list)
    counts = models.JSONField(default=dict)
    cases = models.JSONField(default=list)
    trec_run = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return " ".join(filter(None, (self.dataset, self.lang, self.system, self.slice)))

    def get_absolute_url(self) -> str:
        return reverse("evaluation-result", args=[self.pk])

    @property
    def kind(self) -> EvaluationKind:
        return EvaluationKind(self.run.kind)

    @property
    def figures(self) -> dict[str, Figure]:
        """Each measure's value and interval, by name."""
        return {name: Figure(*figure) for name, figure in self.measured.items()}

    @property
    def is_undefined(self) -> bool:
        """Whether no figure has a value, as for a system that does not apply to the data."""
        return all(figure.value is None for figure in self.figures.values())

    @property
    def tally(self) -> Tally:
        """The counts by item, without the cases."""
        return Tally(self.items, self.counts)

    def read_cases(self) -> list[Case]:
        """Unpacks the stored errors and examples."""
        return [Case(**case) for case in self.cases]
