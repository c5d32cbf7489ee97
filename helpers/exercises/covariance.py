"""The exercises of notebook 02."""

import numpy as np

from ..models.gaussian import Gaussian
from ..models.moments import covariance_of
from .checking import Exercise, Mistake

HEIGHTS = np.array([160, 164, 170, 178])
PAIR = Gaussian([0, 0], [[4, 2], [2, 9]])
MIX = np.array([2, -3])
SOURCES = (
    Gaussian([1, -2], [[4, -3], [-3, 9]]),
    Gaussian([5, 0, 2], [[2, 1, -0.5], [1, 3, 0.8], [-0.5, 0.8, 6]]),
)
MAPS = (np.array([[1, 2], [-1, 0.5]]), np.array([[1, 0, 2], [0.5, -1, 0], [3, 1, 1]]))


def _variance_of_mix(cov: np.ndarray) -> float:
    return MIX @ cov @ MIX


def _diagonal_logpdf(X: np.ndarray, mu: np.ndarray, variances: np.ndarray) -> np.ndarray:
    return Gaussian(mu, np.diag(variances)).logpdf(X)


def _squared_radius(X: np.ndarray, mu: np.ndarray, variances: np.ndarray) -> np.ndarray:
    return Gaussian(mu, np.diag(variances)).mahalanobis(X) ** 2


EXERCISES = {
    "2.1": Exercise(
        lambda: (HEIGHTS.mean(), HEIGHTS.var()),
        "Find the mean first, then average the squared distances from it.",
        parts=("the mean", "the variance"),
        mistakes=[
            Mistake(
                "N − 1 for N",
                "That estimate is unbiased, but it is not the one that maximises the likelihood.",
                lambda: (HEIGHTS.mean(), HEIGHTS.var(ddof=1)),
            ),
            Mistake(
                "σ for σ²",
                "The answer should be in square centimetres.",
                lambda: (HEIGHTS.mean(), HEIGHTS.std()),
            ),
        ],
    ),
    "2.2": Exercise(
        lambda: _variance_of_mix(PAIR.cov),
        "Treat 2X and −3Y as two variables. What are their variances, and their covariance?",
        mistakes=[
            Mistake(
                "a forgotten covariance",
                "Variances simply add only when the covariance is zero.",
                lambda: _variance_of_mix(PAIR.cov * np.eye(2)),
            ),
            Mistake(
                "the covariance counted once",
                "Multiply out (A + B)²: how often does AB appear?",
                lambda: _variance_of_mix(PAIR.cov * [[1, 0], [1, 1]]),
            ),
            Mistake(
                "a lost minus sign",
                "Squaring removes the sign of −3 from the variance, but not from the covariance.",
                lambda: _variance_of_mix(PAIR.cov * [[1, -1], [-1, 1]]),
            ),
        ],
    ),
    "2.3": Exercise(
        lambda Sigma: Gaussian(np.zeros(len(Sigma)), Sigma).correlation,
        "Entry (i, j) needs the standard deviations of both i and j. Try np.outer.",
        cases=[(g.cov.copy(),) for g in SOURCES],
        mistakes=[
            Mistake(
                "σ² for σ",
                "The diagonal of Σ holds variances. The result should have no units.",
                lambda Sigma: Sigma / np.outer(Sigma.diagonal(), Sigma.diagonal()),
            ),
            Mistake(
                "one σ used twice",
                "Broadcasting a flat array scales the columns only. The rows need scaling too.",
                lambda Sigma: Sigma / Sigma.diagonal(),
            ),
        ],
    ),
    "2.4": Exercise(
        _diagonal_logpdf,
        "Take the log of the 1-D density for each coordinate, then add along each row.",
        cases=[(g.sample(5), g.mean.copy(), g.std**2) for g in SOURCES],
        mistakes=[
            Mistake(
                "Σ for Σ⁻¹",
                "A larger variance should forgive a distance, not punish it.",
                lambda X, mu, v: (
                    _diagonal_logpdf(X, mu, v)
                    + (_squared_radius(X, mu, v) - _squared_radius(X, mu, 1 / v)) / 2
                ),
            ),
            Mistake(
                "variances used as standard deviations",
                "The third argument is already squared.",
                lambda X, mu, v: _diagonal_logpdf(X, mu, v**2),
            ),
            Mistake(
                "a missing normaliser",
                "The constant in front depends on the variances, and belongs in the log too.",
                lambda X, mu, v: -_squared_radius(X, mu, v) / 2,
            ),
        ],
    ),
    "2.5": Exercise(
        lambda X, A: covariance_of(X @ A.T),
        "Find Σ of the rows of X. The rule for a rotation holds for any matrix.",
        cases=[(g.sample(7), A) for g, A in zip(SOURCES, MAPS, strict=True)],
        mistakes=[
            Mistake(
                "N − 1 for N",
                "Look up what np.cov divides by.",
                lambda X, A: np.cov(A @ X.T),
            ),
            Mistake(
                "Aᵀ for A",
                "Points are rows of X, but Ax acts on a column.",
                lambda X, A: covariance_of(X @ A),
            ),
            Mistake(
                "data that were not centred",
                "Covariance measures from the mean, not from the origin.",
                lambda X, A: A @ X.T @ X @ A.T / len(X),
            ),
        ],
    ),
}
