"""Tells Celery workers about jobs. Without Redis the embedded worker finds them in the table."""

import logging
from collections.abc import Iterable
from functools import cache, partial

import celery
from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)
TASK = "muchmore.run_job"


@cache
def app() -> "celery.Celery":
    """Returns the Celery application. It is made on first use, as Celery is slow to load.

    Senders know the task by its name alone; a worker registers it when it starts.
    """
    made = celery.Celery("muchmore", broker=settings.REDIS_URL or "memory://")
    made.conf.update(
        task_ignore_result=True,
        worker_prefetch_multiplier=1,
        worker_hijack_root_logger=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"max_retries": 0, "socket_connect_timeout": 2},
    )
    return made


def announce(job_ids: Iterable[int]) -> None:
    """Sends a message for each job once the transaction has committed, so that its row is there."""
    if settings.REDIS_URL:
        transaction.on_commit(partial(_send, list(job_ids)))


def _send(job_ids: list[int]) -> None:
    try:
        for job_id in job_ids:
            app().send_task(TASK, args=[job_id], retry=False)
    except OperationalError as error:
        # Nothing is lost: workers announce waiting jobs again.
        logger.warning("Redis cannot be reached; jobs wait in the database: %s", error)
