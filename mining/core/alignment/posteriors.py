"""How likely each cell of a block is to be a link, seen from both directions.

Early rounds use IBM model 2 with a prior that favours the diagonal (Dyer et al. 2013), later ones
a hidden Markov model in which neighbours tend to stay neighbours (Vogel et al. 1996).
"""

from functools import lru_cache

import numpy as np

from mining.core.alignment.bitext import Floats
from mining.core.alignment.shards import Block

# The odds that a unit translates nothing.
_UNALIGNED = 0.2
_DIAGONAL_PULL = 3.0
_NEAR_JUMPS = {-1: 0.07, 0: 0.12, 1: 0.42, 2: 0.1}


def posteriors(block: Block, table: Floats, markov: bool) -> tuple[Floats, Floats]:
    """The probability that each cell is a link, under the forward and the backward model.

    `table` has p(foreign | English) and p(English | foreign) for the shard's word pairs.
    """
    forward, backward = table[0].take(block.cells), table[1].take(block.cells)
    if markov:
        return (
            _markov(forward.transpose(2, 0, 1), block.english, block.foreign).transpose(1, 2, 0),
            _markov(backward.transpose(1, 0, 2), block.foreign, block.english).transpose(1, 0, 2),
        )
    prior = _diagonal(block)
    for scores, axis, shares in ((forward, 1, block.foreign), (backward, 2, block.english)):
        scores *= prior
        total = scores.sum(axis) + _UNALIGNED * shares + 1e-20
        scores /= np.expand_dims(total, axis)
    return forward, backward


def _diagonal(block: Block) -> Floats:
    ours, theirs = (
        np.exp(_DIAGONAL_PULL * ((side > 0).cumsum(1) - 0.5) / (side > 0).sum(1)[:, None])
        for side in (block.english, block.foreign)
    )
    ratio = ours.astype(np.float32)[:, :, None] / theirs.astype(np.float32)[:, None, :]
    prior: Floats = np.minimum(ratio, 1 / ratio)
    prior *= np.float32(2 / prior.shape[1])
    return prior


def _markov(translation: Floats, sources: Floats, targets: Floats) -> Floats:
    """Forward-backward; arrays run by target position, sentence and source position."""
    translation = np.ascontiguousarray(translation)
    present = (targets > 0).T
    unaligned = np.where(present, _UNALIGNED * targets.T, np.float32(1))
    emission = translation + unaligned[:, :, None] * (sources > 0)
    jumps = _jumps(sources.shape[1])
    ones = np.ones(len(jumps), np.float32)
    reached = np.empty_like(emission)
    scales = np.empty_like(unaligned)
    state = np.broadcast_to(_jumps(len(jumps) + 1)[0, 1:], sources.shape)
    for position, emitted in enumerate(emission):
        joint = state * emitted
        scales[position] = 1 / (joint @ ones)
        reached[position] = state * scales[position, :, None]
        state = joint @ jumps * scales[position, :, None]
    ahead = np.ones_like(sources)
    for position in range(len(emission) - 1, 0, -1):
        ahead = (ahead * emission[position]) @ jumps.T * scales[position, :, None]
        ahead[~present[position]] = 1
        reached[position - 1] *= ahead
    reached *= translation
    return reached


@lru_cache(maxsize=256)
def _jumps(size: int) -> Floats:
    distance = np.arange(size) - np.arange(size)[:, None]
    weights = 0.004 + 0.07 * 0.65 ** np.abs(distance - 1)
    for jump, weight in _NEAR_JUMPS.items():
        weights[distance == jump] = weight
    jumps: Floats = weights.astype(np.float32)
    return jumps
