import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from helpers import Gaussian, datasets

MEAN = np.array([1.0, -2.0, 0.5])
COV = np.array([[4, 3, -0.6], [3, 9, 0.4], [-0.6, 0.4, 0.5]])
G = Gaussian(MEAN, COV)
PLANE = Gaussian([1, 2], [[5, 2], [2, 2]])


@pytest.mark.parametrize("shape", [(3,), (7, 3), (90, 100, 3)])
def test_density_matches_scipy_on_any_stack(shape):
    x = np.random.default_rng(0).normal(size=shape)
    oracle = stats.multivariate_normal(MEAN, COV)
    assert np.shape(G.logpdf(x)) == shape[:-1]
    assert_allclose(G.logpdf(x), oracle.logpdf(x))
    assert_allclose(G.pdf(x), oracle.pdf(x))


def test_in_one_dimension_every_number_is_a_point_and_the_second_argument_a_variance():
    g, x = Gaussian(1, 4), np.linspace(-3, 3, 6)
    assert isinstance(g.pdf(0.5), float)
    for points in (x, x[:, None], x.reshape(2, 3)):
        assert_allclose(g.pdf(points).ravel(), stats.norm(1, 2).pdf(x))
    assert_allclose(g.from_noise(x), 1 + 2 * x)
    assert g.logpdf([]).shape == (0,)


def test_derived_matrices():
    assert_allclose(G.precision, np.linalg.inv(COV))
    assert_allclose(G.cholesky, np.linalg.cholesky(COV))
    assert_allclose(G.std, [2, 3, 0.5**0.5])
    assert G.correlation[0, 1] == pytest.approx(0.5)
    assert_allclose(Gaussian.from_precision(MEAN, np.linalg.inv(COV)).cov, COV)
    assert_allclose(Gaussian.from_std([0, 0], [2, 3], -0.5).cov, [[4, -3], [-3, 9]])


def test_wildly_different_units_are_not_singular():
    assert Gaussian([0, 0], np.diag([1e8, 1e-4])).logpdf([0, 0]) == pytest.approx(-6.443047)
    unit = np.array([1e-60, 1, 1e60])
    scaled = Gaussian(MEAN * unit, COV * np.outer(unit, unit))
    assert scaled.logpdf(unit) == pytest.approx(G.logpdf([1, 1, 1]))
    assert_allclose(scaled.condition({0: 1e-60, 2: 1e60}).mean, G.condition({0: 1, 2: 1}).mean)


@pytest.mark.parametrize("unit", [(1, 1), (1e-9, 1e-9), (1e9, 1e-7), (0.1, 0.7)])
@pytest.mark.parametrize(
    ("cov", "cause"),
    [
        ([[2, 1.5], [0, 2]], "not symmetric"),
        ([[1, 1.5], [1.5, 1]], "not positive definite"),
        ([[-1, 0], [0, 1]], "not positive definite"),
        ([[4, 6], [6, 9]], "singular"),
        ([[0, 0], [0, 1]], "singular"),
    ],
)
def test_invalid_covariances_are_refused_in_any_units(cov, cause, unit):
    with pytest.raises(ValueError, match=f"cov is {cause}"):
        Gaussian([0, 0], np.outer(unit, unit) * cov)


def test_samples_have_the_right_moments_and_repeat():
    X = G.sample(200_000)
    assert_allclose(X.mean(axis=0), MEAN, atol=0.03)
    assert_allclose(np.cov(X.T), COV, atol=0.08)
    assert_array_equal(G.sample(5), G.sample(5))
    assert not np.allclose(G.sample(5, rng=1), G.sample(5))


def test_samples_do_not_swap_axes_when_the_variances_cross():
    before, after = (Gaussian([0, 0], np.diag([1, v])).sample(100) for v in (0.99, 1.01))
    assert np.abs(after - before).max() < 0.05


def test_whitening_undoes_the_noise_and_measures_the_radius():
    w = np.random.default_rng(0).normal(size=(4, 5, 3))
    assert_allclose(G.whiten(G.from_noise(w)), w)
    assert_allclose(G.mahalanobis(G.from_noise(w)), np.linalg.norm(w, axis=-1))


def test_fit_divides_by_n():
    X = [(0, 0), (2, 1), (4, 5)]
    assert_allclose(Gaussian.fit(X).cov, [[8 / 3, 10 / 3], [10 / 3, 14 / 3]])
    assert_allclose(Gaussian.fit(X, "diag").cov, np.diag([8 / 3, 14 / 3]))
    assert_allclose(Gaussian.fit(X, "spherical").cov, 11 / 3 * np.eye(2))
    assert Gaussian.fit(1e9 + np.array([1, 2, 3])).cov.item() == pytest.approx(2 / 3)


def test_fits_to_real_data():
    body = Gaussian.fit(datasets.body().select("height", "weight").X)
    assert_allclose(body.mean, [171.1438, 69.1475], atol=1e-4)
    assert_allclose(body.cov, [[88.3210, 89.8769], [89.8769, 177.7581]], atol=1e-4)
    light = Gaussian.fit(datasets.newcomb().X)
    assert_allclose([light.mean[0], light.std[0]], [26.2121, 10.6636], atol=1e-4)
    X = datasets.faithful().X
    assert Gaussian.fit(X).logpdf(X).sum() == pytest.approx(-1289.7967, abs=1e-4)


@pytest.mark.parametrize("n", [4, 50, 50_000])
def test_a_column_made_from_others_is_refused_despite_rounding(n):
    for seed in range(20):
        X = Gaussian([100, -3], [[5, 2], [2, 2]]).sample(n, seed)
        with pytest.raises(ValueError, match="X has a singular covariance"):
            Gaussian.fit(np.column_stack([X, X @ [0.3, 1.7]]))


def test_parameter_counts():
    counts = [Gaussian.count_parameters(14, shape) for shape in ("full", "diag", "spherical")]
    assert counts == [119, 28, 15]


@pytest.mark.parametrize(("cross", "angle"), [(1, 58.28), (-1, 121.72)])
def test_principal_axes(cross, angle):
    g = Gaussian([0, 0], [[2, cross], [cross, 3]])
    assert_allclose(g.principal_axes()[0], [1.9021, 1.1756], atol=1e-4)
    assert g.angle == pytest.approx(angle, abs=0.01)


@pytest.mark.parametrize("cov", [COV, np.eye(2), np.diag([1, 1.8]), [[1, -0.5], [-0.5, 1]]])
def test_the_directions_are_a_rotation_that_rebuilds_the_covariance(cov):
    lengths, U = Gaussian(np.zeros(len(cov)), cov).principal_axes()
    assert_allclose(U * lengths**2 @ U.T, cov, atol=1e-12)
    assert np.linalg.det(U) == pytest.approx(1)
    assert U[-1, 0] >= 0


def test_the_95_percent_ellipse():
    outline = PLANE.ellipse(mass=0.95, points=20_001)
    along_axes = (outline - PLANE.mean) @ PLANE.principal_axes()[1]
    assert_allclose(np.ptp(along_axes, axis=0), [11.99146, 4.89549], atol=1e-5)
    assert PLANE.angle == pytest.approx(26.565, abs=1e-3)
    assert_array_equal(outline[0], outline[-1])
    assert_array_equal(PLANE.ellipse(), PLANE.ellipse(0.95))
    assert_allclose(PLANE.mahalanobis(PLANE.ellipse(radius=2)), 2)


@pytest.mark.parametrize("d", [1, 2, 3, 100])
def test_mass_and_radius_follow_chi_squared(d):
    g, masses = Gaussian(np.zeros(d), np.eye(d)), np.array([0, 0.1, 0.95])
    assert_allclose(g.radius_holding(masses), stats.chi(d).ppf(masses))
    assert_allclose(g.mass_within([1, 2, 10]), stats.chi(d).cdf([1, 2, 10]))


def test_conditional_by_hand():
    g = Gaussian([1, 2], [[4, 3], [3, 9]]).condition({1: 5.0})
    assert_allclose([g.mean.item(), g.cov.item()], [2, 3])


def test_marginals_and_conditionals_keep_their_order():
    assert_allclose(G.marginal([2, 0]).cov, [[0.5, -0.6], [-0.6, 4]])
    assert_allclose(G.condition({1: 1}).mean, [2, 0.5 + 0.4 / 3])
    assert_allclose(G.condition({2: 1, 0: 3}).mean, G.condition({0: 3, 2: 1}).mean)
    assert_array_equal(G.condition({}).cov, COV)


def test_conditioning_a_nearly_singular_gaussian_process():
    t = np.linspace(0, 10, 100)
    K = np.exp(-((t[:, None] - t) ** 2) / 2) + 1e-10 * np.eye(100)
    known, values = [3, 4, 40, 70], [1, 1.1, -2, 0.5]
    free = np.delete(np.arange(100), known)
    gain = K[np.ix_(free, known)] @ np.linalg.inv(K[np.ix_(known, known)])
    g = Gaussian(np.zeros(100), K).condition(dict(zip(known, values, strict=True)))
    assert_allclose(g.mean, gain @ values, atol=1e-9)
    assert_allclose(g.cov, K[np.ix_(free, free)] - gain @ K[np.ix_(known, free)], atol=1e-9)


def test_transform_agrees_with_fitting_transformed_points():
    X, A, b = G.sample(30), np.array([[1, 2, 0], [-1, 0, 3]]), [5, 6]
    moved = Gaussian.fit(X).transform(A, b)
    assert_allclose(moved.mean, (X @ A.T + b).mean(axis=0))
    assert_allclose(moved.cov, np.cov(A @ X.T, bias=True))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Gaussian([0, 0], 1), "cov must be a 2×2"),
        (lambda: Gaussian([0, np.nan], np.eye(2)), "mean must be finite"),
        (lambda: Gaussian([0, 0], [[1, 0], [1]]), "cov must be real numbers"),
        (lambda: Gaussian(1j, 1), "mean must be real numbers"),
        (lambda: Gaussian.from_std([0, 0], [1, -1]), "std must be positive"),
        (lambda: Gaussian.from_std([0, 0], [1, 1], 1), "rho must lie"),
        (lambda: Gaussian.fit([]), "X is empty"),
        (lambda: Gaussian.fit(["a", "b"]), "X must be real numbers"),
        (lambda: Gaussian.fit([[1, 2], [3, np.inf]]), r"X must be finite.*\[1, 1\]"),
        (lambda: Gaussian.fit(np.ma.masked_equal([1, 2, -99], -99)), "X has masked"),
        (lambda: Gaussian.fit([[1, 2], [3, 5]]), "X has too few points"),
        (lambda: Gaussian.fit([[1, 0.1], [2, 0.1], [4, 0.1]]), "Column 1 of X is constant"),
        (lambda: Gaussian.fit([1, 2], "tied"), "covariance must be one of"),
        (lambda: G.logpdf([1, 2]), r"x must have shape \(3,\)"),
        (lambda: G.sample(-1), "n must be a whole number"),
        (lambda: G.sample(1, rng=0.5), "rng must be a seed"),
        (lambda: G.marginal([0, 0]), "indices names a coordinate twice"),
        (lambda: G.marginal([True, False, True]), "indices must name"),
        (lambda: G.condition({3: 1}), "observed must name coordinates from 0 to 2"),
        (lambda: G.condition([1, 2]), "observed must map"),
        (lambda: PLANE.condition({0: 1, 1: 1}), "observed fixes every coordinate"),
        (lambda: G.ellipse(), "needs 2 dimensions"),
        (lambda: PLANE.ellipse(95), "mass must be"),
        (lambda: PLANE.ellipse(0.5, radius=1), "not both"),
        (lambda: PLANE.transform([[1, 1], [2, 2]]), "A has dependent rows"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_radius_at_density_finds_the_level_set():
    g = Gaussian([1, 2], [[4, 3], [3, 9]])
    assert np.allclose(g.pdf(g.ellipse(radius=g.radius_at_density(0.01))), 0.01)
    assert np.isclose(Gaussian(0, 4).radius_at_density(np.exp(-2) / np.sqrt(8 * np.pi)), 2)
    for density in (0, 0.04):
        with pytest.raises(ValueError, match="density must be above 0 and at most the peak"):
            g.radius_at_density(density)
