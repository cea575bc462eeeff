"""Word alignment by expectation maximisation, without any randomness.

Both directions are trained together, and a link counts as far as they agree on it (Liang et al.
2006). That keeps rare words from collecting whatever else is in their sentence.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mining.core.alignment.bitext import Bitext, Floats, Integers, Links, Side
from mining.core.alignment.posteriors import posteriors
from mining.core.alignment.shards import Shards
from mining.core.alignment.symmetrisation import symmetrised

# Whether each round uses the Markov model.
ROUNDS = (False, False, False, True, True)
_SMOOTHING = 0.5
_LOOKALIKE_COUNT = 1.0
_FLOOR = 1e-7

# From the table and the number of the round to the counts of each shard, in order.
Counting = Callable[[Floats, int], Iterable[Floats]]


def align(bitext: Bitext, progress: Callable[[int, int], None] = lambda *_: None) -> Links:
    """Aligns the words of a bitext in this process, with its shards in a temporary folder."""
    with TemporaryDirectory() as folder:
        shards = Shards.write(bitext, Path(folder))

        def counting(table: Floats, round: int) -> Iterable[Floats]:
            for shard in range(len(shards)):
                progress(round, len(ROUNDS))
                yield count(shards, shard, table, round)

        return align_shards(bitext, shards, counting)


def align_shards(bitext: Bitext, shards: Shards, counting: Counting) -> Links:
    """Trains the translation probabilities, and returns the symmetrised links.

    `counting` does each round's expectation step, so that a caller can spread it over workers.
    """
    english, foreign = shards.word_pairs()
    real = (english > 0) & (foreign > 0)
    beginnings: dict[str, int] = {}
    ours, theirs = (_beginnings(side, beginnings) for side in (bitext.english, bitext.foreign))
    alike = np.flatnonzero((ours[english] == theirs[foreign]) & real)
    table = np.tile(real * np.float32(0.05), (2, 1))
    table[:, alike] = 1
    for round in range(len(ROUNDS)):
        counts = np.zeros(len(real), np.float32)
        for shard, found in enumerate(counting(table, round)):
            counts[shards.rows(shard)] += found
        # Agreement is rare at first, so the first counts are small, and so must be what is added.
        scale = 1.0 if round > 1 else 0.1
        counts[alike] += _LOOKALIKE_COUNT * scale
        for direction, given in enumerate((english, foreign)):
            totals = (np.bincount(given, counts) + _SMOOTHING * scale).astype(np.float32)
            table[direction] = (counts / totals[given] + np.float32(_FLOOR)) * real
    return _links(bitext, shards, table)


def count(shards: Shards, shard: int, table: Floats, round: int) -> Floats:
    """The expectation step: the expected number of links for each word pair of a shard."""
    local = table.take(shards.rows(shard), axis=1)
    cells, agreed = [], []
    for block in shards.blocks(shard):
        forward, backward = posteriors(block, local, ROUNDS[round])
        both = (forward * backward).ravel()
        likely = np.flatnonzero(both > 1e-5)
        cells.append(block.cells.ravel()[likely])
        agreed.append(both[likely])
    counts = np.bincount(np.concatenate(cells), np.concatenate(agreed), local.shape[1])
    return counts.astype(np.float32)


def _beginnings(side: Side, numbers: dict[str, int]) -> Integers:
    """Numbers each norm by its first letters, as words that begin alike are likely translations."""
    return np.array([numbers.setdefault(each[:5], len(numbers)) for each in side.skeletons])


def _links(bitext: Bitext, shards: Shards, table: Floats) -> Links:
    found: list[tuple[Integers, Integers, Floats]]
    found = [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32))]
    for shard in range(len(shards)):
        local = table.take(shards.rows(shard), axis=1)
        for block in shards.blocks(shard):
            forward, backward = posteriors(block, local, markov=True)
            row, i, j = cells = np.nonzero(symmetrised(forward, backward))
            sentences = block.sentences[row]
            weights = (forward[cells] + backward[cells]) / 2
            starts = bitext.english.offsets[sentences], bitext.foreign.offsets[sentences]
            found.append((starts[0] + i, starts[1] + j, weights))
    english, foreign, weights = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(english, kind="stable")
    return Links(english[order], foreign[order], weights[order])
