"""What a worker does: it takes jobs from the table or from Celery, and keeps house."""

import logging
import os
import threading
import time

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

from jobs import broker, queue
from jobs.files import disk
from jobs.running import execute
from jobs.workers.presence import report_alive

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.2
WATCH_SECONDS = 3
HOUSEKEEPING_SECONDS = 3600


def assist(parent: int) -> None:
    """Runs one job's batches. Newest first, which leaves a head start for when all else is done."""
    batches = queue.startable().filter(parent=parent).order_by("-pk").values_list("pk", flat=True)
    while True:
        if not any(map(execute, batches[:5])):
            time.sleep(POLL_SECONDS)


def work_forever() -> None:
    """Takes jobs until the process is stopped: from Redis if one is set, else from the table."""
    threading.Thread(target=_watch, daemon=True).start()
    threading.Thread(target=_keep_house, daemon=True).start()
    if settings.REDIS_URL:
        _work_for_celery()
    else:
        _poll()


def _work_for_celery() -> None:
    app = broker.app()
    app.task(name=broker.TASK)(execute)
    connection.close()
    app.worker_main(
        [
            *("worker", "--loglevel=WARNING", "--without-gossip", "--without-mingle"),
            *(f"--concurrency={settings.WORKERS}", f"--hostname={os.getpid()}@%h"),
        ]
    )


def _poll() -> None:
    while True:
        try:
            if job := queue.startable().first():
                execute(job.pk)
            else:
                time.sleep(POLL_SECONDS)
        except DatabaseError as error:
            if not disk.ran_full(error):
                raise
            # A job whose end could not be recorded is taken up again when its lease has ended.
            logger.warning(disk.full_message())
            time.sleep(WATCH_SECONDS)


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
            report_alive()
            queue.recover()
            queue.forget_old_refreshes()
            # Redis may have lost its messages. A repeated one is harmless.
            waiting = queue.startable()
            broker.announce(waiting.values_list("pk", flat=True)[: settings.WORKERS])
        except DatabaseError as error:
            logger.warning("The database cannot be reached: %s", error)
        connection.close()
        time.sleep(WATCH_SECONDS)
