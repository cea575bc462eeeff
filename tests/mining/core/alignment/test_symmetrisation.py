import numpy as np

from mining.core.alignment.symmetrisation import symmetrised


def test_links_of_one_direction_are_kept_beside_agreed_ones_or_between_free_words():
    forward, backward = np.zeros((2, 1, 5, 5))
    forward[0, 0, [0, 1, 3]] = backward[0, 0, 0] = backward[0, 4, 4] = 1
    assert np.argwhere(symmetrised(forward, backward)[0]).tolist() == [[0, 0], [0, 1], [4, 4]]
