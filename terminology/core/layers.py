"""Building the lexicon's two layers: what was imported, and what links add to it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.filings import Filing
from terminology.core.links.linked_terms import filings_of
from terminology.core.links.store import LinkStore
from terminology.core.links.vocabularies import is_code, is_descriptor, is_wording
from terminology.core.packing import pack, unpack
from terminology.core.records import ConceptRecord, Link, TermRecord
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.aliases import CUI, MESH_ID
from terminology.core.thesaurus.merging import merge
from terminology.core.thesaurus.name_index import NameIndex
from terminology.core.word_lists import Entry, WordList, listed_terms

# Gives the links of outside records. The gazetteer is the imported one, for queries.
Linker = Callable[[Sequence[ConceptRecord], Thesaurus, Gazetteer], Iterable[Link]]
_OUTSIDE = "outside.jsonl"


def build_thesaurus(
    records: Iterable[ConceptRecord], entries: Iterable[Entry], folder: Path
) -> Thesaurus:
    """Merges the concepts, and sets the records of other vocabularies aside for linking."""
    return Thesaurus.build(_concepts(records, folder), folder / "thesaurus", listed_terms(entries))


def build_gazetteer(records: Iterable[ConceptRecord], word_list: WordList, folder: Path) -> None:
    """Files the terms of concepts and of the word list."""
    Gazetteer.build(records, folder / "gazetteer", word_list.filings())


def build_names(records: Iterable[ConceptRecord], word_list: WordList, folder: Path) -> None:
    """Lists the terms of concepts, and the word list's that the thesaurus lacks."""
    for_queries = (filing for filing in word_list.filings() if filing.queries_only)
    NameIndex.build(chain(records, _as_records(for_queries)), folder / "names")


def mentionable(thesaurus: Thesaurus) -> Iterator[ConceptRecord]:
    """Yields the records of the concepts that texts are annotated with."""
    return (thesaurus.record(id) for id in thesaurus.ids if not thesaurus.is_linked_only(id))


def outside_records(folder: Path) -> Iterator[ConceptRecord]:
    """Yields the records that `build_thesaurus` set aside."""
    with (folder / _OUTSIDE).open("rb") as lines:
        yield from (unpack(json.loads(line)) for line in lines)


@dataclass(frozen=True, eq=False)
class LinkLayer:
    """The proposed links, with the terms of the sure ones."""

    store: LinkStore
    names: NameIndex
    folder: Path

    @staticmethod
    def build(
        outside: Iterable[ConceptRecord],
        thesaurus: Thesaurus,
        gazetteer: Gazetteer,
        linker: Linker,
        folder: Path,
    ) -> None:
        """Links the outside records, if there is MeSH to link them to, and writes the layer."""
        folder.mkdir(parents=True, exist_ok=True)
        # An alias has become part of its concept already.
        records = [each for each in outside if each.links or thesaurus.resolve(each.id) == each.id]
        records = records if thesaurus.has_mesh else []
        proposed = linker(records, thesaurus, gazetteer.for_queries()) if records else ()
        links = LinkStore.build(proposed, _subjects(records), thesaurus, folder / "links.sqlite3")
        filings = [each for link in links if link.is_sure for each in filings_of(link, thesaurus)]
        gazetteer.build_layer(filings, folder / "gazetteer")
        NameIndex.build(_as_records(filings), folder / "names")

    @classmethod
    def open(cls, folder: Path) -> "LinkLayer":
        """Memory-maps what `build` wrote."""
        store = LinkStore.open(folder / "links.sqlite3")
        return cls(store, NameIndex.open(folder / "names"), folder)

    def over(self, gazetteer: Gazetteer) -> Gazetteer:
        """Returns the imported gazetteer with the terms of the sure links."""
        return gazetteer.with_layer(self.folder / "gazetteer")


def _concepts(records: Iterable[ConceptRecord], folder: Path) -> Iterator[ConceptRecord]:
    has_mesh, placed = False, []
    codes: set[str] = set()
    with (folder / _OUTSIDE).open("w", encoding="ascii") as outside:
        for record in records:
            id = record.id
            is_mapping = bool(record.links or record.meanings)
            if is_mapping or not (MESH_ID.fullmatch(id) or CUI.fullmatch(id)):
                outside.write(json.dumps(pack(record)) + "\n")
            if is_wording(id):
                continue
            if record.terms or record.same_as or not (is_mapping or is_code(id)):
                has_mesh = has_mesh or bool(record.terms and is_descriptor(id))
                codes.update([id] if is_code(id) else ())
                yield record
            elif record.parents:
                placed.append(record)
    # A group takes in every code of its range, whether there is such a code or not.
    yield from (record for record in placed if record.id in codes)
    if has_mesh:
        return
    # Without MeSH, texts are annotated with the codes themselves.
    for record in filter(lambda each: is_wording(each.id), outside_records(folder)):
        terms = tuple(replace(term, preferred=False, narrower=True) for term in record.terms)
        filed_under = (target for link in record.links for target in link.targets)
        yield from (ConceptRecord(code, terms) for code in filed_under if code in codes)


def _subjects(records: Iterable[ConceptRecord]) -> dict[str, ConceptRecord]:
    grouped = defaultdict(list)
    for record in records:
        grouped[record.id].append(record)
    return {
        id: same[0] if len(same) == 1 else replace(merge(same), meanings=_meanings(same))
        for id, same in grouped.items()
    }


def _meanings(records: Iterable[ConceptRecord]) -> tuple[tuple[str, str], ...]:
    return tuple(dict.fromkeys(meaning for record in records for meaning in record.meanings))


def _as_records(filings: Iterable[Filing]) -> Iterator[ConceptRecord]:
    for filing in filings:
        if len(filing.concepts) == 1:
            yield ConceptRecord(filing.concepts[0], (TermRecord(filing.lang, filing.text),))
