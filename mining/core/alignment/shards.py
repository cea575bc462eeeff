"""The alignment's work, cut into shards on disk so that memory does not grow with the text.

A cell is an English and a foreign unit of one sentence pair. A block holds the cells of pairs with
similar lengths as one padded array, and each cell names its word pair.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mining.core.alignment.bitext import Bitext, Floats, Integers, Side

BLOCK_CELLS = 200_000
BLOCKS_PER_SHARD = 16


@dataclass(frozen=True)
class Block:
    """The cells of sentence pairs with similar lengths, padded to one array."""

    sentences: Integers
    # By sentence, English position and foreign position: the shard's number for the word pair.
    cells: Integers
    # By sentence and position: the share of the unit's norm in its side, and 0 for padding.
    english: Floats
    foreign: Floats


@dataclass(frozen=True)
class Shards:
    """A folder of blocks, in files that can each be counted on their own."""

    folder: Path

    def __len__(self) -> int:
        return len(list(self.folder.glob("*.npz")))

    def rows(self, shard: int) -> Integers:
        """Where the shard's word pairs stand among those of all shards."""
        rows: Integers = np.load(self.folder / f"{shard}.npy")
        return rows

    def word_pairs(self) -> tuple[Integers, Integers]:
        """The English and the foreign norm of each word pair that shares some sentence pair."""
        english, foreign = np.load(self.folder / "pairs.npy")
        return english, foreign

    def blocks(self, shard: int) -> Iterator[Block]:
        """Reads a shard's blocks, one at a time."""
        with np.load(self.folder / f"{shard}.npz") as stored:
            arrays = (stored[name] for name in stored.files)
            for fields in zip(arrays, arrays, arrays, arrays, strict=True):
                yield Block(*fields)

    @classmethod
    def write(cls, bitext: Bitext, folder: Path) -> "Shards":
        """Cuts a bitext into shards in `folder`, and numbers the word pairs across all of them."""
        groups = list(_groups(bitext))
        width = len(bitext.foreign.vocabulary)
        starts = range(0, len(groups), BLOCKS_PER_SHARD)
        # Merged like a binary counter, so that no word pair is sorted more than log n times.
        merged: list[Integers] = []
        for shard, start in enumerate(starts):
            codes = _write_shard(bitext, groups[start : start + BLOCKS_PER_SHARD], folder, shard)
            np.save(folder / f"{shard}.npy", codes)
            while merged and len(merged[-1]) <= 2 * len(codes):
                codes = _union([merged.pop(), codes])
            merged.append(codes)
        everything = _union([np.zeros(1, np.int64), *merged])
        for path in (folder / f"{shard}.npy" for shard in range(len(starts))):
            np.save(path, np.searchsorted(everything, np.load(path)))
        np.save(folder / "pairs.npy", np.array(np.divmod(everything, width), np.int32))
        return cls(folder)


def _union(sorted_codes: list[Integers]) -> Integers:
    codes = np.sort(np.concatenate(sorted_codes), kind="stable")
    return codes[np.append(True, codes[1:] != codes[:-1])]


def _groups(bitext: Bitext) -> Iterator[Integers]:
    ours, theirs = bitext.english.lengths, bitext.foreign.lengths
    order = np.lexsort((theirs, ours // 4))
    order = order[(ours * theirs)[order] > 0]
    start = height = width = 0
    for end, (rows, columns) in enumerate(np.c_[ours, theirs][order].tolist()):
        height, width = max(height, rows), max(width, columns)
        if end > start and (end + 1 - start) * height * width > BLOCK_CELLS:
            yield order[start:end]
            start, height, width = end, rows, columns
    if len(order):
        yield order[start:]


def _padded(side: Side, sentences: Integers) -> Integers:
    lengths = side.lengths[sentences, None]
    positions = np.arange(lengths.max())
    inside = positions < lengths
    return side.units[(side.offsets[sentences, None] + positions) * inside] * inside


def _write_shard(bitext: Bitext, groups: list[Integers], folder: Path, shard: int) -> Integers:
    english, foreign = bitext.english, bitext.foreign
    units = [(_padded(english, group), _padded(foreign, group)) for group in groups]
    codes = [
        e[:, :, None].astype(np.int64) * len(foreign.vocabulary) + f[:, None, :] for e, f in units
    ]
    distinct, cells = _numbered(np.concatenate([block.ravel() for block in codes]))
    pieces = np.split(cells, np.cumsum([block.size for block in codes])[:-1])
    arrays: list[Integers | Floats] = []
    for group, (e, f), block, piece in zip(groups, units, codes, pieces, strict=True):
        arrays += [group, piece.reshape(block.shape), english.shares[e], foreign.shares[f]]
    np.savez(folder / f"{shard}.npz", *arrays)
    return distinct


def _numbered(codes: Integers) -> tuple[Integers, Integers]:
    """As numpy.unique with its inverse; sorting values with the position in them is quicker."""
    bits = len(codes).bit_length()
    packed = np.sort(codes << bits | np.arange(len(codes)))
    ordered = packed >> bits
    fresh = np.append(True, ordered[1:] != ordered[:-1])
    numbers = np.empty(len(codes), np.int32)
    numbers[packed & ((1 << bits) - 1)] = np.cumsum(fresh, dtype=np.int32) - 1
    return ordered[fresh], numbers
