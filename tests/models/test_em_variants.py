import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import multivariate_normal

from helpers import (
    Mixture,
    fit_fixed_variance,
    fit_mixture,
    fit_with_steps,
    gradient_ascent,
    kmeans,
)
from helpers.datasets import faithful
from helpers.models._units import Units

X = faithful().X
START = Mixture([0.3, 0.7], [[2, 70], [4, 60]], [[[1, 3], [3, 90]], [[2, -2], [-2, 150]]])


def e_step(X, weights, means, covs):
    densities = [multivariate_normal(*pair).pdf(X) for pair in zip(means, covs, strict=True)]
    joint = weights * np.transpose(densities)
    return joint / joint.sum(axis=1, keepdims=True)


def m_step(X, gamma):
    counts = gamma.sum(axis=0)
    means = gamma.T @ X / counts[:, None]
    offsets = X[:, None] - means
    covs = np.einsum("nk,nki,nkj->kij", gamma / counts, offsets, offsets)
    return counts / len(X), means, covs


def test_a_students_steps_retrace_the_librarys():
    theirs = fit_with_steps(X, START, e_step, m_step, max_iter=15, tol=0)
    ours = fit_mixture(X, 2, start=START, max_iter=15, tol=0)
    assert_allclose(theirs.log_likelihoods, ours.log_likelihoods)
    assert_allclose(theirs.trace[3].mixture.covs, ours.trace[3].mixture.covs)
    assert fit_with_steps(X, START, e_step, m_step).converged


def test_a_students_steps_are_really_used():
    fit = fit_with_steps(X, START, lambda *_: np.full((len(X), 2), 0.5), m_step)
    assert_allclose(fit.mixture.means, [X.mean(axis=0)] * 2)


@pytest.mark.parametrize("second_mean", [9, 1e4])
def test_a_students_run_ends_at_a_collapse(second_mean):
    fit = fit_with_steps([0, 1, 2, 3, 9], Mixture.around([1.5, second_mean], 1), e_step, m_step)
    assert fit.collapsed and np.isfinite(fit.log_likelihoods).all()


@pytest.mark.parametrize(
    ("e", "m", "message"),
    [
        (lambda *a: e_step(*a).T, m_step, r"e_step's result must have shape \(272, 2\)"),
        (lambda *a: 2 * e_step(*a), m_step, "Each row of e_step's result must sum to 1"),
        (e_step, lambda *a: None, "m_step must return three things"),
        (e_step, lambda *a: (*m_step(*a)[:2], np.eye(2)), "m_step's covs must have shape"),
        (e_step, lambda *a: ([1, 2], *m_step(*a)[1:]), "m_step's weights must sum to 1"),
        (e_step, lambda *a: (*m_step(*a)[:2], -START.covs), "m_step's covs.* not positive"),
    ],
)
def test_a_students_faulty_step_is_named(e, m, message):
    with pytest.raises(ValueError, match=message):
        fit_with_steps(X, START, e, m)


@pytest.mark.parametrize("learn_weights", [False, True])
def test_a_step_with_fixed_variance(learn_weights):
    fit = fit_fixed_variance(X, START.means, 40, learn_weights)
    gamma = softmax(-cdist(X, START.means, "sqeuclidean") / 80, axis=1)
    weights, means, _ = m_step(X, gamma)
    assert_allclose(fit.trace[1].mixture.means, means)
    assert_allclose(fit.trace[1].mixture.weights, weights if learn_weights else 0.5)
    assert_allclose(fit.mixture.covs, [40 * np.eye(2)] * 2)
    assert_allclose(fit.log_likelihood, fit.mixture.log_likelihood(X))
    assert np.diff(fit.log_likelihoods).min() > -1e-9


@pytest.mark.parametrize("epsilon", [1e-3, 1e-14])
def test_a_tiny_fixed_variance_is_kmeans(epsilon):
    soft, hard = fit_fixed_variance(X, START.means, epsilon), kmeans(X, 2, start=START.means)
    assert soft.converged and not soft.collapsed
    assert_allclose(soft.mixture.means, hard.centres)
    assert_array_equal(soft.mixture.labels(X), hard.labels)


def test_gradient_ascent_follows_the_numerical_gradient():
    units = Units.of(X)

    def pack(mixture):
        weights, means, covs = units.standardise(mixture)
        A = np.linalg.cholesky(covs)
        scores = np.log(weights) - np.log(weights).mean()
        return np.r_[scores, means.ravel(), np.log(A[:, 0, 0]), np.log(A[:, 1, 1]), A[:, 1, 0]]

    def objective(v):
        A = np.zeros((2, 2, 2))
        A[:, 0, 0], A[:, 1, 1], A[:, 1, 0] = np.exp(v[6:8]), np.exp(v[8:10]), v[10:]
        return units.restore(softmax(v[:2]), v[2:6].reshape(2, 2), A @ A.mT).logpdf(X).mean()

    moved = pack(gradient_ascent(X, START, 0.01, max_iter=1).mixture) - pack(START)
    assert_allclose(moved / 0.01, approx_fprime(pack(START), objective), atol=1e-5)


def test_gradient_ascent_reaches_ems_summit_more_slowly():
    slow, fast = gradient_ascent(X, START), fit_mixture(X, 2, start=START)
    assert slow.log_likelihood == pytest.approx(fast.log_likelihood, abs=1e-3)
    assert slow.iterations > 5 * fast.iterations


@pytest.mark.parametrize("step_size", [1, 5, 100, 1e9])
def test_too_large_a_step_does_not_crash(step_size):
    fit = gradient_ascent(X, START, step_size, max_iter=100)
    assert not fit.converged
    assert np.isfinite(fit.mixture.log_likelihood(X))
