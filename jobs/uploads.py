"""Uploaded files, kept in the home until their job has succeeded."""

import uuid
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage

from jobs import storage


def _folder() -> Path:
    return settings.HOME / "uploads"


def store(files: Iterable[File]) -> list[str]:
    local = FileSystemStorage(_folder())
    names = [local.save(f"{uuid.uuid4().hex}/{Path(file.name or '').name}", file) for file in files]
    storage.publish(_folder(), names)
    return names


def paths(names: Iterable[str]) -> list[Path]:
    wanted = [_folder() / name for name in names]
    for path in wanted:
        storage.fetch(path)
    return wanted


def discard(names: Iterable[str]) -> None:
    for name in names:
        storage.remove((_folder() / name).parent)
