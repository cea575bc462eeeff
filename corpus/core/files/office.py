"""The zip packages that XLSX and DOCX files are, checked before anything in them is parsed."""

import io
import zipfile
from contextlib import suppress
from pathlib import Path
from xml.parsers import expat

from corpus.core import limits
from corpus.core.files.archives import ZIP_ERRORS, check_compression
from corpus.core.files.opening import read_bytes
from jobs.core.errors import FileError
from linguistics.messages import message


class _RootReached(Exception):
    """No entity can be declared after this point."""


def checked_package(path: Path, unreadable: str) -> io.BytesIO:
    """The package's bytes. `unreadable` is the cause to give if it is damaged."""
    data = io.BytesIO(read_bytes(path))
    try:
        with zipfile.ZipFile(data) as package:
            if sum(part.file_size for part in package.infolist()) > limits.TEXT_BYTES:
                raise FileError(path.name, limits.too_large_unpacked(limits.TEXT_BYTES))
            for part in package.infolist():
                check_compression(path.name, part)
                _refuse_entities(path, package, part)
    except (*ZIP_ERRORS, LookupError) as error:
        raise FileError(path.name, unreadable) from error
    return data


def _refuse_entities(path: Path, package: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    def refuse(*declaration: object) -> None:
        raise FileError(path.name, message("it declares XML entities, which are not read"))

    def stop(*element: object) -> None:
        raise _RootReached

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, stop
    # Pictures are parts too, and are no XML.
    with package.open(part) as stream, suppress(_RootReached, expat.ExpatError):
        parser.ParseFile(stream)
