"""Uploaded files that no waiting or running job needs: listing, removing and expiring them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.roles import Visitor
from accounts.services import audit
from corpus.models import Upload
from corpus.services.uploads import ABANDONED_AFTER
from jobs.files import uploads
from jobs.models import STOPPED, Job, State

KEPT_FOR_RETRY = timedelta(days=14)
# A younger file without a job may belong to a request that is still being answered.
IN_TRANSIT = timedelta(minutes=10)


@dataclass(frozen=True)
class Leftover:
    """The files of a stopped job or an unconfirmed preview, or one file that has neither."""

    names: list[str]
    expires_at: datetime
    job: Job | None = None
    preview: Upload | None = None

    @property
    def key(self) -> str:
        """The folder of its first file, by which a form names it."""
        return self.names[0].partition("/")[0]

    @property
    def file_names(self) -> str:
        return ", ".join(name.partition("/")[2] for name in self.names)

    @property
    def size(self) -> int:
        """The bytes of all its files."""
        return sum(uploads.size_of(name) or 0 for name in self.names)


def leftovers() -> Iterator[Leftover]:
    """All leftovers: those of previews, those of jobs, then stray files."""
    # Read in the order in which an upload changes hands, so that none in use looks stray.
    strays = uploads.in_home()
    previews = list(Upload.objects.all())
    jobs = list(Job.objects.exclude(state=State.DONE).filter(arguments__has_key="uploads"))
    for held in previews:
        yield Leftover(held.files, held.created_at + ABANDONED_AFTER, preview=held)
    needed = {name for job in jobs if job.unfinished for name in job.uploads}
    for job in jobs:
        kept = [n for n in job.uploads if n not in needed and uploads.size_of(n) is not None]
        if kept:
            yield Leftover(kept, (job.finished_at or job.created_at) + KEPT_FOR_RETRY, job=job)
    owned = {name for held in previews for name in held.files}
    owned.update(name for job in jobs for name in job.uploads)
    for name in sorted(strays.keys() - owned):
        written = datetime.fromtimestamp(strays[name], UTC)
        if written < timezone.now() - IN_TRANSIT:
            yield Leftover([name], written + ABANDONED_AFTER)


def remove(admin: Visitor, leftover: Leftover) -> bool:
    """Deletes the files. False if a job has taken them up meanwhile."""
    if removed := _discard(leftover):
        # Without the files' names, which may be those of patients and would stay for good.
        owner = leftover.job.title if leftover.job else leftover.preview and leftover.preview.name
        audit.record(admin, "removed leftover upload", owner or "")
    return removed


def expire() -> None:
    """Deletes the leftovers whose time is up."""
    for leftover in list(leftovers()):
        if leftover.expires_at <= timezone.now():
            _discard(leftover)


@transaction.atomic
def _discard(leftover: Leftover) -> bool:
    stopped = Job.objects.select_for_update().filter(state__in=STOPPED)
    if leftover.job and not stopped.filter(pk=leftover.job.pk).first():
        return False
    if leftover.preview and not Upload.objects.filter(pk=leftover.preview.pk).delete()[0]:
        return False
    uploads.discard(leftover.names)
    return True
