"""Uploaded files, kept in the home until their job has succeeded."""

import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, storages

from jobs.files import storage

FOLDER = "uploads"


def _folder() -> Path:
    return settings.HOME / FOLDER


def store(files: Iterable[File]) -> list[str]:
    """Keeps all of the files or none, each in a folder of its own, and returns their names."""
    local = FileSystemStorage(_folder())
    wanted = {f"{uuid.uuid4().hex}/{Path(file.name or '').name}": file for file in files}
    try:
        names = [local.save(name, file) for name, file in wanted.items()]
        storage.publish(_folder(), names)
    except BaseException:
        for name in wanted:
            storage.remove(_folder() / name.partition("/")[0])
        raise
    return names


def paths(names: Iterable[str]) -> list[Path]:
    """Returns where the uploads lie in this home, after fetching them from the shared storage."""
    wanted = [_folder() / name for name in names]
    for path in wanted:
        storage.fetch(path)
    return wanted


def size_of(name: str) -> int | None:
    """The file's bytes, here or in the shared storage; None if it is gone."""
    with suppress(FileNotFoundError):
        return (_folder() / name).stat().st_size
    shared, key = "shared" in settings.STORAGES and storages["shared"], f"{FOLDER}/{name}"
    return shared.size(key) if shared and shared.exists(key) else None


def in_home() -> dict[str, float]:
    """The uploads on this machine by name, each with the time when it was written."""
    written = {}
    for path in _folder().glob("*/*"):
        with suppress(FileNotFoundError):
            written[f"{path.parent.name}/{path.name}"] = path.stat().st_mtime
    return written


def discard(names: Iterable[str]) -> None:
    """Deletes the uploads, here and in the shared storage."""
    for name in names:
        storage.remove((_folder() / name).parent)
