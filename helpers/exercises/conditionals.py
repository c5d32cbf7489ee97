"""The exercises of notebook 04."""

import numpy as np
from numpy.linalg import inv

from ..models.gaussian import Gaussian
from ..models.linear_gaussian import LinearGaussian
from .checking import Exercise, Mistake

Array = np.ndarray
Moments = tuple[Array, Array]

EXAMS = Gaussian([60, 70], [[100, 90], [90, 225]])
SECOND_MARK = 100.0
ROOM, ROOM_VARIANCE, READING, NOISE_VARIANCE = 20.0, 4.0, 23.0, 1.0


def _random_gaussian(dim: int, rng: np.random.Generator) -> Gaussian:
    mixing = rng.normal(size=(dim, dim)) + np.diag(np.arange(2.0, dim + 2))
    return Gaussian(3 * rng.normal(size=dim), mixing @ mixing.T)


def _conditioning_case(dim: int, known: int) -> tuple[Array, Array, Array]:
    rng = np.random.default_rng(dim)
    g = _random_gaussian(dim, rng)
    return np.array(g.mean), np.array(g.cov), g.sample(1, rng)[0, -known:]


def _sensor_case(dim: int, readings: int) -> tuple[Array, ...]:
    rng = np.random.default_rng(dim)
    prior, noise = _random_gaussian(dim, rng), _random_gaussian(readings, rng)
    A, (b, y) = rng.normal(size=(readings, dim)), 4 * rng.normal(size=(2, readings))
    return np.array(prior.mean), np.array(prior.cov), A, b, np.array(noise.cov), y


def _condition(mu: Array, Sigma: Array, x2: Array) -> Moments:
    g = Gaussian(mu, Sigma).condition(dict(enumerate(x2, start=len(mu) - len(x2))))
    return g.mean, g.cov


def _marginal_covariance(mu: Array, Sigma: Array, x2: Array) -> Moments:
    return _condition(mu, Sigma, x2)[0], Sigma[: -len(x2), : -len(x2)]


def _uninverted(mu: Array, Sigma: Array, x2: Array) -> Moments:
    k = len(mu) - len(x2)
    slope = Sigma[:k, k:] @ Sigma[k:, k:]
    return mu[:k] + slope @ (x2 - mu[k:]), Sigma[:k, :k] - slope @ Sigma[k:, :k]


def _precision_for_covariance(mu: Array, Sigma: Array, x2: Array) -> Moments:
    mean, cov = _condition(mu, Sigma, x2)
    return mean, inv(cov)


def _first_mark(second_mark: float) -> tuple[float, float]:
    g = EXAMS.condition({1: second_mark})
    return g.mean[0], g.std[0]


def _room(prior_variance: float, noise_variance: float) -> tuple[float, float]:
    g = LinearGaussian(Gaussian(ROOM, prior_variance), 1, 0, noise_variance).posterior(READING)
    return g.mean[0], g.std[0]


def _posterior(mu: Array, Sigma: Array, A: Array, b: Array, noise_cov: Array, y: Array) -> Moments:
    g = LinearGaussian(Gaussian(mu, Sigma), A, b, noise_cov).posterior(y)
    return g.mean, g.cov


def _half_bracket(
    mu: Array, Sigma: Array, A: Array, b: Array, noise_cov: Array, y: Array
) -> Moments:
    from_reading, S = _posterior(0 * mu, Sigma, A, b, noise_cov, y)
    return from_reading + inv(Sigma) @ mu, S


def _luggage(rho: float) -> float:
    cases = Gaussian.from_std([20, 10], [3, 2], rho)
    return LinearGaussian(cases, [1, 1], 0, 1).evidence().std[0]


MARGINAL = "the marginal variance for the conditional one"
NOT_INVERTED = "Σ for Σ⁻¹"

EXERCISES = {
    "4.1": Exercise(
        lambda: _first_mark(SECOND_MARK),
        hint="Find the slope Σ₁₂/Σ₂₂ first: the mean and the variance both use it.",
        parts=("the mean", "the standard deviation"),
        mistakes=[
            Mistake(
                MARGINAL,
                "The second mark explains part of the spread of the first. Take that part away.",
                lambda: (_first_mark(SECOND_MARK)[0], EXAMS.std[0]),
            ),
            Mistake(
                "a variance for a standard deviation",
                "The formula gives a variance, in marks squared.",
                lambda: np.power(_first_mark(SECOND_MARK), [1, 2]),
            ),
            Mistake(
                "x₂ for x₂ − μ₂",
                "Only the distance from the average mark is news.",
                lambda: _first_mark(SECOND_MARK + EXAMS.mean[1]),
            ),
        ],
    ),
    "4.2": Exercise(
        _condition,
        hint="Cut out the four blocks and check their shapes. Multiply matrices with @, not *.",
        parts=("the mean", "the covariance"),
        cases=[_conditioning_case(*sizes) for sizes in ((3, 1), (5, 3), (6, 2))],
        mistakes=[
            Mistake(
                MARGINAL,
                "Your mean is right, but Σ₁₁ is the spread before x₂ is known.",
                _marginal_covariance,
            ),
            Mistake(
                NOT_INVERTED,
                "Check the units: the slope must turn x₂'s units into x₁'s, so Σ₂₂ has to divide.",
                _uninverted,
            ),
            Mistake(
                "the precision for the covariance",
                "Your mean is right. Λ₁₁ is the conditional's precision.",
                _precision_for_covariance,
            ),
            Mistake(
                "x₂ for x₂ − μ₂",
                "An x₂ that is exactly average should leave the mean at μ₁.",
                lambda mu, Sigma, x2: _condition(mu, Sigma, x2 + mu[-len(x2) :]),
            ),
        ],
    ),
    "4.3": Exercise(
        lambda: _room(ROOM_VARIANCE, NOISE_VARIANCE),
        hint="Turn both standard deviations into precisions. Those add, and they weight the mean.",
        parts=("the mean", "the standard deviation"),
        mistakes=[
            Mistake(
                "weighting by variances",
                "The more precise source should pull harder.",
                lambda: _room(NOISE_VARIANCE, ROOM_VARIANCE),
            ),
            Mistake(
                "σ for σ²",
                "A precision is one over a variance.",
                lambda: _room(ROOM_VARIANCE**0.5, NOISE_VARIANCE**0.5),
            ),
            Mistake(
                "a variance for a standard deviation",
                "S is a variance, in degrees squared.",
                lambda: np.power(_room(ROOM_VARIANCE, NOISE_VARIANCE), [1, 2]),
            ),
        ],
    ),
    "4.4": Exercise(
        lambda: _luggage(0.5),
        hint="Write Σ for the two cases, take A = (1, 1), and use the covariance of p(y).",
        mistakes=[
            Mistake("adding standard deviations", "It is variances that add.", lambda: 3 + 2 + 1),
            Mistake(
                "ignoring the correlation",
                "AΣAᵀ takes in the off-diagonal entries too.",
                lambda: _luggage(0),
            ),
            Mistake(
                "a variance for a standard deviation",
                "The answer should be in kilograms.",
                lambda: _luggage(0.5) ** 2,
            ),
        ],
    ),
    "4.5": Exercise(
        _posterior,
        hint="Find the covariance of x with y, and that of y. Then condition as in exercise 4.2.",
        parts=("the mean", "the covariance"),
        cases=[_sensor_case(*sizes) for sizes in ((3, 2), (2, 4), (4, 1))],
        mistakes=[
            Mistake(
                "S multiplying only part of the bracket",
                "With a useless sensor, your mean should come back as μ.",
                _half_bracket,
            ),
            Mistake(
                NOT_INVERTED,
                "You are given two covariances, and Λ and L are their inverses.",
                lambda mu, Sigma, A, b, noise, y: _posterior(mu, inv(Sigma), A, b, inv(noise), y),
            ),
            Mistake(
                "a forgotten offset",
                "The sensor adds b to every reading.",
                lambda mu, Sigma, A, b, noise, y: _posterior(mu, Sigma, A, 0 * b, noise, y),
            ),
            Mistake(
                MARGINAL,
                "Your mean is right, but the reading should also shrink the covariance.",
                lambda mu, Sigma, *sensor: (_posterior(mu, Sigma, *sensor)[0], Sigma),
            ),
        ],
    ),
}
