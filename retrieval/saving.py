"""Saved searches, and what has arrived since their owner last looked."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _

from jobs.core.errors import UserError
from retrieval.core.engine import IndexUnavailable
from retrieval.core.reading import MAX_CHARACTERS
from retrieval.core.syntax import without_concept_ids
from retrieval.models import IndexedDocument, SavedSearch
from retrieval.parameters import Criteria

MOST_SAVED = 50


@dataclass(frozen=True)
class Watch:
    """A saved search as its owner sees it."""

    row: SavedSearch

    @cached_property
    def criteria(self) -> Criteria:
        return Criteria.salvaged(QueryDict(self.row.parameters))[0]

    @property
    def title(self) -> str:
        return without_concept_ids(self.criteria["q"])

    @property
    def seen_at(self) -> datetime:
        return self.row.seen_at

    @cached_property
    def new_count(self) -> int | None:
        """Full matches. None while the index is being built, or if a named corpus is gone."""
        try:
            return self.criteria.search(self.row.user, self.row.seen).results.full_count
        except (IndexUnavailable, UserError):
            return None


def saved_by(user: User) -> QuerySet[SavedSearch]:
    return SavedSearch.objects.filter(user=user).select_related("user")


def saved_as(user: User, criteria: Criteria) -> SavedSearch | None:
    return saved_by(user).filter(parameters=_stored(criteria)).first()


@transaction.atomic
def save(user: User, criteria: Criteria) -> SavedSearch:
    """Saving a search again changes nothing."""
    if not criteria["q"]:
        raise UserError(_("There is no query to save."))
    criteria.corpora(user)
    if existing := saved_as(user, criteria):
        return existing
    if saved_by(user).count() >= MOST_SAVED:
        message = _("You have %(number)s saved searches. Delete one to save another.")
        raise UserError(message % {"number": MOST_SAVED})
    last = _last_indexed()
    return SavedSearch.objects.create(
        user=user, parameters=_stored(criteria), seen=last, seen_before=last
    )


def mark_seen(saved: SavedSearch) -> Criteria:
    """Returns the search for what was new until now."""
    # A second click must not empty the list that the first one opened.
    if (last := _last_indexed()) > saved.seen:
        saved.seen_before, saved.seen = saved.seen, last
    saved.save()
    return Watch(saved).criteria.but(new=saved.pk)


def _stored(criteria: Criteria) -> str:
    return criteria.but(q=criteria["q"][:MAX_CHARACTERS].strip(), new=None).encoded


def _last_indexed() -> int:
    """Not the last imported: a document that cannot be found yet has not been seen."""
    written = IndexedDocument.objects.filter(index__live=True).exclude(edition="")
    return written.aggregate(last=Max("key"))["last"] or 0
