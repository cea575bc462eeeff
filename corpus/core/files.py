"""Opening files that may be gzipped, damaged or too large."""

import gzip
import hashlib
import io
import math
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from corpus.core import limits
from jobs.core.errors import FileError

_GZIP_MAGIC = b"\x1f\x8b"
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
            raise FileError(self._path.name, f"the file is damaged or cut off ({error})") from error
        self._size += count
        if self._size > self._limit:
            limit = limits.in_megabytes(self._limit)
            raise FileError(self._path.name, f"unpacked, it is over the limit of {limit}; split it")
        if watcher := _watcher.get():
            watcher(self._path, self._file.tell())
        return count


@contextmanager
def open_binary(path: Path, limit: int | None = None) -> Iterator[BinaryIO]:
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


def read_head(path: Path, size: int = 4096) -> bytes:
    with open_binary(path) as stream:
        return stream.read(size)


def read_bytes(path: Path) -> bytes:
    with open_binary(path, limits.TEXT_BYTES) as stream:
        return stream.read()


def read_text(path: Path) -> str:
    matches = from_bytes(
        read_bytes(path),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # The library ranks by tidiness, by which one stray control character would rule out UTF-8.
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if match is None:
        raise FileError(path.name, "it is not text in UTF-8, UTF-16 or Windows-1252")
    if match.encoding == "cp1252":
        _refuse_damaged_utf8(path, match.raw)
    return str(match).removeprefix("\ufeff")


def _refuse_damaged_utf8(path: Path, data: bytes | bytearray) -> None:
    """For the sake of one bad byte, every other umlaut of the file would be garbled."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    if 0 < bad < len(text) - len(text.encode("ascii", "ignore")) - bad:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        cause = "the file is UTF-8, but here it is cut off or in another encoding"
        raise FileError(path.name, cause, f"line {line}")


def plain_name(path: Path) -> str:
    """The file's name in lower case, without `.gz`."""
    return path.name.lower().removesuffix(".gz")


def digest_files(paths: Iterable[Path]) -> str:
    """A digest of the files' contents in this order; their names do not count."""
    digest = hashlib.sha256()
    for path in paths:
        with _open(path) as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _open(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise FileError(path.name, f"it cannot be opened ({error.strerror})") from error
