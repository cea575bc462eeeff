"""Terminology files, recognised by their content."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from terminology.core.coindexing.counts import Coindexing
from terminology.core.readers.babelon import read_babelon
from terminology.core.readers.claml import read_claml
from terminology.core.readers.cooccurrences import read_mrcoc, read_summary
from terminology.core.readers.cui_table import read_cui_table
from terminology.core.readers.formats import PAIR_FORMATS, ReleaseFormat, terminology_format
from terminology.core.readers.mesh import read_mesh, read_mesh_supplement
from terminology.core.readers.obo import read_obo
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import ReleaseSource, find_sources
from terminology.core.readers.term_table import read_term_table
from terminology.core.readers.umls import read_umls
from terminology.core.records import ConceptRecord

_READERS: dict[ReleaseFormat, Callable[[Path], Iterator[ConceptRecord]]] = {
    ReleaseFormat.MESH: read_mesh,
    ReleaseFormat.MESH_SUPPLEMENT: read_mesh_supplement,
    ReleaseFormat.OBO: read_obo,
    ReleaseFormat.BABELON: read_babelon,
    ReleaseFormat.CLAML: read_claml,
    ReleaseFormat.TERM_TABLE: read_term_table,
    ReleaseFormat.CUI_TABLE: read_cui_table,
}
_EVERYTHING = Selection()


def read_concepts(*paths: Path, selection: Selection = _EVERYTHING) -> Iterator[ConceptRecord]:
    """Yields the concept records of files, folders and archives, in their order.

    A concept may come in several records, which the thesaurus merges.
    """
    with find_sources(paths, terminology_format) as found:
        for source in found.sources:
            if source.format not in PAIR_FORMATS:
                yield from concepts_of(source, selection)


def concepts_of(source: ReleaseSource, selection: Selection) -> Iterator[ConceptRecord]:
    """Yields the selected records of one release, with the reader for its format."""
    if source.format == ReleaseFormat.UMLS:
        return read_umls(source.paths, selection)
    records = _READERS[source.format](source.paths[0])
    return _in_languages(records, selection) if selection.languages else records


def pair_counts_of(source: ReleaseSource) -> Coindexing:
    """Reads a release that counts pairs of concepts: NLM's summary or MRCOC."""
    is_mrcoc = source.format == ReleaseFormat.MRCOC
    return read_mrcoc(source.paths) if is_mrcoc else read_summary(source.paths[0])


def _in_languages(
    records: Iterator[ConceptRecord], selection: Selection
) -> Iterator[ConceptRecord]:
    for record in records:
        terms = tuple(term for term in record.terms if selection.has_language(term.lang))
        texts = tuple(pair for pair in record.definitions if selection.has_language(pair[0]))
        if terms or (not record.terms and (texts or record.same_as)):
            yield replace(record, terms=terms, definitions=texts)
