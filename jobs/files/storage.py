"""Files that every machine must reach.

Each works on a copy in its own home, since tries and matrices are memory-mapped. With a shared
storage configured, files are published there and fetched on first use.
"""

import shutil
import tempfile
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import Storage, storages

_COPY = ".copy"


def publish(folder: Path, files: Iterable[str]) -> None:
    """Copies files of a folder in the home to the shared storage, if there is one."""
    if shared := _shared():
        for file in files:
            with (folder / file).open("rb") as content:
                shared.save(_name(folder / file), File(content))


def drop_stale_copies(root: Path) -> None:
    """Removes the folders under `root` that were fetched and have since left the shared storage."""
    if shared := _shared():
        published = _listing(shared, root)[0]
        for mark in root.glob(f"*/{_COPY}"):
            if mark.parent.name not in published:
                shutil.rmtree(mark.parent, ignore_errors=True)


def mark_as_copy(folder: Path) -> None:
    """Says that the shared storage has this folder, unlike one that is still being written."""
    if _shared() and folder.is_dir():
        (folder / _COPY).touch()


def fetch(path: Path, size: int | None = None) -> bool:
    """Whether the file is here, with this size, after fetching it if need be."""
    shared = _shared()
    if shared and not _is_here(path, size) and shared.exists(_name(path)):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Another process may be fetching it too, and none may see half a file.
        with (
            shared.open(_name(path)) as source,
            tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as copy,
        ):
            shutil.copyfileobj(source, copy)
        Path(copy.name).replace(path)
    return _is_here(path, size)


def remove(folder: Path) -> None:
    """Deletes a folder from the home and from the shared storage."""
    shutil.rmtree(folder, ignore_errors=True)
    if shared := _shared():
        folders, files = _listing(shared, folder)
        for name in folders:
            remove(folder / name)
        for path in (*(folder / name for name in files), folder):
            shared.delete(_name(path))


def prune(root: Path, kept: Collection[str]) -> None:
    """Removes the other folders under `root`."""
    shared = _shared()
    names = {path.name for path in root.glob("*")}.union(
        _listing(shared, root)[0] if shared else ()
    )
    for name in names.difference(kept):
        remove(root / name)


def _shared() -> Storage | None:
    return storages["shared"] if "shared" in settings.STORAGES else None


def _listing(shared: Storage, folder: Path) -> tuple[list[str], list[str]]:
    with suppress(FileNotFoundError):
        return shared.listdir(_name(folder))
    return [], []


def _name(path: Path) -> str:
    return path.relative_to(settings.HOME).as_posix()


def _is_here(path: Path, size: int | None) -> bool:
    return path.is_file() and size in (None, path.stat().st_size)
