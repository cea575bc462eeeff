"""Workers in child processes, which `serve` and long jobs start where there is no Celery."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings


def start_worker(*options: str) -> subprocess.Popen[bytes]:
    """Starts a worker in a child process, which ends when this process does."""
    # Our packages go first: a checkout may not be installed, and their names are common.
    path = os.pathsep.join(filter(None, [str(settings.PACKAGE.parent), os.getenv("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, *settings.WORKER_COMMAND, "--child", *options],
        env={**os.environ, "MUCHMORE_HOME": str(settings.HOME), "PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
    )


def end_with_parent() -> None:
    """Ends this process when its standard input closes, as it does however the parent dies."""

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
