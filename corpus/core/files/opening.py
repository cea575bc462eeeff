"""Opening files that may be gzipped, damaged or too large."""

import codecs
import gzip
import hashlib
import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO

import chardet

from corpus.core import limits
from corpus.core.files.positions import at_line
from jobs.core.errors import FileError
from linguistics.messages import message

_GZIP_MAGIC = b"\x1f\x8b"
# Without Latin-1, English text from Windows with a lone "°" would be taken for MS-DOS.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "latin-1", "mac-roman", "cp850")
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
    """The text of a file in any of the encodings that editors and Excel save Western text in."""
    data = read_bytes(path)
    _refuse_damaged_utf8(path, data)
    detected = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, prefer_superset=True
    )
    try:
        return data.decode(detected["encoding"] or "utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        cause = message("it is not text, or it is cut off or damaged here")
        raise FileError(path.name, cause, at_line(data.count(b"\n", 0, error.start) + 1)) from None


def _refuse_damaged_utf8(path: Path, data: bytes) -> None:
    """Detectors rule out UTF-8 for one stray byte, which would garble every other umlaut."""
    text = data.decode(errors="surrogateescape")
    strays = len(text) - len(data.decode(errors="ignore"))
    intact = len(text) - len(text.encode("ascii", "ignore")) - strays
    if 0 < strays < intact and not data.startswith((codecs.BOM_LE, codecs.BOM_BE)):
        first = next(at for at, sign in enumerate(text) if "\udc80" <= sign <= "\udcff")
        cause = message("the file is UTF-8, but here it is cut off or in another encoding")
        raise FileError(path.name, cause, at_line(text.count("\n", 0, first) + 1))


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
        cause = message("it cannot be opened ({detail})", detail=error.strerror)
        raise FileError(path.name, cause) from error
