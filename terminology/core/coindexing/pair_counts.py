"""Co-indexing from files that count pairs and say nothing of the records behind them."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from scipy.sparse import coo_matrix, csr_matrix, triu

from terminology.core.coindexing.counts import Coindexing
from terminology.core.coindexing.matrices import row_span

Pair = tuple[str, str, int]

# Everything that learns from the counts holds them in memory, so the rarest pairs are left out.
MOST_PAIRS = 10_000_000
# Far above the size of MEDLINE, and low enough for several files to add up in 32 bits.
LARGEST_COUNT = 200_000_000
_PAIRS_AT_ONCE = 4_000_000
_PARTNERS_PER_ENTRY = 500


def count_pairs(pairs: Iterable[Pair], per_record: int, mirrored: bool = False) -> Coindexing:
    """Adds up the rows of each pair. A `mirrored` file may list a pair from both sides.

    A record with `per_record` headings gives each of them one partner fewer than that. So a
    concept is taken to be in its summed counts divided by that many records, and in no fewer than
    it shares with any one partner.
    """
    ids, listed = _summed(pairs)
    if not listed.nnz:
        return Coindexing.empty()
    counts = listed.maximum(listed.T) if mirrored else listed + listed.T
    del listed
    shares = np.asarray(counts.sum(axis=1, dtype=np.int64)).ravel() / (per_record - 1)
    frequencies = np.maximum(np.ceil(shares), counts.max(axis=1).toarray().ravel())
    frequencies = frequencies.clip(max=LARGEST_COUNT).astype(np.int32)
    records = max(int(frequencies.sum()) // per_record, int(frequencies.max()))
    kept = _most_frequent(triu(counts))
    return Coindexing(ids, kept + kept.T, frequencies, records)


def pack_counts(counted: Coindexing) -> Iterator[Any]:
    """Yields the counts as JSON values: the concepts with frequencies, then each pair once."""
    yield counted.ids, counted.frequencies.tolist(), counted.records
    for row in range(len(counted.ids)):
        span = row_span(counted.counts, row)
        later = counted.counts.indices[span] > row
        others, counts = counted.counts.indices[span][later], counted.counts.data[span][later]
        for start in range(0, len(others), _PARTNERS_PER_ENTRY):
            part = slice(start, start + _PARTNERS_PER_ENTRY)
            yield row, others[part].tolist(), counts[part].tolist()


def unpack_counts(entries: Iterator[Any]) -> Coindexing:
    """Rebuilds the counts from the entries that `pack_counts` gave."""
    ids, frequencies, records = next(entries, ((), (), 0))
    rows, columns, counts = array("i"), array("i"), array("i")
    for row, others, shared in entries:
        rows.extend([row] * len(others))
        columns.extend(others)
        counts.extend(shared)
    once = csr_matrix((counts, (rows, columns)), shape=(len(ids), len(ids)), dtype=np.int32)
    return Coindexing(ids, once + once.T, np.array(frequencies, np.int32), records)


def _summed(pairs: Iterable[Pair]) -> tuple[list[str], csr_matrix]:
    places: dict[str, int] = {}
    total = csr_matrix((0, 0), dtype=np.int32)
    remaining = (pair for pair in pairs if pair[2] and pair[0] != pair[1])
    while True:
        rows, columns, counts = array("i"), array("i"), array("q")
        for first, second, count in islice(remaining, _PAIRS_AT_ONCE):
            rows.append(places.setdefault(first, len(places)))
            columns.append(places.setdefault(second, len(places)))
            counts.append(count)
        if not counts:
            return list(places), total
        total.resize(len(places), len(places))
        batch = csr_matrix((counts, (rows, columns)), shape=total.shape)
        batch.data = batch.data.clip(max=LARGEST_COUNT).astype(np.int32)
        total = total + batch
        total.data.clip(max=LARGEST_COUNT, out=total.data)


def _most_frequent(pairs: coo_matrix) -> csr_matrix:
    if pairs.nnz <= MOST_PAIRS:
        return pairs.tocsr()
    kept = np.argpartition(pairs.data, -MOST_PAIRS)[-MOST_PAIRS:]
    return csr_matrix((pairs.data[kept], (pairs.row[kept], pairs.col[kept])), shape=pairs.shape)
