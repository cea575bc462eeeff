"""Doing a worker's work inside the test's process."""

from jobs import queue
from jobs.running import execute


def work_off():
    """Runs jobs until none can be started."""
    while ids := list(queue.startable().values_list("pk", flat=True)[:5]):
        any(map(execute, ids))
