"""Opening files that may be gzipped, damaged or too large."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO

from corpus.core import limits
from corpus.core.files.encodings import decode, detect_encoding
from jobs.core.errors import FileError
from linguistics.messages import message

_GZIP_MAGIC = b"\x1f\x8b"

# Gives the text of a file, as `read_text` does.
TextReader = Callable[[Path], str]

_watcher: ContextVar[Callable[[Path, int], None] | None] = ContextVar("watcher", default=None)


class _Source(io.RawIOBase):
    """A file's unpacked bytes; whatever goes wrong while reading names the file."""

    def __init__(self, path: Path, file: io.BufferedReader, limit: int) -> None:
        self._path = path
        self._file = file
        self._stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP_MAGIC else file
        self._limit = limit
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._stream.readinto(buffer)
        except (OSError, EOFError, zlib.error) as error:
            cause = message("the file is damaged or cut off ({detail})", detail=error)
            raise FileError(self._path.name, cause) from error
        self._size += count
        if self._size > self._limit:
            raise FileError(self._path.name, limits.too_large_unpacked(self._limit))
        if watcher := _watcher.get():
            watcher(self._path, self._file.tell())
        return count


@contextmanager
def open_binary(path: Path, limit: int | None = None) -> Iterator[BinaryIO]:
    """Opens a file, unpacking gzip. Damage, or more than `limit` bytes, is a `FileError`."""
    limit = limit or limits.UNPACKED_BYTES
    with _open(path) as file, io.BufferedReader(_Source(path, file, limit), 1 << 16) as stream:
        yield stream


@contextmanager
def watch_reading(watcher: Callable[[Path, int], None]) -> Iterator[None]:
    """Tell `watcher` how far into which file any reader has come, in bytes on disk."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def refuse_pipe(path: Path) -> None:
    """Refuses what can be read only once, since a look at its beginning would use that up."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        cause = message("it is a pipe or a device; save its content as a file, and name that")
        raise FileError(path.name, cause)


def read_head(path: Path, size: int = 4096) -> bytes:
    """The first unpacked bytes of a file, by which its format is recognised."""
    refuse_pipe(path)
    with open_binary(path) as stream:
        return stream.read(size)


def read_bytes(path: Path) -> bytes:
    """A file's unpacked content, up to the limit for files that are held in memory."""
    with open_binary(path, limits.TEXT_BYTES) as stream:
        return stream.read()


def read_text(path: Path) -> str:
    """The text of a file in any of the encodings that editors and Excel save Western text in."""
    data = read_bytes(path)
    return decode(path.name, data, detect_encoding(data))


def plain_name(path: Path) -> str:
    """The file's name in lower case, without `.gz`."""
    return path.name.lower().removesuffix(".gz")


def digest_files(paths: Iterable[Path]) -> str:
    """A digest of the files' contents in this order; their names do not count."""
    digest = hashlib.sha256()
    for path in paths:
        refuse_pipe(path)
        with _open(path) as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _open(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        cause = message("it cannot be opened ({detail})", detail=error.strerror)
        raise FileError(path.name, cause) from error
