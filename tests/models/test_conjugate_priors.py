import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from helpers import GaussianWishart, MeanPrior, Wishart

W = np.array([[0.5, -0.2], [-0.2, 1.5]])
X = np.array([[1, 0], [3, 2], [0.5, 1.5], [2, -1]])
X_1D = np.array([0.5, 2, -1, 1.2])


def test_mean_prior_matches_a_grid_posterior():
    grid, noise = np.mgrid[-6:6:0.05, -6:6:0.05].reshape(2, -1).T, [[2, 1], [1, 3]]
    brute = stats.multivariate_normal([0, 1], W).pdf(grid)
    for x in X:
        brute *= stats.multivariate_normal(x, noise).pdf(grid)
    brute /= brute.sum()
    posterior = MeanPrior([0, 1], W, noise).update(X)
    assert_allclose(posterior.pdf(grid) * 0.05**2, brute, rtol=1e-6)
    averaged = brute @ stats.multivariate_normal([2, 2], noise).pdf(grid)
    assert posterior.predictive().pdf([2, 2]) == pytest.approx(averaged)
    assert_allclose(posterior.sample(20_000).mean(axis=0), brute @ grid, atol=0.02)


def test_gamma_matches_a_grid_posterior():
    precision = np.arange(0.005, 15, 0.01)
    data_model = stats.norm(0.3, precision**-0.5)
    brute = stats.gamma(2, scale=1 / 3).pdf(precision) * data_model.pdf(X_1D[:, None]).prod(axis=0)
    brute /= brute.sum()
    posterior = Wishart.from_gamma(2, 3).update(X_1D, mean=0.3)
    assert_allclose(posterior.pdf(precision) * 0.01, brute, rtol=1e-5)
    assert posterior.predictive(0.3).pdf(2) == pytest.approx(brute @ data_model.pdf(2), rel=1e-5)
    assert_allclose([posterior.shape, posterior.rate], [4, 3 + ((X_1D - 0.3) ** 2).sum() / 2])


def test_gaussian_gamma_matches_a_grid_posterior():
    mu, precision = np.meshgrid(np.arange(-9, 9, 0.05), np.arange(0.005, 6, 0.01), sparse=True)
    data_model = stats.norm(mu, precision**-0.5)
    brute = stats.norm(-1, (2 * precision) ** -0.5).pdf(mu) * stats.gamma(5, 0, 1 / 6).pdf(
        precision
    )
    brute *= data_model.pdf(X_1D[:, None, None]).prod(axis=0)
    brute /= brute.sum()
    posterior = GaussianWishart.from_gamma(-1, 2, 5, 6).update(X_1D)
    assert_allclose(posterior.pdf(mu, precision) * 0.05 * 0.01, brute, rtol=1e-5, atol=1e-100)
    assert_allclose(posterior.mean_marginal().pdf(mu[0]) * 0.05, brute.sum(axis=0), atol=1e-7)
    assert posterior.predictive().pdf(2) == pytest.approx((brute * data_model.pdf(2)).sum())


@pytest.mark.parametrize("shape", [0.5, 1, 3])
def test_the_gamma_curve_is_right_at_and_below_zero(shape):
    x = np.array([-1, 0, 0.5, 4])
    assert_allclose(Wishart.from_gamma(shape, 2).pdf(x), stats.gamma(shape, 0, 0.5).pdf(x))
    assert not np.isnan(GaussianWishart.from_gamma(0, 1, shape, 2).pdf(0.5, x)).any()


def test_matrix_densities_match_scipy():
    prior, oracle = GaussianWishart([1, 2], 3, W, 4.5), stats.wishart(4.5, W)
    means, precisions = prior.sample(6)
    expected = oracle.logpdf(precisions.T)
    assert_allclose(prior.wishart.logpdf(precisions), expected)
    for i, (mu, precision) in enumerate(zip(means, precisions, strict=True)):
        expected[i] += stats.multivariate_normal([1, 2], np.linalg.inv(3 * precision)).logpdf(mu)
    assert_allclose(prior.logpdf(means, precisions), expected)
    assert prior.wishart.pdf(-W) == 0


def test_in_two_dimensions_prior_times_likelihood_is_posterior_times_predictive():
    joint, x = GaussianWishart([1, 2], 3, W, 4.5), X[1]
    wishart = joint.wishart
    for mu, precision in zip(*joint.sample(5), strict=True):
        likelihood = stats.multivariate_normal(mu, np.linalg.inv(precision)).logpdf(x)
        assert joint.logpdf(mu, precision) + likelihood == pytest.approx(
            joint.update(x).logpdf(mu, precision) + joint.predictive().logpdf(x)
        )
        assert wishart.logpdf(precision) + likelihood == pytest.approx(
            wishart.update(x, mu).logpdf(precision) + wishart.predictive(mu).logpdf(x)
        )


def test_gaussian_wishart_by_hand():
    posterior = GaussianWishart([0, 0], 1, np.eye(2) / 2, 4).update([(1, 0), (3, 2)])
    assert (posterior.beta, posterior.dof) == (3, 6)
    assert_allclose(posterior.mean, [4 / 3, 2 / 3])
    assert_allclose(posterior.scale, [[7 / 30, -1 / 6], [-1 / 6, 1 / 3]])


@pytest.mark.parametrize("empty", [[], X[:0]])
def test_no_data_gives_the_prior_back(empty):
    for prior in (MeanPrior([0, 1], W, W), GaussianWishart([0, 1], 1, W, 3)):
        assert prior.update(empty) is prior
    wishart = Wishart(W, 3)
    assert wishart.update(empty, [0, 1]) is wishart


def test_samples_have_the_right_moments():
    prior = GaussianWishart([1, 2], 3, W, 9)
    means, precisions = prior.sample(30_000)
    assert_allclose(precisions.mean(axis=0), prior.wishart.mean, rtol=0.03)
    assert_allclose(precisions.var(axis=0), stats.wishart(9, W).var(), rtol=0.05)
    assert_allclose(np.cov(means.T), np.linalg.inv(W) / (3 * (9 - 3)), atol=0.004)


def test_samples_glide_as_the_parameters_change():
    draws = [GaussianWishart([1, 2], nu, W / nu, nu).sample(50) for nu in np.arange(4, 6, 0.01)]
    for path in zip(*draws, strict=True):
        assert np.abs(np.diff(path, axis=0)).max() < 0.05  # a fresh draw would move by about 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Wishart(W, 1), "dof must be greater than 1"),
        (lambda: Wishart([1, 2], 3), "scale must be a 2×2"),
        (lambda: Wishart(W, 3).rate, "Only a 1-D prior"),
        (lambda: Wishart(W, 3).pdf([[1, 0.5], [0, 1]]), "precision is not symmetric"),
        (lambda: Wishart.from_gamma(1, 0), "rate must be greater than 0"),
        (lambda: GaussianWishart([0, 0], 0, W, 3), "beta must be greater than 0"),
        (lambda: GaussianWishart([0, 0], 1, W, 3).pdf(X, [W, W]), "do not pair up"),
        (lambda: MeanPrior([0, 0], W, W).update(X_1D), r"X must have .* \(N, 2\)"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
