"""Terminology files, recognised by their content."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from corpus.core.records.record import Skipped
from terminology.core.coindexing.counts import Coindexing
from terminology.core.readers.babelon import read_babelon
from terminology.core.readers.claml import read_claml
from terminology.core.readers.cooccurrences import read_mrcoc, read_summary
from terminology.core.readers.cui_table import read_cui_table
from terminology.core.readers.formats import PAIR_FORMATS, ReleaseFormat, terminology_format
from terminology.core.readers.icd import read_chapters, read_codes, read_groups
from terminology.core.readers.icd_alphabet import read_alpha_id, read_alphabet
from terminology.core.readers.language_table import read_language_table
from terminology.core.readers.mesh import read_mesh, read_mesh_supplement
from terminology.core.readers.obo import read_obo
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import ReleaseSource, find_sources
from terminology.core.readers.sssom import read_sssom
from terminology.core.readers.term_table import read_term_table
from terminology.core.readers.umls import read_umls
from terminology.core.readers.word_list import read_word_list
from terminology.core.records import ConceptRecord

_READERS: dict[ReleaseFormat, Callable[[Path], Iterator[ConceptRecord | Skipped]]] = {
    ReleaseFormat.MESH: read_mesh,
    ReleaseFormat.MESH_SUPPLEMENT: read_mesh_supplement,
    ReleaseFormat.OBO: read_obo,
    ReleaseFormat.BABELON: read_babelon,
    ReleaseFormat.CLAML: read_claml,
    ReleaseFormat.TERM_TABLE: read_term_table,
    ReleaseFormat.LANGUAGE_TABLE: read_language_table,
    ReleaseFormat.ICD_CODES: read_codes,
    ReleaseFormat.ICD_GROUPS: read_groups,
    ReleaseFormat.ICD_CHAPTERS: read_chapters,
    ReleaseFormat.ICD_ALPHABET: read_alphabet,
    ReleaseFormat.ALPHA_ID: read_alpha_id,
    ReleaseFormat.WORD_LIST: read_word_list,
    ReleaseFormat.FORMULARY: read_word_list,
    ReleaseFormat.SSSOM: read_sssom,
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
                read = concepts_of(source, selection)
                yield from (each for each in read if isinstance(each, ConceptRecord))


def concepts_of(source: ReleaseSource, selection: Selection) -> Iterator[ConceptRecord | Skipped]:
    """Yields the selected records of one release, and the rows that its reader left out."""
    if source.format == ReleaseFormat.UMLS:
        return read_umls(source.paths, selection)
    records = _READERS[source.format](source.paths[0])
    return _in_languages(records, selection) if selection.languages else records


def pair_counts_of(source: ReleaseSource) -> Coindexing:
    """Reads a release that counts pairs of concepts: NLM's summary or MRCOC."""
    is_mrcoc = source.format == ReleaseFormat.MRCOC
    return read_mrcoc(source.paths) if is_mrcoc else read_summary(source.paths[0])


def _in_languages(
    records: Iterator[ConceptRecord | Skipped], selection: Selection
) -> Iterator[ConceptRecord | Skipped]:
    for record in records:
        if isinstance(record, Skipped) or not (record.terms or record.definitions):
            yield record
            continue
        terms = tuple(term for term in record.terms if selection.has_language(term.lang))
        texts = tuple(pair for pair in record.definitions if selection.has_language(pair[0]))
        if terms or (not record.terms and (texts or record.same_as)):
            yield replace(record, terms=terms, definitions=texts)
