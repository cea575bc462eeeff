from django.db import models

from corpus.models import Document
from wsd.core.analysis import Analysis, unpack_mention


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
    # A line of keys for each version, in which the database can look for a new term's words.
    words = models.TextField()
    # [language, title length, mentions] for each version.
    versions = models.JSONField()

    class Meta:
        # Finding stale rows must not read the wide ones.
        indexes = [
            models.Index(fields=["document", "digest", "stamp", "edition"], name="annotation_state")
        ]

    def analyses(self) -> list[Analysis]:
        return [
            Analysis(lang, line.split(), [unpack_mention(row) for row in rows], title_length)
            for line, (lang, title_length, rows) in zip(
                self.words.split("\n"), self.versions, strict=True
            )
        ]


class AppliedTerms(models.Model):
    """The added and blocked terms that the annotations already reflect; a single row."""

    # [added or blocked, concept, language, text]
    terms = models.JSONField(default=list)
