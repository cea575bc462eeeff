import pytest
from sklearn.metrics import cohen_kappa_score

from evaluation.core.measures.agreement import Agreement, measure_agreement


def test_two_people_get_cohens_kappa():
    a, b = "xxxxyyyxzx", "xyxxyxyyzy"
    agreement = measure_agreement({"a": one, "b": two} for one, two in zip(a, b, strict=True))
    assert agreement.raw == 0.6
    assert agreement.kappa == pytest.approx(cohen_kappa_score(list(a), list(b)))


def test_more_people_get_fleisss_kappa():
    agreement = measure_agreement(dict(zip("abc", row, strict=True)) for row in ("xxx", "xyy"))
    # Two thirds of the pairs agree, and five ninths would by chance.
    assert (agreement.raw, agreement.kappa) == (0.5, pytest.approx(0.25))


def test_undefined_measures_are_none_and_unspecified_counts_against():
    assert measure_agreement([{"a": "x"}]) == Agreement(0, 0, None, None)
    assert measure_agreement([{"a": "x", "b": "x"}]) == Agreement(1, 1, 1.0, None)
    assert measure_agreement([{"a": "", "b": ""}]) == Agreement(1, 0, 0.0, None)
