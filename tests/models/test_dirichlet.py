import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from helpers import Dirichlet

ALPHA = np.array([2.0, 3.5, 7.0])


def test_density_matches_scipy():
    thetas = np.random.default_rng(0).dirichlet([1, 1, 1], size=9)
    assert_allclose(Dirichlet(ALPHA).logpdf(thetas), stats.dirichlet(ALPHA).logpdf(thetas.T))


def test_the_edges_of_the_simplex_give_no_nan():
    assert Dirichlet([1, 1, 1]).pdf([1, 0, 0]) == pytest.approx(2)
    assert_allclose(Dirichlet([0.5, 2, 2]).pdf([[0, 0.5, 0.5], [0, 0, 1]]), [np.inf, 0])


def test_update_matches_a_grid_posterior():
    a, b = np.meshgrid(*2 * [np.arange(0.0025, 1, 0.005)])
    grid = np.column_stack([a.ravel(), b.ravel(), 1 - (a + b).ravel()])
    grid = grid[grid[:, 2] > 1e-9]
    brute = stats.dirichlet(ALPHA).pdf(grid.T) * np.prod(grid ** [4, 0, 1], axis=1)
    brute /= brute.sum()
    posterior = Dirichlet(ALPHA).update([4, 0, 1])
    assert_allclose(posterior.pdf(grid) * 0.005**2, brute, rtol=1e-4)
    assert_allclose(posterior.predictive(), brute @ grid, rtol=1e-4)
    assert_allclose(posterior.mode, grid[brute.argmax()], atol=0.005)


def test_a_sparse_prior_may_leave_no_interior_mode():
    posterior = Dirichlet([0.5] * 3).update([3, 0, 1])
    assert_allclose(posterior.mean, np.array([7, 1, 3]) / 11)
    with pytest.raises(ValueError, match="no interior mode"):
        _ = posterior.mode


def test_one_face_is_a_beta():
    die, oracle, p = Dirichlet(ALPHA), stats.beta(3.5, 9), np.linspace(0, 1, 11)
    assert_allclose(die.face_pdf(1, p), oracle.pdf(p))
    assert_allclose(die.face_interval(1, 0.9), oracle.interval(0.9))
    assert stats.kstest(die.sample(5000)[:, 1], oracle.cdf).pvalue > 0.01


def test_samples_glide_and_survive_a_tiny_alpha():
    assert_allclose(Dirichlet(ALPHA).sample(200), Dirichlet(ALPHA + 0.01).sample(200), atol=0.01)
    assert_allclose(Dirichlet([1e-5] * 3).sample(200).sum(axis=1), 1)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="alpha must hold a positive number"):
        Dirichlet([1, 0])
    with pytest.raises(ValueError, match="counts must have length 3"):
        Dirichlet(ALPHA).update([1])
    with pytest.raises(ValueError, match="face must name"):
        Dirichlet(ALPHA).face_interval(3)
