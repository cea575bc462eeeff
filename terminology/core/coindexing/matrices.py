"""Sparse matrices on disk, as arrays that can be memory-mapped."""

from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

_PARTS = ("data", "indices", "indptr")


def map_array(path: Path) -> np.ndarray:
    """Memory-maps a `.npy` file, read-only."""
    # A plain view of the mapping: indexing a numpy.memmap is several times slower.
    return np.asarray(np.load(path, mmap_mode="r"))


def save_matrix(matrix: csr_matrix, folder: Path, name: str) -> None:
    """Writes a matrix as several `.npy` files whose names begin with `name`."""
    # scipy would otherwise try to tidy the read-only arrays in place later.
    matrix.sum_duplicates()
    for part in _PARTS:
        np.save(folder / f"{name}.{part}.npy", getattr(matrix, part))
    np.save(folder / f"{name}.shape.npy", matrix.shape)


def map_matrix(folder: Path, name: str) -> csr_matrix:
    """Memory-maps the matrix that `save_matrix` wrote under this name."""
    data, indices, indptr = (map_array(folder / f"{name}.{part}.npy") for part in _PARTS)
    return csr_matrix((data, indices, indptr), shape=tuple(np.load(folder / f"{name}.shape.npy")))


def row_span(matrix: csr_matrix, row: int) -> slice:
    """Where the row lies in `indices` and `data`."""
    return slice(matrix.indptr[row], matrix.indptr[row + 1])
