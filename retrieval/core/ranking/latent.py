"""The paper's engines: a bilingual latent semantic model (Littman, Dumais and Landauer 1998).

A text and its translation are one row of a matrix, so words of both languages that occur in the
same rows get the same direction. Documents and queries are sums of their terms' vectors.
"""

import json
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from retrieval.core import fields
from retrieval.core.index.engine import Scored
from retrieval.core.index.scope import Scope
from retrieval.core.index.tree import Best, Everything, OneOf, Weighted
from retrieval.core.ranking.models import MAX_CLAUSES, RESERVED_CLAUSES, Plan
from retrieval.core.ranking.score_components import ComponentKind, ScoreComponent
from terminology.core.coindexing.matrices import map_array

DIMENSIONS = 300
# A term that was seen once says nothing about any other.
LEAST_TEXTS = 2
# Each hit is a clause of the plan.
MAX_HITS = MAX_CLAUSES - RESERVED_CLAUSES
LEAST_COSINE = 0.01
DOCUMENTS_AT_ONCE = 2000
NUMBERS_FILE = "keys.npy"
# What `LatentModel.learn` writes.
LEARNED_FILES = ("terms.json", "terms.npy")


class LatentModel:
    """The memory-mapped vectors of terms and documents that `learn` and `fold_in` have written."""

    def __init__(self, folder: Path) -> None:
        self._columns = _columns(folder)
        self._terms = map_array(folder / "terms.npy")
        self._numbers = map_array(folder / NUMBERS_FILE)
        self._documents = map_array(folder / "documents.npy")

    @staticmethod
    def learn(translated: Iterable[list[str]], folder: Path) -> None:
        """Writes the terms' vectors, by a truncated SVD of the translated texts' TF-IDF matrix."""
        texts = list(translated)
        spread = Counter(term for text in texts for term in set(text))
        terms = sorted(term for term, count in spread.items() if count >= LEAST_TEXTS)
        columns = {term: column for column, term in enumerate(terms)}
        idf = np.log1p(len(texts) / np.array([spread[term] for term in terms], np.float32))
        (folder / "terms.json").write_text(json.dumps(terms))
        np.save(folder / "terms.npy", _term_vectors(_counts(texts, columns), idf))

    @staticmethod
    def fold_in(documents: Iterable[tuple[int, list[str]]], folder: Path) -> None:
        """Writes a vector for each document's number and terms. No term's vector changes."""
        columns, vectors = _columns(folder), np.load(folder / "terms.npy")
        numbers: list[int] = []
        rows = [np.zeros((0, vectors.shape[1]), np.float32)]
        remaining = iter(documents)
        while batch := list(islice(remaining, DOCUMENTS_AT_ONCE)):
            numbers += [number for number, _ in batch]
            rows.append(_unit(_counts((text for _, text in batch), columns) @ vectors))
        np.save(folder / NUMBERS_FILE, np.array(numbers, np.int64))
        np.save(folder / "documents.npy", np.concatenate(rows))

    def plan(self, terms: list[str], scope: Scope) -> Plan:
        """Returns a plan whose hits are the scope's documents nearest to these terms, by cosine."""
        nearest = islice(self._nearest(terms, scope), MAX_HITS)
        hits = Best(
            *(Weighted(OneOf(fields.NUMBER, (str(number),)), cosine) for number, cosine in nearest)
        )
        return Plan(hits, Everything(), {}, [ScoreComponent("", ComponentKind.LATENT, hits)])

    def _nearest(self, terms: list[str], scope: Scope) -> Iterator[Scored]:
        query = _unit(_counts([terms], self._columns) @ self._terms)[0]
        # BLAS rounds a row by its place in the matrix, which private documents would shift.
        cosines = np.einsum("ij,j->i", self._documents, query)
        order = np.argsort(-cosines, kind="stable")[: np.count_nonzero(cosines >= LEAST_COSINE)]
        for start in range(0, len(order), DOCUMENTS_AT_ONCE):
            rows = order[start : start + DOCUMENTS_AT_ONCE]
            numbers = self._numbers[rows].tolist()
            visible = scope.matching(Everything(), numbers)
            yield from (
                s for s in map(Scored, numbers, cosines[rows].tolist()) if s.number in visible
            )


def _columns(folder: Path) -> dict[str, int]:
    terms = json.loads((folder / "terms.json").read_text())
    return {term: column for column, term in enumerate(terms)}


def _counts(texts: Iterable[list[str]], columns: dict[str, int]) -> csr_matrix:
    """Texts by terms, with damped frequencies."""
    found, ends = array("i"), array("i", [0])
    for text in texts:
        found.extend(columns[term] for term in text if term in columns)
        ends.append(len(found))
    ones = np.ones(len(found), np.float32)
    counts = csr_matrix((ones, np.array(found), np.array(ends)), (len(ends) - 1, len(columns)))
    counts.sum_duplicates()
    counts.data = 1 + np.log(counts.data)
    return counts


def _term_vectors(counts: csr_matrix, idf: np.ndarray) -> np.ndarray:
    # Importing scikit-learn takes a second, which only building should pay.
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    if not counts.nnz:
        return np.zeros((0, 1), np.float32)
    weighted = normalize(counts.multiply(idf).tocsr())
    *_, axes = randomized_svd(weighted, min(DIMENSIONS, *counts.shape), n_iter=4, random_state=0)
    # Without equal lengths, the rare terms that matter in a query would count for nothing.
    return _unit(axes.T) * idf[:, None]


def _unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-9)).astype(np.float32)
