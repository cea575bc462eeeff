import numpy as np
import pytest

from mining.core.scoring.filters import threshold_for


@pytest.mark.parametrize(
    ("precision", "threshold"), [(0.99, 0.99), (0.89, 0.8), (0.75, 0.6), (0.6, 0.5), (0.3, 0.3)]
)
def test_the_threshold_keeps_as_many_terms_as_the_precision_allows(precision, threshold):
    assert threshold_for(precision, np.array([0.6, 0.9, 0.1, 0.98, 0.8])) == threshold
