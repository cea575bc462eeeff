"""From the files, folders and archives that someone names to the releases in them."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from corpus.core.files.archives import unpacked
from jobs.core.errors import FileError, UserError
from linguistics.messages import joined, message
from terminology.core.readers.formats import ReleaseFormat, UnknownFormat, is_rrf
from terminology.core.readers.rrf import table_named

_DOCUMENTATION = (".pdf", ".doc", ".docx", ".dtd", ".xsd", ".xsl", ".htm", ".html", ".md")
_RRF_FORMATS = (ReleaseFormat.UMLS, ReleaseFormat.MRCOC)


@dataclass(frozen=True)
class ReleaseSource:
    """What becomes one release: a file, or the tables of UMLS together."""

    name: str
    format: ReleaseFormat
    paths: tuple[Path, ...]


@dataclass
class FoundSources:
    """The releases among some files, and warnings about the files that were left out."""

    sources: list[ReleaseSource] = field(default_factory=list)
    # Why other files of a folder or an archive were left out.
    passed_over: list[str] = field(default_factory=list)

    def only(self, formats: Container[ReleaseFormat], cause: str) -> "FoundSources":
        """Keeps the sources in these formats, and raises a FileError if none is left.

        `cause` says why another format is of no use.
        """
        kept = [source for source in self.sources if source.format in formats]
        if not kept:
            raise FileError(self.sources[0].name, cause)
        others = [
            _left_out(FileError(each.name, cause)) for each in self.sources if each not in kept
        ]
        return FoundSources(kept, self.passed_over + others)


@contextmanager
def find_sources(
    paths: Sequence[Path], format_of: Callable[[Path], ReleaseFormat]
) -> Iterator[FoundSources]:
    """Unpacks the paths for the duration of the block, and recognises the releases in them.

    A file that is named must be readable; a folder or an archive may hold others as well.
    """
    found = FoundSources()
    with ExitStack() as stack:
        for path in paths:
            # A UMLS folder comes with gigabytes of indexes, scripts and archives.
            files = [file for file in path.rglob("*") if file.is_file()]
            if not _umls_tables(files):
                files = stack.enter_context(unpacked([path]))
            tables = _umls_tables(files)
            if tables and (others := len(files) - len(tables)):
                found.passed_over.append(
                    message(
                        "{name}: only the UMLS tables were read. Other files left out: {others:,}.",
                        name=path.name,
                        others=others,
                    )
                )
            _add(found, path, tables or files, format_of)
        if not found.sources:
            raise UserError(joined(" ", found.passed_over) or message("No file was given."))
        found.sources = _with_umls_joined(found.sources)
        yield found


def _left_out(error: FileError) -> str:
    return message("Left out {fault}.", fault=str(error))


def _umls_tables(files: Iterable[Path]) -> list[Path]:
    return sorted(file for file in files if is_rrf(file) and table_named(file.name))


def _add(
    found: FoundSources,
    given: Path,
    files: Sequence[Path],
    format_of: Callable[[Path], ReleaseFormat],
) -> None:
    before, causes = len(found.sources), []
    for file in files:
        if file != given and file.suffix.lower() in _DOCUMENTATION:
            continue
        try:
            found.sources.append(ReleaseSource(file.name, format_of(file), (file,)))
        except UnknownFormat as error:
            if file == given and not is_rrf(file):
                raise
            causes.append(_left_out(error))
    if len(found.sources) == before and list(files) != [given]:
        raise FileError(
            given.name, joined(" ", (message("it holds no file that can be read."), *causes[:3]))
        )
    found.passed_over += causes


def _with_umls_joined(sources: Sequence[ReleaseSource]) -> list[ReleaseSource]:
    tables = [source.paths[0] for source in sources if source.format in _RRF_FORMATS]
    if not tables:
        return list(sources)
    names = [path.name.upper().removesuffix(".GZ") for path in tables]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise FileError(twice, message("it is there twice; import one UMLS release at a time"))
    kinds = {path: table_named(path.name) or "MRCONSO" for path in sorted(tables, key=_name)}
    releases = []
    if "MRCONSO" in kinds.values():
        own = tuple(path for path, kind in kinds.items() if kind != "MRCOC")
        releases.append(ReleaseSource("UMLS", ReleaseFormat.UMLS, own))
    elif {*kinds.values()} - {"MRFILES", "MRDOC"} != {"MRCOC"}:
        raise FileError(
            tables[0].name, message("it needs MRCONSO.RRF; import the UMLS tables together")
        )
    if "MRCOC" in kinds.values():
        own = tuple(path for path, kind in kinds.items() if kind in ("MRCOC", "MRFILES", "MRDOC"))
        releases.append(ReleaseSource("UMLS MRCOC", ReleaseFormat.MRCOC, own))
    first = next(place for place, source in enumerate(sources) if source.format in _RRF_FORMATS)
    others = [source for source in sources if source.format not in _RRF_FORMATS]
    return [*others[:first], *releases, *others[first:]]


def _name(path: Path) -> str:
    return path.name.upper()
