"""A backup is a zip of the database, as an SQLite file, and of the uploads that wait for a job.

All else is derived. The file carries its own migration history, so later versions can read it.
"""

import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import DatabaseError, connection, connections
from django.utils import timezone
from filelock import FileLock, Timeout

from corpus.models import Corpus, Upload
from jobs import queue
from jobs.core.errors import FileError, UserError
from jobs.files import storage, uploads
from jobs.models import Artefact, Job, State, Worker
from jobs.workers.presence import live_workers
from muchmore_site.home import other_processes
from muchmore_site.operations.databases import copy_rows, sqlite_file
from retrieval.models import Index
from terminology.models import Release

DATABASE = "muchmore.sqlite3"
UPLOADS = uploads.FOLDER
SCRATCH = "backup-scratch"
LOCK = "backup.lock"


def back_up(file: Path) -> list[str]:
    """Writes the backup. Returns a warning for each corpus that it holds only in part."""
    if file.exists():
        raise FileError(str(file), "it exists already; choose another name")
    if not file.parent.is_dir():
        raise FileError(str(file), "its folder does not exist")
    # A nightly job that lacks MUCHMORE_HOME would otherwise seem to work.
    if not _in_use():
        raise UserError(f"The home {settings.HOME} holds nothing. Is MUCHMORE_HOME right?")
    with _scratch() as scratch, _new_archive(file) as archive:
        # Before and after: a job that the copy shows as unfinished may end and discard its files.
        _add_uploads(archive)
        if connection.vendor == "sqlite":
            _snapshot(settings.HOME / DATABASE, scratch / DATABASE)
        else:
            with sqlite_file(scratch / DATABASE) as copy:
                copy_rows("default", copy)
        _add_uploads(archive)
        with sqlite_file(scratch / DATABASE) as copy:
            partial = _incomplete_corpora(copy)
            _compact(copy)
        archive.write(scratch / DATABASE, DATABASE)
    return [
        f"The corpus {name} is incomplete in this backup: its import had not finished."
        for name in partial
    ]


def restore(source: Path, replace: bool) -> list[str]:
    """Fills this home from a backup, or from an embedded home, which is left as it is.

    Returns a warning for each incomplete corpus, and for each job that has yet to run.
    """
    if not replace and _in_use():
        raise UserError("This home is in use. Give --replace to lose all that it holds.")
    with other_processes() as running:
        if replace and (others := running or _users_elsewhere()):
            raise UserError(
                f"Nothing was restored, because this home is running: {', '.join(others)}. "
                "Stop the portal, its workers and other commands first."
            )
        with _scratch() as scratch:
            _take_rows(source, scratch)
            _take_files(scratch)
    if replace and connection.vendor == "sqlite":
        _compact("default")
    waiting = Job.objects.filter(state=State.QUEUED).exclude(kind=queue.REFRESH)
    return [
        *(
            f"The corpus {name} is incomplete: its import had not finished. "
            "On the Corpora page, finish the import or take its documents out."
            for name in _incomplete_corpora("default")
        ),
        *(f"The job “{job.title}” goes on when the portal starts." for job in waiting),
    ]


@contextmanager
def _new_archive(file: Path) -> Iterator[zipfile.ZipFile]:
    """The file appears whole or not at all."""
    partial = file.with_name(f"{file.name}.part")
    try:
        # It holds private corpora and password hashes.
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            yield archive
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def _add_uploads(archive: zipfile.ZipFile) -> None:
    unfinished = Job.objects.exclude(state=State.DONE).only("arguments")
    names = {*uploads.in_home(), *(name for job in unfinished for name in job.uploads)}
    names.update(name for held in Upload.objects.all() for name in held.files)
    added = set(archive.namelist())
    for name in sorted(names):
        if f"{UPLOADS}/{name}" not in added:
            with suppress(FileNotFoundError):
                archive.write(uploads.paths([name])[0], f"{UPLOADS}/{name}")


def _incomplete_corpora(alias: str) -> list[str]:
    return [corpus.name for corpus in Corpus.objects.using(alias) if corpus.incomplete]


def _compact(alias: str) -> None:
    """Drops SQLite's free pages and log, which may still hold the text of deleted rows."""
    with connections[alias].cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _users_elsewhere() -> list[str]:
    """Portals and workers that use this database from other homes."""
    if workers := live_workers():
        return [f"worker ({name})" for name in workers]
    if connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT host(client_addr) FROM pg_stat_activity WHERE pid <> pg_backend_pid() "
            "AND datname = current_database() AND application_name = 'muchmore'"
        )
        return [f"a connection from {host or 'this machine'}" for (host,) in cursor.fetchall()]


def _take_rows(source: Path, scratch: Path) -> None:
    try:
        _unpack(source, scratch)
        with sqlite_file(scratch / DATABASE) as copy:
            cut_off = _forget_the_old_machine(copy)
            copy_rows(copy, "default")
    except (zipfile.BadZipFile, zlib.error, sqlite3.Error, DatabaseError) as error:
        raise FileError(str(source), f"it is damaged or no backup ({error})") from None
    ContentType.objects.clear_cache()
    for job in Job.objects.filter(pk__in=cut_off):
        job.result = queue.result_on_stop(job)
        job.save(update_fields=["result"])


def _take_files(scratch: Path) -> None:
    for folder in ("artefacts", "index", UPLOADS):
        shutil.rmtree(settings.HOME / folder, ignore_errors=True)
    for path in scratch.glob(f"{UPLOADS}/*/*"):
        name = path.relative_to(scratch)
        (settings.HOME / name).parent.mkdir(parents=True, exist_ok=True)
        path.replace(settings.HOME / name)
        storage.publish(settings.HOME, [name.as_posix()])


def _in_use() -> bool:
    return any(model.objects.exists() for model in (Corpus, Release, User))


def _unpack(source: Path, scratch: Path) -> None:
    if (source / DATABASE).is_file():
        _snapshot(source / DATABASE, scratch / DATABASE)
        if (source / UPLOADS).is_dir():
            shutil.copytree(source / UPLOADS, scratch / UPLOADS)
    elif source.is_file():
        with zipfile.ZipFile(source) as archive:
            archive.extractall(scratch)
    if not (scratch / DATABASE).is_file() or not (scratch / DATABASE).stat().st_size:
        raise FileError(str(source), "it is neither a backup nor a home")


def _forget_the_old_machine(alias: str) -> list[int]:
    """Returns the jobs that end with it: those of its commands, and those that were stopping."""
    jobs = Job.objects.using(alias)
    jobs.exclude(parent=None).delete()
    jobs.filter(state=State.RUNNING).update(state=State.QUEUED)
    ending = jobs.filter(state=State.QUEUED).exclude(machine="", stopping="")
    cut_off = list(ending.values_list("pk", flat=True))
    ending.update(state=State.CANCELLED, stopping="", finished_at=timezone.now())
    Worker.objects.using(alias).all().delete()
    # Their files stay behind; an index of the same name may still serve the old home.
    Index.objects.using(alias).all().delete()
    Artefact.objects.using(alias).update(stamp="")
    return cut_off


def _snapshot(database: Path, copy: Path) -> None:
    """SQLite's own backup sees one moment, while others go on writing."""
    with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(copy)) as still:
        live.backup(still)


def remove_leftovers() -> None:
    """Removes the copies of the database that a killed backup or restore left in the home.

    One that is running has done so itself, and removes its own copy when it ends.
    """
    with suppress(Timeout), FileLock(settings.HOME / LOCK, blocking=False):
        _clear_scratch()


def _clear_scratch() -> None:
    # Earlier releases worked in folders with tempfile's names.
    for folder in (settings.HOME / SCRATCH, *settings.HOME.glob("tmp????????")):
        if folder.name == SCRATCH or (folder / DATABASE).is_file():
            shutil.rmtree(folder, ignore_errors=True)
    for partial in settings.HOME.glob("*.zip.part"):
        partial.unlink()


@contextmanager
def _scratch() -> Iterator[Path]:
    try:
        with FileLock(settings.HOME / LOCK):
            _clear_scratch()
            (settings.HOME / SCRATCH).mkdir(mode=0o700)
            try:
                yield settings.HOME / SCRATCH
            finally:
                _clear_scratch()
    except OSError as error:
        raise UserError(str(error)) from None
