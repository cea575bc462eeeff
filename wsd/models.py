"""Documents' derived annotations, and the corrections that curators made to them."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus.models import Document
from wsd.core.analysis import Analysis, unpack_mention
from wsd.core.corrections import Edit


class Annotation(models.Model):
    """All words and mentions of one document. Derived: any row can be made again."""

    document = models.OneToOneField(
        Document, models.CASCADE, primary_key=True, related_name="annotation"
    )
    # What the row was made from: the document, and the terminology with its models.
    digest = models.CharField(max_length=64)
    stamp = models.CharField(max_length=40)
    # Changes only when the content does, so that unchanged documents are not indexed again.
    edition = models.CharField(max_length=40)
    # A line of norms for each version, in which the database can look for a new term's words.
    words = models.TextField()
    # [language, title length, mentions, removed mentions] for each version.
    versions = models.JSONField()

    class Meta:
        # Finding stale rows must not read the wide ones.
        indexes = [
            models.Index(fields=["document", "digest", "stamp", "edition"], name="annotation_state")
        ]

    def analyses(self) -> list[Analysis]:
        """Unpacks the row into an analysis for each of the document's languages."""
        analyses = []
        lines = self.words.split("\n")
        # A row that waits to be annotated again may lack the last list.
        for line, (lang, title_length, *packed) in zip(lines, self.versions, strict=True):
            mentions, *removed = (list(map(unpack_mention, rows)) for rows in packed)
            analyses.append(Analysis(lang, line.split(), mentions, title_length, *removed))
        return analyses


class AppliedTerms(models.Model):
    """The added and blocked terms that the annotations already reflect; a single row."""

    # [added or blocked, concept, language, text]
    terms = models.JSONField(default=list)


class Correction(models.Model):
    """A curator's decision about one place in a document. It outlives re-annotation."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="corrections")
    lang = models.CharField(max_length=10)
    start = models.PositiveIntegerField()
    words = models.TextField()
    # The text around the words, by which they are found again after the document has changed.
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    # Empty: these words name no concept.
    concept = models.TextField(blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("correction by a curator")
        verbose_name_plural = _("corrections by curators")

    @property
    def edit(self) -> Edit:
        return Edit(self.lang, self.start, self.words, self.before, self.after, self.concept)
