"""The Celery application."""

from celery import Celery
from django.conf import settings

from jobs.broker import TASK

app = Celery("muchmore", broker=settings.REDIS_URL or "memory://")
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": 2},
)


@app.task(name=TASK)
def run_job(job_id: int) -> None:
    from jobs.running import execute

    execute(job_id)
