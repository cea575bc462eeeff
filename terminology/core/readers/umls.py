"""The concepts of a UMLS release. Memory grows with concepts and links, not with rows."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.coindexing.matrices import row_span
from terminology.core.readers.fields import clean_text, concept_id, language, term_text
from terminology.core.readers.rrf import RrfTables
from terminology.core.readers.selection import Selection
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.aliases import MESH_ID
from terminology.core.thesaurus.categories import category_of_semantic_types

_ATOM = "CUI LAT TS STT ISPREF AUI SDUI SAB TTY STR SUPPRESS"
# The term types of a descriptor's and of a supplementary record's own name.
_HEADINGS = ("MH", "NM")
_RELATED = ("RO", "RB", "RN")
_SUPPRESSED = frozenset("OEY")
_SOURCES_NAMED = 30
_language = cache(language)


def read_umls(paths: Sequence[Path], selection: Selection) -> Iterator[ConceptRecord]:
    """Yields records of the selected terms, relations and definitions in UMLS's tables."""
    return _Release(RrfTables(paths), selection).records()


class _Links:
    def __init__(self) -> None:
        self._pairs = array("i")

    def add(self, source: int | None, target: int | None) -> None:
        if source is not None and target is not None and source != target:
            self._pairs.extend((source, target))

    def matrix(self, size: int) -> csr_matrix:
        sources, targets = np.asarray(self._pairs).reshape(-1, 2).T
        return csr_matrix((np.ones(len(sources), bool), (sources, targets)), shape=(size, size))


class _Release:
    def __init__(self, tables: RrfTables, selection: Selection) -> None:
        self._tables = tables
        self._selection = selection
        # The concepts that kept a term, numbered. Whatever is said of others is passed over.
        self._numbers: dict[str, int] = {}
        self._language_of_source: dict[str, str] = {}
        # MRHIER names a parent by one of its atoms, which MRCONSO then gives a concept.
        self._parent_atoms: dict[str, str] = {}

    def records(self) -> Iterator[ConceptRecord]:
        children = self._children_of_atoms()
        self._parent_atoms = dict.fromkeys(children, "")
        try:
            for cui, atoms in groupby(self._tables.rows("MRCONSO", _ATOM), itemgetter(0)):
                yield from self._concept(concept_id(cui), atoms)
        except ValueError as error:
            raise self._tables.fault(str(error)) from None
        self._check_sources()
        yield from self._definitions()
        yield from self._structure(children)

    def _concept(self, cui: str, atoms: Iterator[Sequence[str]]) -> Iterator[ConceptRecord]:
        terms: dict[tuple[str, str], bool] = {}
        mesh_ids: dict[str, None] = {}
        for _, lat, status, kind, first, aui, sdui, source, term_type, text, suppress in atoms:
            lang = self._language_of_source[source] = _language(lat)
            if aui in self._parent_atoms:
                self._parent_atoms[aui] = cui
            if suppress in _SUPPRESSED:
                continue
            # Whatever is selected, so that the concept still meets its descriptor.
            if source.startswith("MSH") and MESH_ID.fullmatch(sdui):
                mesh_ids[sdui] = None
                if term_type in _HEADINGS:
                    yield ConceptRecord(sdui, same_as=(cui,))
            if self._selection.has_language(lang) and self._selection.has_source(source):
                key = lang, term_text(text)
                terms[key] = terms.get(key) or (status, kind, first) == ("P", "PF", "Y")
        if terms:
            self._numbers.setdefault(cui, len(self._numbers))
        if terms or mesh_ids:
            kept = tuple(
                TermRecord(lang, text, preferred) for (lang, text), preferred in terms.items()
            )
            yield ConceptRecord(cui, kept, same_as=tuple(mesh_ids))

    def _check_sources(self) -> None:
        present = sorted(self._language_of_source)
        if absent := self._selection.sources - {source.upper() for source in present}:
            more = ", …" if len(present) > _SOURCES_NAMED else ""
            cause = message(
                "it has no source {absent}; it has {present}",
                absent=", ".join(sorted(absent)),
                present=", ".join(present[:_SOURCES_NAMED]) + more,
            )
            raise FileError("MRCONSO", cause)

    def _children_of_atoms(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for cui, rows in groupby(self._tables.rows("MRHIER", "CUI PAUI SAB"), itemgetter(0)):
            for atom in {atom for _, atom, source in rows if self._selection.has_source(source)}:
                if atom:
                    children[atom].append(cui)
        return children

    def _definitions(self) -> Iterator[ConceptRecord]:
        for cui, rows in groupby(self._tables.rows("MRDEF", "CUI SAB DEF SUPPRESS"), itemgetter(0)):
            found: dict[str, str] = {}
            for _, source, text, suppress in rows:
                lang = self._language_of_source.get(source, "en")
                wanted = self._selection.has_source(source) and self._selection.has_language(lang)
                if wanted and suppress not in _SUPPRESSED and (definition := clean_text(text)):
                    found.setdefault(lang, definition)
            if found and cui in self._numbers:
                yield ConceptRecord(cui, definitions=tuple(found.items()))

    def _structure(self, children: dict[str, list[str]]) -> Iterator[ConceptRecord]:
        number = self._numbers.get
        parents, related = _Links(), _Links()
        for atom, cuis in children.items():
            for cui in cuis:
                parents.add(number(cui), number(self._parent_atoms[atom]))
        for cui, parent in self._parents_in_contexts():
            parents.add(number(cui), number(parent))
        for cui, relation, other in self._relations():
            # A relation says what the second concept is to the first.
            if relation == "PAR":
                parents.add(number(cui), number(other))
            elif relation == "CHD":
                parents.add(number(other), number(cui))
            elif relation in _RELATED:
                related.add(number(min(cui, other)), number(max(cui, other)))
        ids, categories = list(self._numbers), self._categories()
        matrices = parents.matrix(len(ids)), related.matrix(len(ids))
        for row, cui in enumerate(ids):
            above, beside = (
                tuple(ids[other] for other in links.indices[row_span(links, row)].tolist())
                for links in matrices
            )
            if above or beside or categories[row]:
                yield ConceptRecord(cui, parents=above, related=beside, category=categories[row])

    def _relations(self) -> Iterator[tuple[str, str, str]]:
        table = self._tables.rows("MRREL", "CUI1 REL CUI2 SAB SUPPRESS")
        for cui, rows in groupby(table, itemgetter(0)):
            yield from {
                (cui, relation, other)
                for _, relation, other, source, suppress in rows
                if suppress not in _SUPPRESSED and self._selection.has_source(source)
            }

    def _parents_in_contexts(self) -> Iterator[tuple[str, str]]:
        """A context lists a concept's ancestors, ranked from the root down, and its children."""
        table = self._tables.rows("MRCXT", "CUI AUI SAB CXN CXL RANK CUI2")
        for (cui, _, source, _), rows in groupby(table, itemgetter(0, 1, 2, 3)):
            if self._selection.has_source(source):
                members = [row[4:] for row in rows]
                yield from ((other, cui) for label, _, other in members if label == "CHD")
                above = [(rank.zfill(9), other) for label, rank, other in members if label == "ANC"]
                if above:
                    yield cui, max(above)[1]

    def _categories(self) -> list[str]:
        categories = [""] * len(self._numbers)
        category_of = cache(category_of_semantic_types)
        for cui, rows in groupby(self._tables.rows("MRSTY", "CUI STN"), itemgetter(0)):
            if cui in self._numbers:
                categories[self._numbers[cui]] = category_of(tuple(place for _, place in rows))
        return categories
