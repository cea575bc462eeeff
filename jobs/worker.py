"""Worker processes: the embedded one that polls the table, and Celery's."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.module_loading import import_string

from jobs import broker, disk, queue
from jobs.core.processes import has_died, process_name
from jobs.models import Worker
from jobs.running import execute

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.2
WATCH_SECONDS = 3
SILENT_SECONDS = 20
HOUSEKEEPING_SECONDS = 3600


def start_worker(*options: str) -> subprocess.Popen[bytes]:
    """A worker in a child process, which ends when this process does."""
    return subprocess.Popen(
        [sys.executable, *settings.WORKER_COMMAND, "--child", *options],
        env={**os.environ, "MUCHMORE_HOME": str(settings.HOME)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
    )


def end_with_parent() -> None:
    def wait_for_closed_pipe() -> None:
        os.read(0, 1)
        os._exit(0)

    threading.Thread(target=wait_for_closed_pipe, daemon=True).start()


@contextmanager
def embedded_worker() -> Iterator[None]:
    """Keeps a worker running. It has a process of its own so that search stays quick."""
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.is_set():
            with start_worker() as process:
                while process.poll() is None and not stopping.wait(0.5):
                    pass
            stopping.wait(1)

    supervisor = threading.Thread(target=supervise, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def work_off() -> None:
    """Runs jobs until none can be started."""
    while ids := list(queue.startable().values_list("pk", flat=True)[:5]):
        any(map(execute, ids))


def assist(parent: int) -> None:
    """Runs one job's batches. Newest first, which leaves a head start for when all else is done."""
    batches = queue.startable().filter(parent=parent).order_by("-pk").values_list("pk", flat=True)
    while True:
        if not any(map(execute, batches[:5])):
            time.sleep(POLL_SECONDS)


def work_forever() -> None:
    from jobs.celery import app, run_job

    threading.Thread(target=_watch, daemon=True).start()
    threading.Thread(target=_keep_house, daemon=True).start()
    if settings.REDIS_URL:
        connection.close()
        app.worker_main(
            [
                *("worker", "--loglevel=WARNING", "--without-gossip", "--without-mingle"),
                *(f"--concurrency={settings.WORKERS}", f"--hostname={os.getpid()}@%h"),
            ]
        )
        return
    while True:
        try:
            if job := queue.startable().first():
                run_job(job.pk)
            else:
                time.sleep(POLL_SECONDS)
        except DatabaseError as error:
            if not disk.ran_full(error):
                raise
            # A job whose end could not be recorded is taken up again when its lease has ended.
            logger.warning(disk.full_message())
            time.sleep(WATCH_SECONDS)


def live_workers() -> list[str]:
    """The workers, on any machine, that were heard of lately and are not known to be dead."""
    recently = timezone.now() - timedelta(seconds=SILENT_SECONDS)
    heard = Worker.objects.filter(seen_at__gt=recently).values_list("name", flat=True)
    return [name for name in heard if not has_died(name)]


def _keep_house() -> None:
    while True:
        # Not at once: Celery forks its processes first.
        time.sleep(WATCH_SECONDS)
        for chore in settings.HOUSEKEEPING:
            try:
                import_string(chore)()
            except (DatabaseError, OSError) as error:
                logger.warning("%s has to wait: %s", chore, error)
        connection.close()
        time.sleep(HOUSEKEEPING_SECONDS)


def _watch() -> None:
    while True:
        try:
            now = timezone.now()
            Worker.objects.update_or_create(name=process_name(), defaults={"seen_at": now})
            Worker.objects.filter(seen_at__lt=now - timedelta(hours=1)).delete()
            queue.recover()
            queue.forget_old_refreshes()
            # Redis may have lost its messages. A repeated one is harmless.
            waiting = queue.startable()
            broker.announce(waiting.values_list("pk", flat=True)[: settings.WORKERS])
        except DatabaseError as error:
            logger.warning("The database cannot be reached: %s", error)
        connection.close()
        time.sleep(WATCH_SECONDS)
