"""How often indexers gave two concepts to the same record."""

import json
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, diags

from terminology.core.coindexing.matrices import map_array, map_matrix, row_span, save_matrix

_RECORDS_AT_ONCE = 200_000


class Coindexing:
    """How many records each pair of concepts shares, as a sparse matrix.

    `counts` (symmetric, zero diagonal) and `frequencies` (records per concept) follow the order of
    `ids`.
    """

    def __init__(
        self, ids: Sequence[str], counts: csr_matrix, frequencies: np.ndarray, records: int
    ) -> None:
        self.ids = tuple(ids)
        self.rows: Mapping[str, int] = {id: row for row, id in enumerate(self.ids)}
        self.counts = counts
        self.frequencies = frequencies
        self.records = records

    @classmethod
    def count(cls, records: Iterable[Iterable[str]]) -> "Coindexing":
        """Counts in memory, given the concepts of each record."""
        rows: dict[str, int] = {}
        counts = csr_matrix((0, 0), dtype=np.int32)
        total = 0
        remaining = iter(records)
        while (incidence := _incidence(islice(remaining, _RECORDS_AT_ONCE), rows)).shape[0]:
            total += incidence.shape[0]
            counts.resize(len(rows), len(rows))
            counts = counts + (incidence.T @ incidence).tocsr()
        if not rows:
            return cls.empty()
        # Sorted ids make the result independent of the order of the records.
        ids = sorted(rows)
        order = [rows[id] for id in ids]
        counts = counts[order][:, order]
        counts.sort_indices()
        frequencies = counts.diagonal()
        counts.setdiag(0)
        counts.eliminate_zeros()
        return cls(ids, counts, frequencies, total)

    @classmethod
    def total(cls, parts: Sequence["Coindexing"], resolve: Callable[[str], str]) -> "Coindexing":
        """The sum of several counts, with each concept under the id that `resolve` gives."""
        ids = sorted({resolve(id) for part in parts for id in part.ids})
        if not ids:
            return cls.empty()
        rows = {id: row for row, id in enumerate(ids)}
        counts = csr_matrix((len(ids), len(ids)), dtype=np.int32)
        frequencies = np.zeros(len(ids), np.int32)
        for part in parts:
            moves = _incidence(([resolve(id)] for id in part.ids), rows)
            counts = counts + moves.T.tocsr() @ (part.counts @ moves)
            frequencies += moves.T @ part.frequencies
        counts = counts - diags(counts.diagonal(), dtype=np.int32)
        counts.sort_indices()
        return cls(ids, counts, frequencies, sum(part.records for part in parts))

    def save(self, folder: Path) -> None:
        """Writes the counts into a folder, as arrays that `open` can map."""
        folder.mkdir(parents=True, exist_ok=True)
        save_matrix(self.counts, folder, "counts")
        np.save(folder / "frequencies.npy", self.frequencies)
        summary = {"ids": self.ids, "records": self.records}
        (folder / "concepts.json").write_text(json.dumps(summary))

    @classmethod
    def open(cls, folder: Path) -> "Coindexing":
        """Memory-maps the counts that `save` wrote."""
        summary = json.loads((folder / "concepts.json").read_text())
        frequencies = map_array(folder / "frequencies.npy")
        return cls(summary["ids"], map_matrix(folder, "counts"), frequencies, summary["records"])

    @staticmethod
    @cache
    def empty() -> "Coindexing":
        """Returns the one instance without any record."""
        return Coindexing((), csr_matrix((0, 0), dtype=np.int32), np.zeros(0, np.int32), 0)

    def partners(self, id: str) -> Mapping[str, int]:
        """The concepts that share records with this one, and how many."""
        if id not in self.rows:
            return {}
        span = row_span(self.counts, self.rows[id])
        others = map(self.ids.__getitem__, self.counts.indices[span].tolist())
        return dict(zip(others, self.counts.data[span].tolist(), strict=True))

    def strongest(self, id: str, n: int) -> list[tuple[str, int]]:
        """Returns the `n` most closely tied partners, each with the records they share.

        They are ranked by Dice's coefficient, since raw counts would put Humans first.
        """
        if id not in self.rows:
            return []
        span = row_span(self.counts, self.rows[id])
        others, counts = self.counts.indices[span], self.counts.data[span]
        dice = counts / (self.frequencies[others] + float(self.frequencies[self.rows[id]]))
        best = np.argsort(-dice, kind="stable")[:n]
        return [(self.ids[others[place]], int(counts[place])) for place in best]


def distinct_records(records: Iterable[tuple[str, Sequence[str]]]) -> Iterator[Sequence[str]]:
    """The concepts of each record where it first occurs.

    A number is a PMID, the same record everywhere. Other ids are local to their source, so they
    mark a repeat only together with the same concepts.
    """
    seen: set[str] = set()
    for id, concepts in records:
        key = id if id.isdecimal() else "|".join((id, *sorted(concepts)))
        if key not in seen:
            seen.add(key)
            yield concepts


def _incidence(records: Iterable[Iterable[str]], rows: dict[str, int]) -> csr_matrix:
    """Records by concepts; concepts not met before are added to `rows`."""
    columns, ends = array("i"), array("i", [0])
    for concepts in records:
        columns.extend({rows.setdefault(id, len(rows)) for id in concepts})
        ends.append(len(columns))
    ones = np.ones(len(columns), np.int32)
    return csr_matrix((ones, np.array(columns), np.array(ends)), shape=(len(ends) - 1, len(rows)))
