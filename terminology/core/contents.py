"""What is stored of a release, counted on the way."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from corpus.core.records.record import Skipped
from terminology.core.coindexing.pair_counts import pack_counts
from terminology.core.packing import pack
from terminology.core.readers import concepts_of, pair_counts_of
from terminology.core.readers.formats import LINK_FORMATS, PAIR_FORMATS, ReleaseFormat
from terminology.core.readers.headings import read_headings
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import ReleaseSource
from terminology.core.records import WORDING_PREFIX


class Contents:
    """Reads a release for storing, and counts it; the counts are whole after the last entry."""

    def __init__(self) -> None:
        # Without wordings, which are no concepts.
        self.ids: set[str] = set()
        self.terms: Counter[str] = Counter()
        self.records = 0
        self.pairs = 0
        self.skipped: list[Skipped] = []

    def entries(self, source: ReleaseSource, selection: Selection) -> Iterator[Any]:
        """Yields the release's concepts, records or pair counts as JSON values."""
        if source.format == ReleaseFormat.COINDEXING:
            return self._headings(source)
        if source.format in PAIR_FORMATS:
            return self._pair_counts(source)
        return self._concepts(source, selection)

    def _concepts(self, source: ReleaseSource, selection: Selection) -> Iterator[Any]:
        for record in concepts_of(source, selection):
            if isinstance(record, Skipped):
                self.skipped.append(record)
                continue
            if record.terms:
                if not record.id.startswith(WORDING_PREFIX):
                    self.ids.add(record.id)
                self.terms.update([term.lang for term in record.terms])
            elif source.format in LINK_FORMATS and (record.same_as or record.links):
                self.ids.update(record.same_as)
                self.pairs += 1
            yield pack(record)

    def _headings(self, source: ReleaseSource) -> Iterator[Any]:
        for record, concepts in read_headings(source.paths[0]):
            self.ids.update(concepts)
            self.records += 1
            yield record, concepts

    def _pair_counts(self, source: ReleaseSource) -> Iterator[Any]:
        counted = pair_counts_of(source)
        self.ids.update(counted.ids)
        self.pairs = counted.counts.nnz // 2
        return pack_counts(counted)
