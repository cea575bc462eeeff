"""Searches that users keep."""

from django.conf import settings
from django.db import models


class SavedSearch(models.Model):
    """A user's query with its filters, and how far they have seen its matches."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The query string of the search page, without the corpus filter.
    parameters = models.TextField()
    # That filter, by key: names change and are used again. A deleted corpus's key stays, or the
    # search would widen to all corpora.
    corpora = models.JSONField(default=list)
    # As `arrivals` keeps them. Documents above `seen` are new; those above `seen_before`
    # were new when the user last looked, and stay listed while they page through them.
    seen = models.JSONField(default=dict)
    seen_before = models.JSONField(default=dict)
    seen_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-pk"]
