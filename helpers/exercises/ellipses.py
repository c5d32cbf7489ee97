"""The exercises of notebook 03."""

from collections.abc import Callable

import numpy as np

from ..models.gaussian import Gaussian
from .checking import Exercise, Mistake

GIVEN = Gaussian([1, 2], [[4, 3], [3, 9]])
POINT = np.array([4, -1])
MIRROR = np.array([[1, -1], [-1, 1]])
WIDEST_GAP = np.pi / 3

ELLIPSE_CASES = [
    (np.array([1.0, -2.0]), np.array([[5.0, 2.0], [2.0, 2.0]]), 1.0),
    (np.array([0.5, 3.0]), np.array([[2.0, -1.0], [-1.0, 3.0]]), 2.5),
    (np.array([171.0, 69.0]), np.array([[88.0, 90.0], [90.0, 178.0]]), 2.0),
]
SOURCES = [GIVEN, Gaussian([5, -1, 2], [[2, -1, 1], [-1, 3, 1], [1, 1, 6]])]
CLOUDS = [(g.sample(n, rng=n), g.mean.copy(), g.cov.copy()) for g in SOURCES for n in (7, 20)]


def _radius_under(cov: np.ndarray) -> float:
    return float(Gaussian(GIVEN.mean, cov).mahalanobis(POINT))


def _ellipse_of(change: Callable[[np.ndarray], np.ndarray]) -> Callable[..., np.ndarray]:
    return lambda mu, Sigma, r: Gaussian(mu, change(Sigma)).ellipse(radius=r, points=100)


def _curve_through(points: np.ndarray, mu: np.ndarray, *_: object) -> np.ndarray:
    """The nearest ellipse about μ, its worst miss, and whether the points go all the way round."""
    x, y = (points - mu).T
    terms = np.column_stack([x * x, x * y, y * y])
    coefficients = np.linalg.lstsq(terms, np.ones(len(x)), rcond=None)[0]
    bearings = np.sort(np.arctan2(y, x))
    gaps = np.diff(bearings, append=bearings[0] + 2 * np.pi)
    return np.r_[coefficients, abs(terms @ coefficients).max(), gaps.max() < WIDEST_GAP]


def _fit(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    g = Gaussian.fit(X)
    return g.mean, g.cov


def _whitened_by(change: Callable[[np.ndarray], np.ndarray]) -> Callable[..., np.ndarray]:
    return lambda X, mu, Sigma: Gaussian(mu, change(Sigma)).whiten(X)


EXERCISES = {
    "3.1": Exercise(
        lambda: _radius_under(GIVEN.cov),
        "Subtract μ, invert Σ, and remember that the cross term counts twice.",
        [
            Mistake(
                "r² for r",
                "The quadratic form gives the square of the radius.",
                lambda: _radius_under(GIVEN.cov) ** 2,
            ),
            Mistake(
                "Σ for Σ⁻¹",
                "A larger variance should make a point less surprising, not more.",
                lambda: _radius_under(GIVEN.precision),
            ),
            Mistake(
                "a cross term of the wrong sign",
                "Inverting a 2 × 2 matrix changes the sign of its off-diagonal entries.",
                lambda: _radius_under(GIVEN.cov * MIRROR),
            ),
            Mistake(
                "a radius that ignores the covariance",
                "This point goes against the trend, and that should cost something.",
                lambda: _radius_under(np.diag(GIVEN.std**2)),
            ),
        ],
    ),
    "3.2": Exercise(
        _ellipse_of(lambda Sigma: Sigma),
        "Every point must lie at Mahalanobis radius r from mu, and they must go all the way round.",
        [
            Mistake(
                "λ for √λ",
                "An eigenvalue of Σ is a variance, and a semi-axis is a length.",
                _ellipse_of(lambda Sigma: Sigma @ Sigma),
            ),
            Mistake(
                "eigenvectors read as rows",
                "Your ellipse leans the wrong way. numpy returns eigenvectors as columns.",
                _ellipse_of(lambda Sigma: Sigma * MIRROR),
            ),
            Mistake(
                "Σ for Σ⁻¹",
                "Your long and short axes are swapped. Σ⁻¹ belongs in the equation, "
                "and the eigenvalues of Σ in the lengths.",
                _ellipse_of(np.linalg.inv),
            ),
        ],
        cases=ELLIPSE_CASES,
        essence=_curve_through,
    ),
    "3.3": Exercise(
        _whitened_by(lambda Sigma: Sigma),
        "Undo x = μ + Aw. The points are rows, so watch the transposes.",
        [
            Mistake(
                "Σ⁻¹ for A⁻¹",
                "In one dimension you would divide by σ, not by σ².",
                _whitened_by(lambda Sigma: Sigma @ Sigma),
            ),
            Mistake(
                "standardising each column alone",
                "That gives unit variances, but leaves the correlations as they were.",
                _whitened_by(lambda Sigma: np.diag(Sigma.diagonal())),
            ),
        ],
        cases=CLOUDS,
        essence=lambda W, *_: W @ W.T,  # whitened points, rotated, are still white
    ),
    "3.4": Exercise(
        lambda: GIVEN.radius_holding(0.9),
        "Solve the formula for the mass inside radius r, with natural logarithms.",
        [
            Mistake(
                "r² for r",
                "One step remains.",
                lambda: GIVEN.radius_holding(0.9) ** 2,
            ),
            Mistake(
                "the one-dimensional rule",
                "In the plane there are more ways to be far from the mean.",
                lambda: Gaussian(0, 1).radius_holding(0.9),
            ),
            Mistake(
                "the mass outside for the mass inside",
                "exp(−r²/2) is what the ellipse leaves out.",
                lambda: GIVEN.radius_holding(0.1),
            ),
        ],
    ),
    "3.5": Exercise(
        _fit,
        "Centre the rows first. Then one matrix product adds up all N outer products.",
        [
            Mistake(
                "N − 1 for N",
                "np.cov gives the unbiased estimate by default, which is not the MLE.",
                lambda X: (X.mean(axis=0), np.cov(X.T)),
            ),
            Mistake(
                "products taken about the origin",
                "A covariance measures departures from the mean.",
                lambda X: (X.mean(axis=0), X.T @ X / len(X)),
            ),
        ],
        cases=[(X,) for X, _, _ in CLOUDS],
        parts=("mu", "Sigma"),
    ),
}
