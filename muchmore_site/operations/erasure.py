"""The refresh's last stage: wiping the words of deleted documents from the home's files."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from django.db import connection
from django.utils.translation import gettext_noop

from corpus.models import Erasure
from evaluation.services.erasure import erase as erase_from_evaluation
from jobs import artefacts, broker
from jobs.core.errors import UserError
from jobs.models import UNFINISHED, Job, State
from jobs.queue import IMPORTS, REFRESH, request_refresh
from jobs.registry import job
from jobs.running import Run
from linguistics.messages import message
from mining.services import alignment
from muchmore_site.operations import backups
from retrieval import index

STEP = gettext_noop("Erasing deleted documents")
RESUME = "resume_erasing"
# Waiting for readers holds up writers, so it is done in short spells.
CHECKPOINT_SECONDS = 1
CHECKPOINT_TRIES = 30


def erase(run: Run, erasures: Sequence[Erasure]) -> None:
    """Honours the erasures that the earlier stages have seen. They stay until all is wiped."""
    if not erasures or _wait_for_other_lanes():
        return
    run.progress(0, 0, STEP)
    corpora = sorted({erasure.corpus_id for erasure in erasures})
    erase_from_evaluation(corpora)
    index.erase(run, corpora)
    # Indexing may have taken long enough for such a job to begin building something.
    if _wait_for_other_lanes():
        return
    alignment.clear_away(run)
    artefacts.remove_unused_builds()
    backups.remove_leftovers()
    # A batch's result holds the words that it has read.
    batches = Job.objects.exclude(parent=None)
    batches.exclude(parent__state=State.RUNNING).delete()
    batches.filter(parent=run.job).delete()
    if _wipe_database(run):
        Erasure.objects.filter(pk__in=[erasure.pk for erasure in erasures]).delete()
    else:
        request_refresh()


@job(RESUME)
def resume_erasing(run: Run) -> dict[str, Any]:
    """Has a refresh follow the job ahead of it in its lane."""
    return {}


def _wait_for_other_lanes() -> bool:
    """A running job that mines or evaluates may still write what it read before the deletion."""
    running = Job.objects.filter(state=State.RUNNING).exclude(lane__in=("", REFRESH, IMPORTS))
    lanes = set(running.exclude(kind=RESUME).values_list("lane", flat=True))
    for lane in lanes:
        if not Job.objects.filter(kind=RESUME, lane=lane, state__in=UNFINISHED).exists():
            title = message("Finish erasing deleted documents")
            broker.announce([Job.objects.create(kind=RESUME, title=title, lane=lane).pk])
    return bool(lanes)


def _wipe_database(run: Run) -> bool:
    """Rewrites SQLite's file and empties its log. False while a reader holds on to old pages.

    `secure_delete` would not do: it leaves what was freed without it, and the log.
    """
    if connection.vendor != "sqlite":
        return True
    try:
        if not _empty_log(run):
            return False
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=60)) as database:
            database.execute("VACUUM")
        return _empty_log(run)
    except sqlite3.OperationalError as error:
        reason = message(
            "The deleted documents could not be wiped from the database file ({error}). "
            "That needs free disk space of twice its size. The next update tries again.",
            error=error,
        )
        raise UserError(reason) from None


def _empty_log(run: Run) -> bool:
    file = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(file, timeout=CHECKPOINT_SECONDS)) as database:
        for _ in range(CHECKPOINT_TRIES):
            busy, *_pages = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                return True
            run.progress(0, 0, STEP)
            time.sleep(CHECKPOINT_SECONDS)
    return False
