import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logsumexp, softmax
from scipy.stats import multivariate_normal

from helpers import Gaussian, Mixture


def random_mixture(seed, k=3, d=3):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(k, d, d + 2)) * np.arange(1, d + 1)[:, None]
    return Mixture(rng.dirichlet([3] * k), 4 * rng.normal(size=(k, d)), A @ A.mT)


def log_joint(m, X):
    parts = zip(m.weights, m.means, m.covs, strict=True)
    return np.array([np.log(w) + multivariate_normal(mu, S).logpdf(X) for w, mu, S in parts]).T


@pytest.mark.parametrize("n", [2, 20_001])
def test_density_and_responsibilities_match_scipy(n):
    m = random_mixture(0)
    X = m.sample(n)
    joint = log_joint(m, X)
    assert_allclose(m.logpdf(X), logsumexp(joint, axis=1))
    assert_allclose(m.pdf(X), np.exp(joint).sum(axis=1))
    assert_allclose(m.responsibilities(X), softmax(joint, axis=1))
    assert_allclose(m.log_likelihood(X), logsumexp(joint, axis=1).sum())
    assert_array_equal(m.labels(X), joint.argmax(axis=1))


def test_results_follow_the_shape_of_the_points():
    m = random_mixture(0, k=4, d=2)
    assert isinstance(m.logpdf([1, 2]), float)
    assert m.responsibilities([1, 2]).shape == (4,)
    assert m.pdf(np.zeros((5, 6, 2))).shape == (5, 6)
    assert m.responsibilities(np.zeros((5, 6, 2))).shape == (5, 6, 4)
    assert m.responsibilities(np.zeros((0, 2))).shape == (0, 4)
    assert m.marginal(0).pdf([1, 2, 3]).shape == (3,)
    assert m.sample(0).shape == (0, 2)


def test_far_in_the_tail_is_not_zero_over_zero():
    m = Mixture([0.5, 0.5], [0, 1], [1, 1])
    assert_allclose(m.responsibilities(60), [1.4437e-26, 1], rtol=1e-4)
    assert m.logpdf(60) == pytest.approx(-1742.112086, abs=1e-6)


def test_a_weight_may_be_zero():
    m = Mixture([0, 1], [0, 5], [1, 4])
    assert_array_equal(m.responsibilities(0), [0, 1])
    assert_allclose(m.logpdf(0), multivariate_normal(5, 4).logpdf(0))
    assert m.sample_with_labels(100)[1].all()


def test_wildly_different_units_are_not_singular():
    assert Mixture([1], [[0, 0]], [np.diag([1e8, 1e-4])]).logpdf([0, 0]) == pytest.approx(-6.443047)
    m, units = random_mixture(1), np.array([1e-9, 1e9, 1])
    scaled = Mixture(m.weights, m.means * units, m.covs * np.outer(units, units))
    assert_allclose(scaled.logpdf(m.sample(9) * units), m.logpdf(m.sample(9)))


def test_samples_come_from_their_labelled_components():
    m = random_mixture(2)
    X, labels = m.sample_with_labels(200_000, rng=1)
    assert_array_equal(X, m.sample(200_000, rng=1))
    assert_allclose(np.bincount(labels[:50_000]) / 50_000, m.weights, atol=0.01)
    for k, g in enumerate(m.components):
        noise = g.whiten(X[labels == k])
        assert_allclose(noise.mean(axis=0), 0, atol=0.04)
        assert_allclose(np.cov(noise.T), np.eye(3), atol=0.04)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 10**6), st.permutations(range(4)), st.integers(1, 3))
def test_marginal_times_conditional_is_the_joint(seed, order, count):
    m = random_mixture(seed, d=4)
    x, seen, free = m.sample(1, seed)[0], order[:count], sorted(order[count:])
    conditional = m.condition({i: x[i] for i in seen})
    assert_allclose(m.marginal(seen).logpdf(x[seen]) + conditional.logpdf(x[free]), m.logpdf(x))


def test_the_lower_bound_falls_short_by_the_kl_divergence():
    m = random_mixture(3)
    X = m.sample(40)
    q = np.random.default_rng(0).dirichlet([1] * 3, 40)
    joint = log_joint(m, X)
    kl = (q * (np.log(q) - joint + logsumexp(joint, axis=1, keepdims=True))).sum()
    assert_allclose(m.lower_bound(X, q), m.log_likelihood(X) - kl)
    assert_allclose(m.lower_bound(X, m.responsibilities(X)), m.log_likelihood(X))
    assert_allclose(m.lower_bound(X, np.eye(3)[[0] * 40]), joint[:, 0].sum())


def test_parameter_counts():
    counts = [Mixture.count_parameters(3, 2, s) for s in ("full", "tied", "diag", "spherical")]
    assert counts == [17, 11, 14, 11]


def test_it_is_immutable_and_shows_itself():
    means = np.array([0.0, 4.0])
    m = Mixture([0.25, 0.75], means, [1, 2])
    means[0] = 9
    assert repr(m) == "Mixture(weights=[0.25, 0.75], means=[[0], [4]], covs=[[[1]], [[2]]])"
    assert r"0.75\,\mathcal{N}\left(4, 2\right)" in m._repr_latex_()
    assert repr(pickle.loads(pickle.dumps(m))) == repr(m)
    assert repr(Mixture.from_components(m.weights, [Gaussian(0, 1), Gaussian(4, 2)])) == repr(m)
    with pytest.raises(AttributeError):
        m.weights = [0.5, 0.5]
    with pytest.raises(ValueError, match="read-only"):
        m.means[0] = 1


@pytest.mark.parametrize(
    ("weights", "cov", "message"),
    [
        ([0.2, 0.2], np.eye(2), "weights must sum to 1"),
        ([-0.5, 1.5], np.eye(2), "weights must not be negative"),
        ([0.2, 0.3, 0.5], np.eye(2), "means must have a row per weight"),
        ([0.5, 0.5], [[2, 1.5], [0, 2]], r"covs\[1\] is not symmetric"),
        ([0.5, 0.5], [[1, 1.5], [1.5, 1]], r"covs\[1\] is not positive definite"),
        ([0.5, 0.5], [[4, 6], [6, 9]], r"covs\[1\] is singular"),
        ([0.5, 0.5], [[1, 0], [0, np.nan]], "covs must be finite"),
    ],
)
def test_bad_parameters_are_refused_in_words(weights, cov, message):
    with pytest.raises(ValueError, match=message):
        Mixture(weights, [[0, 0], [1, 1]], [np.eye(2), cov])
