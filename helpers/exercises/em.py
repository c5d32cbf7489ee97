"""The exercises of notebook 08."""

from collections.abc import Callable

import numpy as np

from ..models.em_fit import m_step
from ..models.gaussian import Gaussian
from ..models.mixture import Mixture
from .checking import Exercise, Mistake

Array = np.ndarray
Parameters = tuple[Array, Array, Array]

POINTS, SHARES = np.array([1, 2, 4, 7]), np.array([1, 0.8, 0.2, 0])
JOINT, GUESS = np.array([0.03, 0.01]), np.array([0.5, 0.5])


def _scatter(mean: float | None = None) -> float:
    centre = np.average(POINTS, weights=SHARES) if mean is None else mean
    return float(SHARES @ (POINTS - centre) ** 2)


def _case(n: int, d: int, k: int) -> tuple[Array, Array, Array, Array]:
    """Points, and an overlapping mixture with unequal weights and correlated covariances."""
    rng = np.random.default_rng([n, d, k])
    factors = rng.normal(size=(k, d, d))
    covs = factors @ factors.mT + np.eye(d)
    mixture = Mixture(rng.dirichlet(np.full(k, 3)), rng.normal(2, 1, (k, d)), covs)
    return mixture.sample(n, rng), mixture.weights.copy(), mixture.means.copy(), covs


def _e_step(X: Array, weights: Array, means: Array, covs: Array) -> Array:
    return Mixture(weights, means, covs).responsibilities(X)


def _normalised_along(axis: int) -> Callable[..., Array]:
    """The E step on plain densities, which underflow."""

    def e_step(X: Array, weights: Array, means: Array, covs: Array) -> Array:
        joint = weights * np.column_stack([g.pdf(X) for g in map(Gaussian, means, covs)])
        return joint / joint.sum(axis=axis, keepdims=True)

    return e_step


def _without_weights(X: Array, weights: Array, means: Array, covs: Array) -> Array:
    return _e_step(X, np.full(len(weights), 1 / len(weights)), means, covs)


def _without_determinants(X: Array, weights: Array, means: Array, covs: Array) -> Array:
    scaled = weights * np.sqrt(np.linalg.det(covs))
    return _e_step(X, scaled / scaled.sum(), means, covs)


def _with_covariance_for_precision(X: Array, weights: Array, means: Array, covs: Array) -> Array:
    scaled = weights / np.linalg.det(covs)
    return _e_step(X, scaled / scaled.sum(), means, np.linalg.inv(covs))


def _m_step(X: Array, gamma: Array) -> Parameters:
    mixture = m_step(X, gamma)
    return mixture.weights, mixture.means, mixture.covs


def _divided_by(divisor: Callable[[Array], Array]) -> Callable[..., Parameters]:
    """The M step with each scatter matrix divided by some function of the counts Nₖ."""

    def step(X: Array, gamma: Array) -> Parameters:
        weights, means, covs = _m_step(X, gamma)
        counts = gamma.sum(axis=0)
        return weights, means, covs * (counts / divisor(counts))[:, None, None]

    return step


def _with_counts(X: Array, gamma: Array) -> Parameters:
    return gamma.sum(axis=0), *_m_step(X, gamma)[1:]


def _about_the_overall_mean(X: Array, gamma: Array) -> Parameters:
    weights, means, covs = _m_step(X, gamma)
    shifts = (means - X.mean(axis=0))[:, :, None]
    return weights, means, covs + shifts * shifts.mT


def _with_squared_shares(X: Array, gamma: Array) -> Parameters:
    weights, means, _ = _m_step(X, gamma)
    scaled = gamma.T[:, :, None] * (X - means[:, None])
    return weights, means, scaled.mT @ scaled / gamma.sum(axis=0)[:, None, None]


def _divergence(q: Array, p: Array) -> float:
    return float(q @ np.log(q / p))


def _bic(parameters: int, cost_each: float = np.log(272)) -> float:
    return parameters * cost_each + 2 * 1126.3


NEAR = [_case(30, 2, 3), _case(40, 3, 2), _case(50, 2, 4)]
FAR = (np.vstack([NEAR[0][0], [300, -400]]), *NEAR[0][1:])

EXERCISES = {
    "8.1": Exercise(
        lambda: _scatter() / SHARES.sum(),
        "Find N₁, then the new mean, then the weighted average of the squared distances from it.",
        [
            Mistake(
                "the spread about the old mean",
                "The mean is updated first, and the variance is measured from the new one.",
                lambda: _scatter(mean=0) / SHARES.sum(),
            ),
            Mistake(
                "N for N₁",
                "The component owns only a share of the four points.",
                lambda: _scatter() / len(POINTS),
            ),
            Mistake(
                "N₁ − 1 for N₁",
                "The M step is a maximum-likelihood fit, with no correction for bias.",
                lambda: _scatter() / (SHARES.sum() - 1),
            ),
            Mistake(
                "σ for σ²",
                "The question asks for the variance.",
                lambda: np.sqrt(_scatter() / SHARES.sum()),
            ),
        ],
    ),
    "8.2": Exercise(
        _e_step,
        "Add log πₖ to each log density, subtract each row's maximum, exponentiate and normalise.",
        [
            Mistake(
                "responsibilities normalised along the wrong axis",
                "Each point is shared among the components, so it is the rows that sum to 1.",
                _normalised_along(0),
            ),
            Mistake(
                "an E step without the weights",
                "Bayes' rule multiplies each density by its prior probability.",
                _without_weights,
            ),
            Mistake(
                "densities without their normalisers",
                "The factor with |Σₖ| differs between components, so it does not cancel.",
                _without_determinants,
            ),
            Mistake(
                "Σ for Σ⁻¹",
                "The quadratic form in the exponent holds the precision.",
                _with_covariance_for_precision,
            ),
            Mistake(
                "underflow",
                "The formula is right, but a far point gives 0/0. Shift the logs before np.exp.",
                _normalised_along(1),
            ),
        ],
        cases=[*NEAR, FAR],
    ),
    "8.3": Exercise(
        _m_step,
        "Column k of gamma weights the points for component k, and its sum is Nₖ.",
        [
            Mistake(
                "Nₖ − 1 for Nₖ",
                "The M step is a maximum-likelihood fit, with no correction for bias.",
                _divided_by(lambda counts: counts - 1),
            ),
            Mistake(
                "N for Nₖ",
                "Each covariance averages over its own component's share of the points.",
                _divided_by(np.sum),
            ),
            Mistake("counts for weights", "The weights must sum to 1.", _with_counts),
            Mistake(
                "the spread about the overall mean",
                "Centre the points on each component's own new mean.",
                _about_the_overall_mean,
            ),
            Mistake(
                "γ² for γ",
                "Only one factor of the outer product should carry the responsibility.",
                _with_squared_shares,
            ),
        ],
        cases=[(case[0], _e_step(*case)) for case in NEAR],
        parts=("weights", "means", "covs"),
    ),
    "8.4": Exercise(
        lambda: _divergence(GUESS, JOINT / JOINT.sum()),
        "Work out log p(x) and the bound separately, in natural logs, and subtract.",
        [
            Mistake(
                "q and γ swapped",
                "The average in the bound is taken with q.",
                lambda: _divergence(JOINT / JOINT.sum(), GUESS),
            ),
            Mistake(
                "a bound without its 1/q",
                "Inside the logarithm, each term is divided by its qₖ.",
                lambda: np.log(JOINT.sum()) - GUESS @ np.log(JOINT),
            ),
        ],
    ),
    "8.5": Exercise(
        lambda: _bic(Mixture.count_parameters(3, 2, "tied")),
        "Count the free numbers in the weights, the means and the one Σ. Use the natural log.",
        [
            Mistake(
                "one parameter too many",
                "The weights sum to 1, and Σ is symmetric: each saves a number.",
                lambda: _bic(Mixture.count_parameters(3, 2, "tied") + 1),
            ),
            Mistake(
                "a covariance for each component",
                "Tied components share one Σ.",
                lambda: _bic(Mixture.count_parameters(3, 2)),
            ),
            Mistake(
                "a logarithm to base 10",
                "Every log in this course is natural.",
                lambda: _bic(Mixture.count_parameters(3, 2, "tied"), np.log10(272)),
            ),
        ],
        tolerance=3e-4,
    ),
}
