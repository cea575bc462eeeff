"""A terminology that is built in this process, with what a home would derive from it."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jobs.core.errors import FileError, UserError
from muchmore._annotating import mentions_in
from muchmore.errors import InputError
from terminology.core.coindexing.counts import Coindexing
from terminology.core.gazetteer import Gazetteer
from terminology.core.packing import pack, unpack
from terminology.core.readers import read_concepts
from terminology.core.readers.selection import Selection
from terminology.core.records import ConceptRecord
from terminology.core.thesaurus import Thesaurus
from wsd.core.annotator import Annotator
from wsd.core.methods.combined import Combined
from wsd.core.model.learning import learn


class Terminology:
    """A thesaurus with its gazetteer, and a sense model learned from names and definitions."""

    def __init__(self, records: Iterable[ConceptRecord]) -> None:
        # Mapped files stay readable once they are deleted, so not even a crash leaves any.
        with TemporaryDirectory(prefix="muchmore-") as name:
            self._thesaurus = Thesaurus.build(records, Path(name, "thesaurus"))
            Gazetteer.build(self._thesaurus.records(), Path(name, "gazetteer"))
            gazetteer = Gazetteer.open(Path(name, "gazetteer"))
        model = learn([], self._thesaurus, gazetteer, Coindexing.empty())
        self._annotator = Annotator(
            gazetteer, Combined(model, gazetteer), model.inventory, model.word_priors
        )

    @classmethod
    def from_files(cls, paths: Sequence[Path], languages: str, sources: str) -> "Terminology":
        """Reads the files as `import_terminology` does."""
        with _as_input_error():
            selection = Selection.parse(languages, sources)
            return cls(_with_terms(read_concepts(*paths, selection=selection), paths))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Terminology":
        """Builds it anew from what `to_bytes` gave."""
        return cls(_unpacked(data))

    def to_bytes(self) -> bytes:
        """Packs the merged concepts alone, since what is derived changes between versions."""
        lines = (json.dumps(pack(record)).encode() for record in self._thesaurus.records())
        return gzip.compress(b"\n".join(lines), compresslevel=3, mtime=0)

    def mentions_in(self, text: str, lang: str) -> list[dict[str, Any]]:
        """Annotates a text; an empty `lang` is detected."""
        with _as_input_error():
            return mentions_in(text, lang, self._annotator, self._thesaurus)


def _with_terms(records: Iterable[ConceptRecord], paths: Sequence[Path]) -> Iterator[ConceptRecord]:
    has_terms = False
    for record in records:
        has_terms = has_terms or bool(record.terms)
        yield record
    if not has_terms:
        names = ", ".join(path.name for path in paths)
        raise FileError(names, "no terms were found, at least in the chosen languages and sources")


def _unpacked(data: bytes) -> Iterator[ConceptRecord]:
    try:
        yield from (unpack(json.loads(line)) for line in gzip.decompress(data).split(b"\n"))
    except (OSError, EOFError, zlib.error, ValueError, TypeError) as error:
        raise InputError(f"These bytes are not a saved annotator: {error}") from None


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise InputError(f"{error}") from None
