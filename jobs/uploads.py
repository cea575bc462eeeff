"""Uploaded files, kept in the home until their job has succeeded."""

import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage


def _folder() -> Path:
    return settings.HOME / "uploads"


def store(files: Iterable[File]) -> list[str]:
    storage = FileSystemStorage(_folder())
    return [
        storage.save(f"{uuid.uuid4().hex}/{Path(file.name or '').name}", file) for file in files
    ]


def paths(names: Iterable[str]) -> list[Path]:
    return [_folder() / name for name in names]


def discard(names: Iterable[str]) -> None:
    for path in paths(names):
        shutil.rmtree(path.parent, ignore_errors=True)
