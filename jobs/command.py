"""The base of all commands: clean errors, and jobs that are seen through with a progress bar."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.models import Q
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from jobs import queue
from jobs.core.errors import ServiceDown, UserError
from jobs.files import disk
from jobs.models import Job, State
from jobs.running import execute

PLAIN_REPORT_SECONDS = 5


class Command(BaseCommand):
    """A command that reports errors without a traceback, and can run a job to its end."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color", "--skip-checks"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        except BrokenPipeError:
            # The reader left, as `head` does; without this, Python complains again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)
        except CommandError:
            raise
        except Exception as error:
            if disk.ran_full(error):
                raise CommandError(disk.full_message()) from None
            if isinstance(error, UserError | ServiceDown):
                raise CommandError(str(error)) from None
            raise

    def run_job(self, kind: str, title: str, **arguments: Any) -> dict[str, Any]:
        """Runs a job and the refresh after it, and returns the job's result."""
        job = self._see_through(queue.enqueue_here(kind, title, arguments))
        try:
            if job.follow_up:
                self._see_through(job.follow_up)
        except UserError:
            # The job's own fault comes first, and is often the cause.
            if job.state == State.DONE:
                raise
        finally:
            self._report(job)
        if job.state != State.DONE:
            raise UserError(job.error or "The job was cancelled.")
        return job.result

    def _report(self, job: Job) -> None:
        for warning in job.result.get("warnings", ()):
            self.stderr.write(warning, style_func=str)
        if summary := job.result.get("summary"):
            self.stderr.write(summary, style_func=str)

    def refresh(self) -> None:
        """Brings annotations, models and index up to date, and waits for that."""
        self._see_through(queue.request_refresh())

    def _see_through(self, job: Job) -> Job:
        """Runs the job here, and those ahead of it in its lane, unless a worker is quicker."""
        ours = Q(pk=job.pk) | (Q(lane=job.lane, pk__lt=job.pk) if job.lane else Q())
        try:
            with _progress_bar(job):
                while job.unfinished:
                    queue.recover()
                    ready = queue.startable().filter(ours).values_list("pk", flat=True)
                    if not any(map(execute, ready)):
                        time.sleep(0.1)
                    job.refresh_from_db()
        except KeyboardInterrupt:
            if job.kind != queue.REFRESH:
                queue.cancel(job)
                job.refresh_from_db()
                self._report(job)
            raise
        if job.kind == queue.REFRESH and job.state != State.DONE:
            raise UserError(f"Annotations and index were not updated. {job.error}")
        return job


@contextmanager
def _progress_bar(job: Job) -> Iterator[None]:
    """Follows the job's row, so it is the same whichever process does the work."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    bar = Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    task = bar.add_task(job.title, total=None)
    ended = threading.Event()

    def follow() -> None:
        row = Job.objects.filter(pk=job.pk).values_list("step", "done", "total")
        while not ended.wait(0.3 if console.is_terminal else PLAIN_REPORT_SECONDS):
            step, done, total = row.get()
            bar.update(task, description=step or job.title, completed=done, total=total or None)
            if not console.is_terminal:
                share = f": {done / total:.0%}" if total else ""
                print(f"{step or job.title}{share}", file=sys.stderr)
        connection.close()

    follower = threading.Thread(target=follow, daemon=True)
    with bar:
        follower.start()
        try:
            yield
        finally:
            ended.set()
            follower.join()
