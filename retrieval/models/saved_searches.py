from django.conf import settings
from django.db import models


class SavedSearch(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The query string of the search page.
    parameters = models.TextField()
    # Documents' keys only rise. Those above `seen` are new; those above `seen_before` were new
    # when the user last looked, and stay listed while they page through them.
    seen = models.BigIntegerField()
    seen_before = models.BigIntegerField()
    seen_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-pk"]
