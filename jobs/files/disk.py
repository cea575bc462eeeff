"""Telling a full disk from other faults."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator

from django.conf import settings

from jobs.core.errors import ServiceDown, UserError
from linguistics.messages import Message, message

# With less room than this, even a small transaction may fail.
LEAST_FREE_BYTES = 1024 * 1024
POSTGRESQL_DISK_FULL = "53100"


def full_message() -> Message:
    """Returns what commands, jobs and pages say when a write found no room."""
    return message(
        "The disk is full. What was stored before is safe. Free some space, then try again."
    )


def is_full() -> bool:
    """Whether the home's disk has next to no room at this moment."""
    if not (settings.configured and settings.HOME.is_dir()):
        return False
    return shutil.disk_usage(settings.HOME).free < LEAST_FREE_BYTES


def ran_full(error: BaseException) -> bool:
    """Whether this error, or one that led to it, comes from a full disk."""
    if any(map(_says_full, _chain(error))):
        return True
    # Some libraries report only that a write failed.
    return not isinstance(error, UserError | ServiceDown) and is_full()


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _says_full(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        # tantivy passes on the system's words, without the number.
        or (isinstance(error, ValueError) and os.strerror(errno.ENOSPC) in str(error))
    )
