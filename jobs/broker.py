"""Tells Celery workers about jobs. Without Redis the embedded worker finds them in the table."""

import logging
from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)
TASK = "muchmore.run_job"


def announce(job_ids: Iterable[int]) -> None:
    if settings.REDIS_URL:
        transaction.on_commit(partial(_send, list(job_ids)))


def _send(job_ids: list[int]) -> None:
    from kombu.exceptions import OperationalError

    from jobs.celery import app

    try:
        for job_id in job_ids:
            app.send_task(TASK, args=[job_id], retry=False)
    except OperationalError as error:
        # Nothing is lost: workers announce waiting jobs again.
        logger.warning("Redis cannot be reached; jobs wait in the database: %s", error)
