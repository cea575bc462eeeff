"""Things derived from the database: immutable, stamped, built aside and swapped in."""

import hashlib
import json
import threading
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection

from jobs.files import storage
from jobs.models import Artefact
from jobs.queue import request_refresh

T = TypeVar("T")
_opened: dict[str, tuple[Path, Any]] = {}
_opening = threading.RLock()


def stamp(*parts: Any) -> str:
    """Hashes JSON-like values into a short text that differs whenever they do."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:20]


def stamp_of(name: str) -> str:
    """Returns the stamp of the artefact's current build; empty if there is none."""
    return Artefact.objects.filter(name=name).values_list("stamp", flat=True).first() or ""


def ensure(name: str, stamp: str, build: Callable[[Path], None]) -> None:
    """Builds the artefact unless a whole one with this stamp is in place."""
    previous = Artefact.objects.filter(name=name).first()
    if previous and previous.stamp == stamp and is_whole(previous):
        return
    folder = _root(name) / uuid.uuid4().hex
    folder.mkdir(parents=True)
    build(folder)
    files = {
        path.relative_to(folder).as_posix(): path.stat().st_size
        for path in folder.rglob("*")
        if path.is_file()
    }
    built = Artefact(name=name, stamp=stamp, folder=folder.name, files=files)
    built.checksum = _checksum(built)
    storage.publish(folder, files)
    storage.mark_as_copy(folder)
    built.save()
    # The previous build stays for a process that read the old pointer a moment ago.
    kept = {built.folder, previous.folder} if previous else {built.folder}
    storage.prune(_root(name), kept)


def withdraw(artefact: Artefact) -> None:
    """Removes this build, and leaves alone one that a job is working on."""
    folder = folder_of(artefact)
    artefact.delete()
    storage.remove(folder)


def drop(name: str) -> None:
    """Removes the artefact with all its builds."""
    Artefact.objects.filter(name=name).delete()
    storage.remove(_root(name))


def remove_unused_builds() -> None:
    """Removes previous and half-built ones. No job may be building one meanwhile."""
    current = dict(Artefact.objects.values_list("name", "folder"))
    storage.prune(settings.HOME / "artefacts", current)
    for name, folder in current.items():
        storage.prune(_root(name), {folder})


def load(name: str, open: Callable[[Path], T]) -> T | None:
    """Opens the current build, once per process; None while there is no whole one."""
    # A search asks a dozen times, and the ORM takes ten times as long to word it.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT folder FROM {Artefact._meta.db_table} WHERE name = %s", [name])
        current = cursor.fetchone()
    if current is None:
        return None
    folder = _root(name) / current[0]
    with _opening:
        if name not in _opened or _opened[name][0] != folder:
            if not is_whole(Artefact.objects.get(name=name)):
                request_refresh()
                return None
            _opened[name] = (folder, open(folder))
            storage.drop_stale_copies(_root(name))
        return _opened[name][1]


def is_whole(artefact: Artefact) -> bool:
    """Whether all files are here at their sizes, after fetching what another machine built."""
    folder = folder_of(artefact)
    whole = all(storage.fetch(folder / file, size) for file, size in artefact.files.items())
    storage.mark_as_copy(folder)
    return whole


def is_intact(artefact: Artefact) -> bool:
    """Whether the files also have their content. It reads them all, so only `doctor` asks."""
    return is_whole(artefact) and artefact.checksum in ("", _checksum(artefact))


def folder_of(artefact: Artefact) -> Path:
    """Returns the folder in this home that holds the build."""
    return _root(artefact.name) / artefact.folder


def _checksum(artefact: Artefact) -> str:
    total = hashlib.sha256()
    for file in sorted(artefact.files):
        with (folder_of(artefact) / file).open("rb") as content:
            total.update(hashlib.file_digest(content, "sha256").digest())
    return total.hexdigest()


def _root(name: str) -> Path:
    return settings.HOME / "artefacts" / name
