from django.db import models


class AuditEntry(models.Model):
    """One change that a person made."""

    at = models.DateTimeField(auto_now_add=True)
    # A name rather than a key, so that the entry outlives the account.
    username = models.CharField(max_length=150)
    action = models.TextField()
    subject = models.TextField()

    class Meta:
        ordering = ["-pk"]
