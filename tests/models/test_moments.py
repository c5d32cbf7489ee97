import numpy as np
import pytest
from pytest import approx

from helpers import correlation_of, covariance_of


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_numpy_wherever_the_origin_is(seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((9, 3)) @ rng.normal(0, 3, (3, 3))
    assert covariance_of(X + 1e6) == approx(np.cov(X.T, bias=True))
    assert correlation_of(X * [1e-3, 1, 1e4]) == approx(np.corrcoef(X.T))


def test_points_on_a_line_are_perfectly_correlated():
    assert correlation_of([[0, 5], [1, 3], [4, -3]])[0, 1] == approx(-1)


def test_a_constant_column_has_no_correlation():
    X = [[0.1, 1], [0.1, 2], [0.1, 6]]
    assert covariance_of(X)[0].tolist() == [0, 0]
    assert np.isnan(correlation_of(X)[0, 1])


def test_missing_values_are_refused():
    with pytest.raises(ValueError, match="X must be finite"):
        covariance_of([[1, 2], [np.nan, 3]])
