"""Gold sets: the right answers against which the system is measured."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.roles import Role, Visitor, has_role
from corpus.core import limits
from corpus.models import Corpus
from evaluation.core.gold import GoldInstance, GoldText, GoldTopics
from evaluation.core.gold_storage import unpack_instance, unpack_text
from terminology.releases import has_real_terms


class GoldSetQuerySet(models.QuerySet["GoldSet"]):
    def in_use(self) -> "GoldSetQuerySet":
        """The starter's sets give way to the first real terminology."""
        return (self.filter(sample=False) if has_real_terms() else self).defer("items")

    def visible_to(self, user: Visitor) -> "GoldSetQuerySet":
        if has_role(user, Role.ADMIN):
            return self.in_use()
        corpora = Corpus.objects.visible_to(user)
        return self.in_use().filter(
            models.Q(sampled_from=None) | models.Q(sampled_from__in=corpora),
            models.Q(judged_on="") | models.Q(judged_on__in=corpora.values("name")),
        )


class GoldSet(models.Model):
    class Kind(models.TextChoices):
        ANNOTATION = "annotation", _("Annotation")
        SENSES = "senses", _("Senses")
        RETRIEVAL = "retrieval", _("Retrieval")

    class Origin(models.TextChoices):
        PEOPLE = "people", _("labelled by people")
        AUTOMATIC = "automatic", _("labelled automatically")
        MODEL_TRANSLATED = "model-translated", _("model-translated")
        MODEL_LABELLED = "model-labelled", _("model-labelled")
        MADE_UP = "made-up", _("made-up sample")
        UNSTATED = "unstated", _("origin not stated")

    # Not unique: a refusal would give away the name of a set that one may not see.
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    kind = models.CharField(max_length=20, choices=Kind)
    origin = models.CharField(max_length=20, choices=Origin, default=Origin.UNSTATED)
    # Language to origin, for topics whose origin is not the set's.
    topic_origins = models.JSONField(default=dict, blank=True)
    credit = models.TextField(blank=True)
    # Of the content alone.
    digest = models.CharField(max_length=64)
    # The made-up starter.
    sample = models.BooleanField(default=False)
    # Came from a bundle, whose next load may replace it.
    bundled = models.BooleanField(default=False)
    # The set quotes this corpus's texts.
    sampled_from = models.ForeignKey(
        Corpus, models.CASCADE, null=True, blank=True, related_name="gold_sets"
    )
    # A corpus's name, so that judgements outlast deleting and importing it again.
    judged_on = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    languages = models.JSONField(default=list)
    # Texts, instances or judged topics.
    size = models.PositiveIntegerField(default=0)
    items = models.JSONField()
    warnings = models.JSONField(default=list, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = GoldSetQuerySet.as_manager()

    class Meta:
        ordering = ["kind", "name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("gold-set", args=[self.pk])

    def origin_of(self, lang: str = "") -> str:
        return str(self.Origin(self.topic_origins.get(lang, self.origin)).label)

    def other_origins(self) -> list[tuple[str, str]]:
        """The languages whose origin is not the set's, each with its label."""
        own = self.origin_of()
        return [(lang, label) for lang in self.languages if (label := self.origin_of(lang)) != own]

    def content(self) -> list[GoldText] | list[GoldInstance] | GoldTopics:
        if self.kind == self.Kind.ANNOTATION:
            return [unpack_text(row) for row in self.items]
        if self.kind == self.Kind.SENSES:
            return [unpack_instance(row) for row in self.items]
        return GoldTopics(**self.items)
