"""Zip and tar archives and folders, which stand for the files in them.

A member is written under its last name alone, into a folder that is numbered here, and links are
never made. So nothing that an archive says can lead out of the temporary folder.
"""

import lzma
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from corpus.core import limits
from corpus.core.files.opening import read_head
from jobs.core.errors import FileError
from linguistics.messages import message

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_ERRORS = (*ZIP_ERRORS, tarfile.TarError, lzma.LZMAError)
_TAR_NAMES = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_LITTER = re.compile(r"__MACOSX|Thumbs\.db|desktop\.ini|~\$.*|\..*", re.IGNORECASE | re.DOTALL)
_UNWRITABLE = re.compile('[\0-\x1f\ud800-\udfff:*?"<>|]')
_NAME_BYTES = 240
_UTF8_NAME = 0x800


@dataclass(frozen=True, slots=True)
class Member:
    """A file to read: one that was named, or one from an archive or folder."""

    path: Path
    # The folders above it within its archive or folder, as in "2021/March/".
    folder: str = ""
    # False for a file that was named itself.
    packed: bool = False
    # Why it was not unpacked; `path` then gives only its name.
    fault: str = ""


@dataclass(frozen=True, slots=True)
class _Item:
    name: str
    size: int = 0
    # Only a plain file can be opened.
    open: Callable[[], IO[bytes] | None] | None = None
    is_folder: bool = False


@contextmanager
def unpacked(paths: Iterable[Path]) -> Iterator[list[Path]]:
    """The plain files among these paths and in them. They keep their names, not their folders."""
    with unpacking(paths) as members:
        yield [member.path for member in members if not member.fault]


@contextmanager
def unpacking(
    paths: Iterable[Path], copy: Callable[[IO[bytes], IO[bytes]], object] = shutil.copyfileobj
) -> Iterator[Iterator[Member]]:
    """Like `unpacked`, but each member is written, by `copy`, only when it is asked for."""
    with TemporaryDirectory(prefix="muchmore-") as root:
        unpacker = _Unpacker(Path(root), copy)
        members = (each for path in dict.fromkeys(paths) for each in unpacker.expand(Member(path)))
        with closing(members):
            yield members


def check_compression(name: str, member: zipfile.ZipInfo) -> None:
    """Refuses a zip member that has a password or another compression than Deflate."""
    # The other methods are unpacked without a bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(
            name, message("its compression method is not read; pack it as an ordinary zip")
        )
    if member.flag_bits & 1:
        raise FileError(name, message("it is protected by a password; pack it without one"))


class _Unpacker:
    def __init__(self, root: Path, copy: Callable[[IO[bytes], IO[bytes]], object]) -> None:
        self._root = root
        self._copy = copy
        self._numbers = count()
        self._members = 0
        self._bytes = 0

    def expand(self, member: Member, depth: int = 0) -> Iterator[Member]:
        path = member.path
        if member.fault:
            yield member
        elif path.is_dir():
            for inner in self._folder(path):
                yield from self.expand(inner, depth)
        elif (items := _items_of(member)) is None:
            yield member
        elif depth == limits.ARCHIVE_DEPTH:
            cause = message("archives are nested over the limit of {depth} deep", depth=depth)
            raise FileError(path.name, cause)
        else:
            for inner in self._archive(member, items):
                yield from self.expand(inner, depth + 1)

    def _folder(self, root: Path) -> Iterator[Member]:
        for path in sorted(root.rglob("*")):
            parts = path.relative_to(root).parts
            if any(map(_LITTER.fullmatch, parts)) or (path.is_dir() and not path.is_symlink()):
                continue
            self._count(root, 0)
            is_plain = path.is_file() and path.resolve().is_relative_to(root.resolve())
            fault = "" if is_plain else message("it is a link or a special file")
            yield Member(path, "".join(f"{part}/" for part in parts[:-1]), True, fault)

    def _archive(self, archive: Member, items: Iterator[_Item]) -> Iterator[Member]:
        places: dict[str, Path] = {}
        try:
            for item in items:
                self._count(archive.path, item.size)
                parts = [part for part in re.split(r"[/\\]", item.name) if part.strip(". ")]
                if item.is_folder or not parts or any(map(_LITTER.fullmatch, parts)):
                    continue
                *folders, name = map(_writable, parts)
                folder = archive.folder + "".join(f"{part}/" for part in folders)
                source = item.open() if item.open else None
                if source is None:
                    yield Member(
                        Path(name), folder, True, message("it is a link or a special file")
                    )
                    continue
                if folder not in places or (places[folder] / name).exists():
                    places[folder] = self._root / str(next(self._numbers))
                    places[folder].mkdir()
                with source, (places[folder] / name).open("xb") as target:
                    self._copy(source, target)
                yield Member(places[folder] / name, folder, True)
        except _ERRORS as error:
            cause = message(
                "the archive is damaged or cut off, or cannot be unpacked ({detail})", detail=error
            )
            raise FileError(archive.path.name, cause) from error

    def _count(self, archive: Path, size: int) -> None:
        """Neither library gives more bytes than a member declares."""
        self._members += 1
        self._bytes += max(size, 0)
        if self._members > limits.ARCHIVE_MEMBERS:
            cause = message(
                "it is over the limit of {limit:,} files; split it", limit=limits.ARCHIVE_MEMBERS
            )
            raise FileError(archive.name, cause)
        if self._bytes > limits.ARCHIVE_BYTES:
            raise FileError(archive.name, limits.too_large_unpacked(limits.ARCHIVE_BYTES))
        if size > limits.MEGABYTE and size > shutil.disk_usage(self._root).free:
            raise FileError(archive.name, message("the temporary folder has no room to unpack it"))


def _writable(name: str) -> str:
    return _UNWRITABLE.sub("_", name).encode()[-_NAME_BYTES:].decode(errors="ignore")


def _items_of(member: Member) -> Iterator[_Item] | None:
    path = member.path
    name = path.name.lower()
    try:
        head = read_head(path, 512)
    except FileError:
        if name.endswith(_TAR_NAMES) or not member.packed:
            raise
        return None
    if head[257:263] in (b"ustar\0", b"ustar ") or name.endswith(_TAR_NAMES):
        return _tar_items(path)
    is_zip = head.startswith((b"PK\3\4", b"PK\5\6")) and not name.endswith(".gz")
    if is_zip and not name.endswith((".xlsx", ".docx")) and not _is_office_file(path):
        return _zip_items(path)
    return None


def _is_office_file(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return not {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist())
    except ZIP_ERRORS:
        return False


def _zip_items(path: Path) -> Iterator[_Item]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            check_compression(path.name, member)
            is_link = stat.S_ISLNK(member.external_attr >> 16)
            opener = None if is_link else partial(archive.open, member)
            is_folder = member.filename.endswith(("/", "\\"))
            yield _Item(_zip_name(member), member.file_size, opener, is_folder)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


class _TarHeader(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        # The library reads long names and other extended headers into memory whole.
        if self.size < 0 or (self.type in b"xXgLK" and self.size > limits.MEGABYTE):
            raise tarfile.ReadError(message("a header has an impossible size"))
        return super()._proc_member(archive)  # type: ignore[misc]


def _tar_items(path: Path) -> Iterator[_Item]:
    with tarfile.open(path, tarinfo=_TarHeader) as archive:
        for member in archive:
            opener = partial(archive.extractfile, member) if member.isreg() else None
            yield _Item(member.name, member.size, opener, member.isdir())
        # The library takes a missing or damaged header for the archive's end.
        stream: Any = archive.fileobj
        stream.seek(archive.offset)
        if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError(message("its end is missing"))
        # A compressed stream's checksum is checked only at its end.
        stream.read(limits.MEGABYTE)
