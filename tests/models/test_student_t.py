import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

from helpers import Gaussian, StudentT, datasets

LOC, SCALE = np.array([1.0, -2.0]), np.array([[4.0, 3.0], [3.0, 9.0]])
CLOUD = Gaussian(LOC, SCALE).sample(70)


@pytest.mark.parametrize("dof", [0.5, 3, 99, 101, 5000])
def test_density_matches_scipy(dof):
    expected = stats.multivariate_t(LOC, SCALE, dof).logpdf(CLOUD)
    assert_allclose(StudentT(LOC, SCALE, dof).logpdf(CLOUD), expected, rtol=1e-10)
    assert_allclose(StudentT(1, 4, dof).pdf(CLOUD[:, 0]), stats.t(dof, 1, 2).pdf(CLOUD[:, 0]))


def test_a_huge_dof_is_a_gaussian():
    assert StudentT([0, 0], np.eye(2), 1e15).logpdf([1, 1]) == pytest.approx(-2.837877)
    assert StudentT(0, 1, 1e15).radius_holding(0.95) == pytest.approx(1.959964)


def test_the_ellipse_is_wider_than_a_gaussians():
    outline = StudentT([0, 0], np.eye(2), 5).ellipse(mass=0.95)
    assert_allclose((outline**2).sum(axis=1), 11.572, atol=1e-3)


@pytest.mark.parametrize("d", [1, 2, 5])
@pytest.mark.parametrize("dof", [0.3, 4])
def test_mass_and_radius_follow_the_f_distribution(d, dof):
    t, masses = StudentT(np.zeros(d), np.eye(d), dof), np.array([0.1, 0.5, 0.95])
    radii = t.radius_holding(masses)
    assert_allclose(stats.f(d, dof).cdf(radii**2 / d), masses)
    assert_allclose(t.mass_within(radii), masses)


def test_samples_have_the_covariance_and_not_the_scale():
    t = StudentT(LOC, SCALE, 8)
    X = t.sample(100_000)
    assert_allclose(np.cov(X.T), t.cov, rtol=0.03)
    assert (t.mahalanobis(X) < t.radius_holding(0.95)).mean() == pytest.approx(0.95, abs=0.003)
    with pytest.raises(ValueError, match="only if dof > 2"):
        _ = StudentT(LOC, SCALE, 2).cov


def test_newcombs_timings():
    t = StudentT.fit(datasets.newcomb().X)
    assert_allclose([t.loc.item(), t.scale.item() ** 0.5], [27.4018, 3.8104], atol=1e-4)
    assert t.dof == pytest.approx(2.131, abs=1e-3)


def test_the_giant_stars_flip_only_the_gaussians_correlation():
    X = datasets.stars().X
    assert Gaussian.fit(X).correlation[0, 1] == pytest.approx(-0.21, abs=0.005)
    assert StudentT.fit(X, dof=3).correlation[0, 1] == pytest.approx(0.49, abs=0.005)


@pytest.mark.parametrize("dof", [0.7, 4])
def test_a_general_optimiser_cannot_improve_the_fit(dof):
    X = StudentT(LOC, SCALE, dof).sample(200)

    def loss(p):
        A = np.array([[p[2], 0], [p[3], p[4]]])
        return -stats.multivariate_t(p[:2], A @ A.T, np.exp(p[5])).logpdf(X).sum()

    best = optimize.minimize(loss, [*LOC, 2, 1.5, 2.5, np.log(dof)])
    assert -StudentT.fit(X).logpdf(X).sum() == pytest.approx(best.fun, abs=1e-6)


def test_light_tails_give_the_gaussian_fit():
    X = np.random.default_rng(0).random((200, 2)) @ SCALE
    t = StudentT.fit(X)
    assert t.dof > 1e5
    assert_allclose(t.scale, np.cov(X.T, bias=True), rtol=1e-4)


@pytest.mark.parametrize("dof", [3, None])
@pytest.mark.parametrize("distance", [1e3, 1e12])
def test_an_outlier_cannot_drag_the_fit(dof, distance):
    t = StudentT.fit(np.vstack([CLOUD, [distance, distance]]), dof)
    assert_allclose(t.loc, CLOUD.mean(axis=0), atol=0.5)


def test_a_majority_of_ties_is_fine_if_dof_is_large_enough():
    x = np.r_[np.zeros(100), CLOUD[:, 0]]
    t = StudentT.fit(x, dof=5)
    assert_allclose([t.loc.item(), t.scale.item() ** 0.5], stats.t.fit(x, fdf=5)[1:], atol=1e-3)


@pytest.mark.parametrize(
    ("X", "dof", "message"),
    [
        (np.r_[np.zeros(80), 1:21], 3, "too many points that are tied"),
        (np.r_[np.zeros(80), 1:21], None, "too many points that are tied"),
        (np.vstack([CLOUD[:, :1] * [1, 0.3], CLOUD[:3]]), 3, "on one line"),
        (CLOUD[:, [0, 1, 0]], 3, "singular"),
        (CLOUD * [1, 0], 3, "Column 1 of X is constant"),
        (CLOUD[:2], None, "too few points"),
        (CLOUD, 0, "dof must be greater than 0"),
    ],
)
def test_degenerate_fits_are_refused_in_words(X, dof, message):
    with pytest.raises(ValueError, match=message):
        StudentT.fit(X, dof)


def test_a_fit_is_the_weighted_mean_and_scatter():
    X = StudentT([1, -2], [[4, 3], [3, 9]], 3).sample(80)
    t = StudentT.fit(X, dof=3)
    weights = t.weights(X)
    assert weights.mean() == pytest.approx(1, abs=1e-4)
    assert np.average(X, axis=0, weights=weights) == pytest.approx(t.loc, rel=1e-4)
    assert np.cov(X.T, aweights=weights, bias=True) == pytest.approx(t.scale, rel=1e-4)
