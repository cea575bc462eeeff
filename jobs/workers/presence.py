"""Which workers are alive, so that a page can say why a job does not move."""

from datetime import timedelta

from django.utils import timezone

from jobs.core.processes import has_died, process_name
from jobs.models import Worker

SILENT_SECONDS = 20


def report_alive() -> None:
    """Records that this worker runs, and forgets those that have been silent for an hour."""
    now = timezone.now()
    Worker.objects.update_or_create(name=process_name(), defaults={"seen_at": now})
    Worker.objects.filter(seen_at__lt=now - timedelta(hours=1)).delete()


def live_workers() -> list[str]:
    """Names the workers, on any machine, that were heard of lately and are not known to be dead."""
    recently = timezone.now() - timedelta(seconds=SILENT_SECONDS)
    heard = Worker.objects.filter(seen_at__gt=recently).values_list("name", flat=True)
    return [name for name in heard if not has_died(name)]
