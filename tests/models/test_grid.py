import numpy as np
import pytest
from pytest import approx
from scipy import stats

from helpers import gaussian_log_likelihood, grid_posterior


@pytest.mark.parametrize("x", [[], [0.3], [1.0, -2.0, 4.5]])
def test_the_log_likelihood_broadcasts(x):
    mu, tau = np.array([-1, 0.5, 2]), np.array([[0.2], [3]])
    expected = sum((stats.norm(mu, tau**-0.5).logpdf(point) for point in x), np.zeros((2, 3)))
    assert gaussian_log_likelihood(x, mu, tau) == approx(expected)


def test_a_likelihood_too_small_for_floats_still_gives_the_posterior():
    tau = np.arange(0.001, 1, 0.001)
    x = np.tile([-2.0, 2.0], 1000)
    log_likelihood = gaussian_log_likelihood(x, 0, tau)
    density = grid_posterior(stats.gamma(3, scale=0.5).logpdf(tau), log_likelihood, 0.001)
    assert density == approx(stats.gamma(1003, scale=1 / 4002).pdf(tau), abs=1e-6)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="tau must be positive"):
        gaussian_log_likelihood([1], 0, [0, 1])
    with pytest.raises(ValueError, match="finite maximum"):
        grid_posterior(np.zeros(2), np.full(2, -np.inf), 1)
    with pytest.raises(ValueError, match="cell"):
        grid_posterior(np.zeros(2), np.zeros(2), 0)
