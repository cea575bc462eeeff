"""One alignment from two directions, by grow-diag-final-and (Koehn et al. 2003).

All sentence pairs of a block grow at once, so a step adds every link that may be added.
"""

import numpy as np
from numpy.typing import NDArray

from mining.core.alignment.bitext import Floats

Grid = NDArray[np.bool_]
_LIKELY = 0.4
_GROWING_STEPS = 2


def symmetrised(forward: Floats, backward: Floats) -> Grid:
    """Joins both directions' links: those they agree on, then neighbours, then free words.

    The probabilities run by sentence, English position and foreign position.
    """
    ours, theirs = forward > _LIKELY, backward > _LIKELY
    links, either = ours & theirs, ours | theirs
    for _ in range(_GROWING_STEPS):
        taken = links.any(2, keepdims=True) & links.any(1, keepdims=True)
        links |= either & _with_neighbours(links) & ~taken
    return links | either & ~links.any(2, keepdims=True) & ~links.any(1, keepdims=True)


def _with_neighbours(links: Grid) -> Grid:
    tall = links.copy()
    tall[:, 1:] |= links[:, :-1]
    tall[:, :-1] |= links[:, 1:]
    wide = tall.copy()
    wide[:, :, 1:] |= tall[:, :, :-1]
    wide[:, :, :-1] |= tall[:, :, 1:]
    return wide
