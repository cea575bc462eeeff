"""Taking an imported file out of use, with what that costs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop

from accounts.guards.stale_forms import State
from accounts.roles import Visitor
from accounts.services import audit
from jobs.core.errors import UserError
from jobs.models import Job
from jobs.queue import enqueue
from linguistics.messages import Message, joined, message
from terminology import lexicon
from terminology.core.readers.formats import (
    COINDEXING_FORMATS,
    LINK_FORMATS,
    WORDING_FORMATS,
    ReleaseFormat,
)
from terminology.models import LocalTerm, Release
from terminology.services import releases


@dataclass(frozen=True)
class Rollback:
    """What taking one release out of use would do now."""

    release: Release
    # Those that it superseded.
    returning: list[Release]
    # The files with terms that are in use afterwards.
    staying: list[Release]

    @property
    def is_last(self) -> bool:
        """No real terminology is left afterwards."""
        return _has_concepts(self.release) and not any(map(_is_real, self.staying))

    @property
    def leaves_sample(self) -> bool:
        return any(each.sample for each in self.staying)

    @property
    def has_links(self) -> bool:
        """Links to MeSH may rest on this file, or lead to its concepts."""
        return self.release.format not in (*COINDEXING_FORMATS, ReleaseFormat.CUI_TABLE)

    @property
    def lost_languages(self) -> list[str]:
        """The languages in which no file with terms is left afterwards."""
        kept = {lang for each in self.staying for lang in each.terms}
        return [lang for lang in self.release.terms if lang not in kept]

    @property
    def local_terms(self) -> int:
        """How many local and mined terms name a concept that only this file has terms for."""
        thesaurus = lexicon.current().thesaurus
        named = map(thesaurus.resolve, LocalTerm.objects.values_list("concept", flat=True))
        return sum(
            {term.source for term in thesaurus.record(id).terms} == {self.release.name}
            for id in named
            if id in thesaurus
        )

    @property
    def state(self) -> State:
        """What its confirmation was drawn from."""
        return {
            gettext_noop("The terminology that stays"): sorted(each.name for each in self.staying)
        }


def plan(release: Release) -> Rollback:
    """Works out what rolling back would do. Raises a UserError unless the release is in use."""
    if release.state != Release.State.LIVE:
        raise UserError(message("Only a file that is in use can be rolled back."))
    afterwards = Release.objects.filter(Q(state=Release.State.LIVE) | Q(successor=release))
    with_terms = list(filter(_has_terms, afterwards.exclude(pk=release.pk)))
    if any(map(_is_real, with_terms)):
        with_terms = [each for each in with_terms if not each.sample]
    return Rollback(release, list(release.predecessors.all()), with_terms)


def queue(user: Visitor, release: Release) -> Job:
    """Queues the rollback of a release.

    The job remembers which files were to stay, as it may run or be tried again much later.
    """
    staying = [each.pk for each in plan(release).staying]
    title = message("Roll back {name}", name=release.name)
    return enqueue("roll_back_release", title, user, release=release.pk, staying=staying)


@transaction.atomic
def roll_back(user: Visitor | None, number: int, staying: Collection[int]) -> Message:
    """Takes a release out of use, and says what happened. Doing so again changes nothing."""
    release = releases.listed().select_for_update().filter(pk=number).first()
    if release is None:
        raise UserError(message("Only a file that is in use can be rolled back."))
    if release.state == Release.State.WITHDRAWN:
        return message("{name} was already out of use.", name=release.name)
    rollback = plan(release)
    _check_that_they_stay(staying, rollback.staying)
    release.predecessors.update(state=Release.State.LIVE, successor=None)
    release.state = Release.State.WITHDRAWN
    release.save(update_fields=["state"])
    audit.record(user, gettext_noop("roll back release"), release)
    done = [message("{name} is no longer in use.", name=release.name)]
    if rollback.returning:
        done.append(message("The file that it superseded is in use again."))
    return joined(" ", done)


def _check_that_they_stay(agreed: Collection[int], staying: Sequence[Release]) -> None:
    if not set(agreed) <= {each.pk for each in staying}:
        raise UserError(
            message(
                "Nothing was rolled back, because a file that was to stay is no longer in use. "
                "Confirm it again on the Terminology page."
            )
        )


def _has_terms(release: Release) -> bool:
    return release.format not in (*COINDEXING_FORMATS, *LINK_FORMATS)


def _has_concepts(release: Release) -> bool:
    return _has_terms(release) and release.format not in WORDING_FORMATS


def _is_real(release: Release) -> bool:
    return _has_concepts(release) and not release.sample
