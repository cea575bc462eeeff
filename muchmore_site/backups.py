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
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from corpus.models import Corpus
from jobs import storage, uploads
from jobs.core.errors import FileError, UserError
from jobs.models import Artefact, Job, State, Worker
from muchmore_site.databases import copy_rows, sqlite_file
from retrieval.models import Index
from terminology.models import Release

DATABASE = "muchmore.sqlite3"
UPLOADS = "uploads"
SCRATCH = "backup-scratch"
LOCK = "backup.lock"


def back_up(file: Path) -> None:
    if file.exists():
        raise FileError(str(file), "it exists already; choose another name")
    if not file.parent.is_dir():
        raise FileError(str(file), "its folder does not exist")
    # A nightly job that lacks MUCHMORE_HOME would otherwise seem to work.
    if not _in_use():
        raise UserError(f"The home {settings.HOME} holds nothing. Is MUCHMORE_HOME right?")
    with _scratch() as scratch:
        if connection.vendor == "sqlite":
            _snapshot(settings.HOME / DATABASE, scratch / DATABASE)
        else:
            with sqlite_file(scratch / DATABASE) as copy:
                copy_rows("default", copy)
        # Free pages may still hold the text of deleted corpora.
        with closing(sqlite3.connect(scratch / DATABASE)) as copied:
            copied.execute("VACUUM")
        unfinished = Job.objects.exclude(state=State.DONE).values_list("arguments", flat=True)
        waiting = uploads.paths(n for job in unfinished for n in job.get("uploads") or ())
        partial = file.with_name(f"{file.name}.part")
        # It holds private corpora and password hashes.
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(scratch / DATABASE, DATABASE)
            for path in {*waiting, *settings.HOME.glob(f"{UPLOADS}/*/*")}:
                if path.is_file():
                    archive.write(path, path.relative_to(settings.HOME))
        partial.replace(file)


def restore(source: Path, replace: bool) -> None:
    """From a backup, or from the folder of an embedded home, which is left as it is."""
    if not replace and _in_use():
        raise UserError("This home is in use. Give --replace to lose all that it holds.")
    with _scratch() as scratch:
        try:
            _unpack(source, scratch)
            with sqlite_file(scratch / DATABASE) as copy:
                _forget_the_old_machine(copy)
                copy_rows(copy, "default")
        except (zipfile.BadZipFile, zlib.error, sqlite3.Error, DatabaseError) as error:
            raise FileError(str(source), f"it is damaged or no backup ({error})") from None
        ContentType.objects.clear_cache()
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


def _forget_the_old_machine(alias: str) -> None:
    jobs = Job.objects.using(alias)
    jobs.exclude(parent=None).delete()
    jobs.filter(state=State.RUNNING).update(state=State.QUEUED)
    jobs.filter(state=State.QUEUED).exclude(machine="").update(state=State.CANCELLED)
    Worker.objects.using(alias).all().delete()
    # Their files stay behind; an index of the same name may still serve the old home.
    Index.objects.using(alias).all().delete()
    Artefact.objects.using(alias).update(stamp="")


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
