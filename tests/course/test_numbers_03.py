import numpy as np
import pytest
from scipy import linalg, stats
from scipy.spatial.distance import cdist, mahalanobis

from helpers import datasets
from helpers.exercises import check
from helpers.figures import ellipses as figures
from tests.course.notebooks import FOLDER, read

CELLS = read(FOLDER / "03_ellipses.ipynb").cells
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
SIGMA = np.array([[2, 1], [1, 3]])
BODY = datasets.body()


def radii(X):
    precision = linalg.inv(np.cov(X.T, bias=True))
    return cdist(X, [X.mean(axis=0)], "mahalanobis", VI=precision).ravel()


def peak(rho):
    return stats.multivariate_normal([0, 0], [[1, rho], [rho, 1]]).pdf([0, 0])


def assert_stated(*phrases):
    assert [phrase for phrase in phrases if phrase not in PROSE] == []


def test_worked_examples():
    small, large = linalg.eigvalsh(SIGMA)
    r = mahalanobis([4, -1], [1, 2], linalg.inv([[4, 3], [3, 9]]))
    assert_stated(
        *(f"${x}$ has $r^2 = {x @ linalg.solve(SIGMA, x):.1f}$" for x in [(1, 1), (1, -1)]),
        f"{large:.3f} or {small:.3f}",
        f"$r = {r:.2f}$",
        f"from {peak(0):.3f} to {peak(0.8):.3f}",
        *(f"6 − {c**2} = {linalg.det([[2, c], [c, 3]]):.0f}" for c in (-2, 1)),
    )


def test_masses():
    for d in (1, 2):
        masses = " | ".join(f"{mass:.1%}" for mass in stats.chi.cdf([1, 2, 3], d))
        assert_stated(f"| $d = {d}$ | {masses} | $r = {stats.chi.ppf(0.95, d):.2f}$ |")
    within_sigma = stats.chi.cdf(1, 1)
    assert_stated(
        f"B. {within_sigma**2:.0%}, which is {within_sigma:.1%} squared",
        f"C. {stats.chi.cdf(1, 2):.0%}",
        f"$r = {stats.chi.ppf(0.9, 2):.2f}$",
        f"give or take about {stats.chi.std(50):.1f}",
    )


def test_no_sample_of_fifty_dimensions_is_within_three():
    shell = figures.mass_inside()
    shell["d"] = 50
    assert shell.readout["Smallest r drawn"] > 3
    assert 1000 * stats.chi.cdf(3, 50) < 1e-6


def test_bodies():
    def rho(a, b):
        return f"{stats.pearsonr(BODY[a], BODY[b])[0]:.2f}"

    correlations = np.corrcoef(BODY.X.T)[np.triu_indices(14, 1)]
    inside, r = radii(BODY.X[:, :2]) <= stats.chi.ppf(0.95, 2), radii(BODY.X)
    assert_stated(
        f"{rho('height', 'shoulder width')}$ with shoulder width",
        f"{rho('height', 'thigh girth')} with thigh girth",
        f"forearm reach {rho('biceps girth', 'forearm girth')}",
        f"All {(correlations > 0).sum()} correlations are positive",
        f"= {len(correlations)}$ pairs",
        f"({BODY['height'].mean():.0f} cm, {BODY['weight'].mean():.0f} kg)",
        f"{inside.sum()} of our {len(inside)} adults, or {inside.mean():.1%}",
        f"nobody comes within $r = {np.floor(10 * r.min()) / 10}$",
        f"median person is at {np.median(r):.1f}",
        f"holds only {(r <= stats.chi.ppf(0.95, 14)).mean():.0%}",
        f"= {14**0.5:.1f}$",
    )


def circle(turns=1.0, start=0.0, endpoint=True):
    t = start + np.linspace(0, 2 * np.pi * turns, 100, endpoint=endpoint)
    return np.column_stack([np.cos(t), np.sin(t)])


@pytest.mark.parametrize("points", [circle(), circle(-1, 0.7, endpoint=False)])
@pytest.mark.parametrize("root", [np.linalg.cholesky, lambda Sigma: linalg.sqrtm(Sigma).real])
def test_any_parametrisation_of_the_ellipse_passes(points, root):
    assert check("3.2", lambda mu, Sigma, r: mu + r * points @ root(Sigma).T)


@pytest.mark.parametrize(
    ("outline", "reply"),
    [
        (lambda lam, U: circle() * lam @ U.T, "λ for √λ"),
        (lambda lam, U: circle() * lam**0.5 @ U, "eigenvectors read as rows"),
        (lambda lam, U: circle() / lam**0.5 @ U.T, "Σ for Σ⁻¹"),
        (lambda lam, U: circle(0.5) * lam**0.5 @ U.T, "all the way round"),
        (lambda lam, U: circle() * lam**0.5 @ U.T + 0.1, "radius r from mu"),
        (lambda lam, U: 0 * circle(), "radius r from mu"),
    ],
)
def test_wrong_ellipses_are_recognised_as_students_write_them(outline, reply):
    def ellipse(mu, Sigma, r):
        lam, U = np.linalg.eig(Sigma)
        return mu + r * outline(lam.real, U.real)

    verdict = check("3.2", ellipse)
    assert not verdict
    assert reply in verdict.message


def test_any_whitening_passes():
    assert check("3.3", lambda X, mu, Sigma: (X - mu) @ linalg.inv(linalg.sqrtm(Sigma).real))
    assert not check("3.3", lambda X, mu, Sigma: X @ linalg.inv(linalg.sqrtm(Sigma).real))
