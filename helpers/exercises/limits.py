"""The exercises of notebook 06."""

import numpy as np

from ..models.gaussian import Gaussian
from ..models.student_t import StudentT
from .checking import Exercise, Mistake

PIXELS = 28 * 28
SOURCES = [
    Gaussian([1, 2], [[4, 3], [3, 9]]),
    Gaussian([5, -1, 2], [[2, -1, 1], [-1, 3, 1], [1, 1, 6]]),
]
SPLITS = [(g.sample(n, rng=n), g.sample(5, rng=0)) for g in SOURCES for n in (7, 20)]
STEPS = [
    (g.sample(9, rng=1), g.mean.copy(), g.cov.copy(), nu) for g in SOURCES for nu in (1.5, 4.0)
]
HEAVY = StudentT([0, 0], np.eye(2), 5)


def _diagonal(X: np.ndarray) -> Gaussian:
    return Gaussian.fit(X, "diag")


def _next_centre(X: np.ndarray, mu: np.ndarray, Sigma: np.ndarray, nu: float) -> np.ndarray:
    return np.average(X, axis=0, weights=StudentT(mu, Sigma, nu).weights(X))


EXERCISES = {
    "6.1": Exercise(
        lambda: Gaussian.count_parameters(PIXELS),
        "Count the means, then the variances, then one covariance for each pair of pixels.",
        [
            Mistake(
                "every entry of Σ counted",
                "Σ is symmetric, so each covariance appears in it twice.",
                lambda: PIXELS + PIXELS**2,
            ),
            Mistake(
                "a count without the mean",
                "μ must be estimated too.",
                lambda: Gaussian.count_parameters(PIXELS) - PIXELS,
            ),
            Mistake(
                "d = 28",
                "Each pixel is a coordinate.",
                lambda: Gaussian.count_parameters(28),
            ),
        ],
        tolerance=1e-9,
    ),
    "6.2": Exercise(
        lambda train, test: _diagonal(train).logpdf(test).mean(),
        "Add the 1-D log densities along each row of test, constants included. Average the rows.",
        [
            Mistake(
                "a score on the training data",
                "Those points chose the parameters, so they flatter them.",
                lambda train, _: _diagonal(train).logpdf(train).mean(),
            ),
            Mistake(
                "a fit to the held-out data",
                "The means and variances must not see the points that they are scored on.",
                lambda _, test: _diagonal(test).logpdf(test).mean(),
            ),
            Mistake(
                "N − 1 for N",
                "Use the maximum-likelihood variances.",
                lambda train, test: (
                    Gaussian(train.mean(axis=0), np.diag(train.var(axis=0, ddof=1)))
                    .logpdf(test)
                    .mean()
                ),
            ),
            Mistake(
                "an average over the coordinates too",
                "The log densities of one point's coordinates add up.",
                lambda train, test: _diagonal(train).logpdf(test).mean() / test.shape[1],
            ),
        ],
        cases=SPLITS,
    ),
    "6.3": Exercise(
        _next_centre,
        "Find each row's r², turn it into a weight, and take the weighted average of the rows.",
        [
            Mistake(
                "Σ for Σ⁻¹",
                "A wide direction should make a point less suspect, not more.",
                lambda X, mu, Sigma, nu: _next_centre(X, mu, np.linalg.inv(Sigma), nu),
            ),
            Mistake(
                "N for the sum of the weights",
                "Until the fit has settled, the weights do not add up to N.",
                lambda X, mu, Sigma, nu: StudentT(mu, Sigma, nu).weights(X) @ X / len(X),
            ),
            Mistake(
                "r for r²",
                "The weight depends on the squared radius.",
                lambda X, mu, Sigma, nu: np.average(
                    X, axis=0, weights=1 / (nu + Gaussian(mu, Sigma).mahalanobis(X))
                ),
            ),
        ],
        cases=STEPS,
    ),
    "6.4": Exercise(
        lambda: HEAVY.radius_holding(0.95),
        "Set the mass outside to 0.05, and undo the power first.",
        [
            Mistake(
                "the Gaussian's χ² radius",
                "Heavier tails need a larger ellipse for the same mass.",
                lambda: SOURCES[0].radius_holding(0.95),
            ),
            Mistake("r² for r", "One step remains.", lambda: HEAVY.radius_holding(0.95) ** 2),
            Mistake(
                "the radius of a Gaussian with the same covariance",
                "The two differ in shape as well as in spread. Use the t's own formula.",
                lambda: SOURCES[0].radius_holding(0.95) * np.sqrt(HEAVY.cov[0, 0]),
            ),
        ],
    ),
}
