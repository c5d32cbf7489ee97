"""EM against known answers and scikit-learn, and the laws that it must obey."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.mixture import GaussianMixture

from helpers import Mixture, adjusted_rand_index, fit_mixture, m_step, select_mixture
from helpers.datasets import faithful, penguins

FAITHFUL, PENGUINS = faithful().X, penguins()
SHAPES = ("full", "tied", "diag", "spherical")
seeds = pytest.mark.parametrize("seed", range(4))
shapes = pytest.mark.parametrize("shape", SHAPES)


def clusters(seed, n, d, k=3, apart=3):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(k, d, 2 * d + 2)) / (2 * d + 2) ** 0.5
    truth = Mixture(rng.dirichlet([9] * k), apart * rng.normal(size=(k, d)), A @ A.mT)
    return truth.sample(n, rng), truth


@seeds
def test_old_faithful_waiting_times(seed):
    fit = fit_mixture(FAITHFUL[:, 1], 2, "tied", rng=seed)
    assert fit.log_likelihood == pytest.approx(-1034.002, abs=1e-3)
    assert_allclose(fit.mixture.weights, [0.36085, 0.63915], atol=1e-5)
    assert_allclose(fit.mixture.means.ravel(), [54.6136, 80.0903], atol=1e-4)
    assert_allclose(fit.mixture.covs.ravel() ** 0.5, 5.8691, atol=1e-4)


@seeds
@pytest.mark.parametrize(
    ("k", "shape", "expected"),
    [
        (1, "full", -1289.7967),
        (2, "full", -1130.2640),
        (2, "tied", -1140.1868),
        (2, "diag", -1147.8064),
        (2, "spherical", -1709.5293),
        (3, "tied", -1126.316),
    ],
)
def test_old_faithful_likelihoods(seed, k, shape, expected):
    fit = fit_mixture(FAITHFUL, k, shape, rng=seed)
    assert fit.converged and not fit.collapsed
    assert fit.log_likelihood == pytest.approx(expected, abs=1e-4 if k < 3 else 1e-3)
    for step in (fit.trace[0], fit.trace[-1]):
        assert_allclose(step.mixture.log_likelihood(FAITHFUL), step.log_likelihood)


@seeds
def test_old_faithful_parameters(seed):
    fit = fit_mixture(FAITHFUL, 2, rng=seed)
    assert_allclose(fit.mixture.weights, [0.355873, 0.644127], atol=2e-6)
    assert_allclose(fit.mixture.means, [[2.036388, 54.478516], [4.289662, 79.968115]], rtol=2e-6)
    assert fit.bic == pytest.approx(2322.192, abs=1e-3)


@seeds
def test_penguins(seed):
    fit = fit_mixture(PENGUINS.X, 3, rng=seed)
    assert fit.log_likelihood == pytest.approx(-5150.688, abs=1e-3)
    agreement = adjusted_rand_index(fit.mixture.labels(PENGUINS.X), PENGUINS.groups)
    assert agreement == pytest.approx(0.960, abs=1e-3)


def test_bic_picks_four_tied_components_for_the_penguins():
    fits = select_mixture(PENGUINS.X, covariance=SHAPES)
    assert len(fits) == 24
    assert (fits[0].mixture.k, fits[0].covariance) == (4, "tied")


def test_selection_skips_impossible_k_and_puts_collapsed_fits_last():
    fits = select_mixture([0, 0, 0, 1, 1, 1, 2, 2])
    assert len(fits) == 3
    assert not fits[0].collapsed and fits[-1].collapsed


def test_the_worked_example_of_mathematics_for_machine_learning():
    start = Mixture([1 / 3] * 3, [-4, 0, 8], [1, 0.2, 3])
    fit = fit_mixture([-3, -2.5, -1, 0, 2, 4, 5], 3, start=start, max_iter=5, tol=0)
    assert fit.iterations == 5 and not fit.collapsed
    assert_allclose(fit.trace[0].mixture.means, start.means, atol=1e-14)
    assert_allclose(fit.trace[0].mixture.covs, start.covs)
    assert_allclose(fit.mixture.weights, [0.29, 0.28, 0.43], atol=0.005)
    assert_allclose(fit.mixture.means.ravel(), [-2.75, -0.50, 3.64], atol=0.005)
    assert_allclose(fit.mixture.covs.ravel(), [0.06, 0.25, 1.63], atol=0.005)


@shapes
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("n", "d", "distant"), [(200, 1, 0), (20_001, 3, 0), (20_001, 3, 2e3), (1500, 35, 0)]
)
def test_it_matches_scikit_learn_step_for_step(shape, n, d, distant):
    X, truth = clusters(0, n, d, apart=1)
    start = truth.means + 0.2
    if distant:  # too far for E[X²] − E[X]², so the exact sums take over
        X[:2000] += distant
        start[0] += distant
    start = Mixture.around(start, np.eye(d))
    ones = {"full": start.covs.copy(), "tied": np.eye(d), "diag": np.ones((3, d))}
    oracle = GaussianMixture(
        3,
        covariance_type=shape,
        tol=0,
        reg_covar=0,
        max_iter=4,
        init_params="random",
        weights_init=start.weights,
        means_init=start.means,
        precisions_init=ones.get(shape, np.ones(3)),
    ).fit(X)
    fit = fit_mixture(X, 3, shape, start, max_iter=4, tol=0)
    assert_allclose(fit.mixture.weights, oracle.weights_, atol=1e-7)
    assert_allclose(fit.mixture.means, oracle.means_, atol=1e-7)
    assert_allclose(fit.mixture.logpdf(X), oracle.score_samples(X), atol=1e-5)
    assert_allclose(fit.bic, oracle.bic(X))
    stepped = m_step(X, start.responsibilities(X), shape)
    assert_allclose(stepped.covs, fit.trace[1].mixture.covs, atol=1e-8)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    st.integers(0, 10**6),
    st.sampled_from(SHAPES),
    st.integers(1, 3),
    st.sampled_from([12, 30, 100]),
    st.sampled_from([0, 6]),
)
def test_the_likelihood_never_falls(seed, shape, d, n, decimals):
    X = clusters(seed, n, d, apart=5)[0].round(decimals)
    start = clusters(seed + 1, 1, d)[1]
    curve = fit_mixture(X, 3, shape, start, max_iter=40, tol=0).log_likelihoods
    assert len(curve) == 41
    assert np.diff(curve).min() > -1e-7


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 10**6), st.sampled_from(SHAPES), st.integers(2, 4))
def test_a_fit_follows_a_shift_and_a_rescaling(seed, shape, k):
    X = clusters(seed, 150, 2)[0].round(1)
    rng = np.random.default_rng(seed)
    scale = np.ones(2) * 10 ** rng.uniform(-9, 9, 1 if shape == "spherical" else 2)
    shift = 1e3 * rng.normal(size=2) * scale
    fit, moved = fit_mixture(X, k, shape), fit_mixture(X * scale + shift, k, shape)
    assert_allclose(moved.log_likelihood + 150 * np.log(scale).sum(), fit.log_likelihood)
    assert_allclose((moved.mixture.means - shift) / scale, fit.mixture.means, atol=1e-3)
    assert_allclose(moved.mixture.covs / np.outer(scale, scale), fit.mixture.covs, atol=1e-3)


def test_fits_repeat():
    first, second = (fit_mixture(PENGUINS.X, 4, "diag") for _ in range(2))
    assert_array_equal(first.log_likelihoods, second.log_likelihoods)


def test_progress_counts_iterations_and_can_end_the_fit():
    seen = []

    def progress(iterations):
        seen.append(iterations)
        if iterations == 30:
            raise KeyboardInterrupt

    buffer_size = np.getbufsize()
    with pytest.raises(KeyboardInterrupt):
        fit_mixture(FAITHFUL, 2, progress=progress)
    assert seen == list(range(1, 31))
    assert np.getbufsize() == buffer_size
