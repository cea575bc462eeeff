"""The folder that holds all state, and the processes that use it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import BaseFileLock, FileLock, Timeout

# Holds a locked file for each process. The system frees the lock, however the process ends.
RUNNING = "running"
_held: list[BaseFileLock] = []


def prepare_home() -> None:
    """Creates the database, or migrates it to today's schema."""
    # Two commands may meet a new home at the same moment.
    with _home_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


def register_process(command: str) -> None:
    """Marks the home as used by this process for as long as it lives. It may be repeated."""
    file = str(settings.HOME / RUNNING / f"{command}-{os.getpid()}.lock")
    with other_processes():
        if all(lock.lock_file != file for lock in _held):
            _held.append(FileLock(file))
            _held[-1].acquire()


@contextmanager
def other_processes() -> Iterator[list[str]]:
    """The commands that run on this home, as in "serve (PID 12)". None starts during the block."""
    with _home_lock():
        (settings.HOME / RUNNING).mkdir(exist_ok=True)
        own, others = {lock.lock_file for lock in _held}, []
        for file in sorted((settings.HOME / RUNNING).glob("*.lock")):
            if str(file) in own:
                continue
            try:
                with FileLock(file, blocking=False):
                    pass
                file.unlink(missing_ok=True)
            except Timeout:
                command, _dash, pid = file.stem.rpartition("-")
                others.append(f"{command} (PID {pid})")
        yield others


def _home_lock() -> BaseFileLock:
    return FileLock(settings.HOME / "migrate.lock")
