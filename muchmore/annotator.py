"""Annotation from terminology files alone: no home, database or Django."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from muchmore._arguments import absolute_path, check_strings
from muchmore._shadowing import check_packages
from muchmore.errors import InputError
from muchmore.results import Mention

if TYPE_CHECKING:
    from muchmore._terminology import Terminology


class Annotator:
    """Finds concepts as a home would that holds the same terminology and no documents.

    Make one with `from_files`. Threads may share it, and it can be pickled.
    """

    def __init__(self, terminology: "Terminology") -> None:
        self._terminology = terminology

    @classmethod
    def from_files(
        cls, *paths: str | os.PathLike[str], languages: str = "", sources: str = ""
    ) -> "Annotator":
        """Builds an annotator from any files, folders or archives that `import_terminology` reads.

        Earlier files have the say on names. `languages` ("de,en") and `sources` ("MSH,MSHGER",
        for UMLS) keep a part of them. No file is left behind.
        Raises InputError with the file, position and cause of a fault, or ShadowedPackageError.
        """
        check_strings(languages=languages, sources=sources)
        files = list(map(absolute_path, paths))
        return cls(_terminology_class().from_files(files, languages, sources))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Annotator":
        """Builds the annotator again that `to_bytes` saved. Raises InputError for other bytes."""
        if not isinstance(data, bytes):
            raise InputError(f"`data` must be bytes, not {type(data).__name__}.")
        return cls(_terminology_class().from_bytes(data))

    def to_bytes(self) -> bytes:
        """Saves the merged terminology, so that the files are no longer needed."""
        return self._terminology.to_bytes()

    def annotate(self, text: str, lang: str | None = None) -> list[Mention]:
        """Returns the mentions in a text, in order. The language is detected if it is left out.

        Raises InputError for an unknown language, or a text over the limit of a document.
        """
        lang = "" if lang is None else lang
        check_strings(text=text, lang=lang)
        return list(map(Mention.from_dict, self._terminology.mentions_in(text, lang)))

    def __reduce__(self) -> tuple[Callable[[bytes], "Annotator"], tuple[bytes]]:
        return self.from_bytes, (self.to_bytes(),)


def _terminology_class() -> type["Terminology"]:
    """Imports late: spaCy imports this package at each start, whether it is used or not."""
    check_packages()
    from muchmore._terminology import Terminology

    return Terminology
