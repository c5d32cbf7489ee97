"""The exercises of notebook 05."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import inv

from ..models.dirichlet import Dirichlet
from ..models.gaussian import Gaussian
from ..models.gaussian_wishart import GaussianWishart
from ..models.mean_prior import MeanPrior
from ..models.wishart import Wishart
from .checking import Exercise, Mistake

Array = np.ndarray

EGG_PRIOR, EGGS = MeanPrior(60, 4**2, noise_cov=6**2), [65] * 9
SCALE_PRIOR, READINGS, TRUE_MASS = Wishart.from_gamma(2, 3), np.array([8, 11, 13, 10]), 10
COUNTS, ALPHA = np.array([7, 0, 2, 0, 1, 2]), 0.5


def _case(dim: int, n: int) -> tuple[Array, Array, Array, Array]:
    """A mean, two unrelated covariances and n points."""
    rng = np.random.default_rng(dim)
    first, second = rng.normal(size=(2, dim, dim)) + np.diag(np.arange(2.0, dim + 2))
    data = Gaussian(4 * rng.normal(size=dim), second @ second.T)
    return rng.normal(size=dim), first @ first.T, np.array(data.cov), data.sample(n, rng)


def _one_point_case(dim: int, beta: float, nu: float) -> tuple[Array, float, Array, float, Array]:
    m, spread, _, X = _case(dim, 1)
    return m, beta, inv(spread), nu, X[0]


def _summary(g: Gaussian) -> tuple[float, float]:
    return g.mean[0], g.std[0]


def _next_point(m0: Array, S0: Array, Sigma: Array, X: Array) -> tuple[Array, Array]:
    g = MeanPrior(m0, S0, Sigma).update(X).predictive()
    return g.mean, g.cov


def _doubt_alone(m0: Array, S0: Array, Sigma: Array, X: Array) -> tuple[Array, Array]:
    posterior = MeanPrior(m0, S0, Sigma).update(X)
    return posterior.mean, posterior.cov


def _uninverted(m0: Array, S0: Array, Sigma: Array, X: Array) -> tuple[Array, Array]:
    mean, cov = _doubt_alone(m0, inv(S0), inv(Sigma), X)
    return mean, cov + Sigma


def _gamma(readings: Array, mean: float) -> tuple[float, float]:
    posterior = SCALE_PRIOR.update(readings, mean)
    return posterior.shape, posterior.rate


def _absorb(m: Array, beta: float, W: Array, nu: float, x: Array) -> tuple:
    posterior = GaussianWishart(m, beta, W, nu).update([x])
    return posterior.mean, posterior.beta, posterior.scale, posterior.dof


def _wrong_scale(name: str, hint: str, scale: Callable[..., Array]) -> Mistake:
    """A slip in W alone: `scale` gets the old W, the gap's outer product and its weight."""

    def answer(m: Array, beta: float, W: Array, nu: float, x: Array) -> tuple:
        mean, count, _, dof = _absorb(m, beta, W, nu, x)
        return mean, count, scale(W, np.outer(x - m, x - m), beta / count), dof

    return Mistake(name, hint, answer)


POSTERIOR_FOR_PREDICTIVE = "the posterior for the predictive"
PLUG_IN = "treating the mean as known"

EXERCISES = {
    "5.1": Exercise(
        lambda: _summary(EGG_PRIOR.update(EGGS).predictive()),
        hint="Find how many eggs the prior is worth, then the posterior, then the predictive.",
        parts=("the mean", "the standard deviation"),
        mistakes=[
            Mistake(
                POSTERIOR_FOR_PREDICTIVE,
                "That is your doubt about μ. One egg also varies round μ.",
                lambda: _summary(EGG_PRIOR.update(EGGS).belief),
            ),
            Mistake(
                PLUG_IN,
                "Your mean is right, but nine eggs leave some doubt about it.",
                lambda: (EGG_PRIOR.update(EGGS).mean[0], 6),
            ),
            Mistake(
                "counting the average as one point",
                "An average of nine is more precise than one egg.",
                lambda: _summary(EGG_PRIOR.update(EGGS[:1]).predictive()),
            ),
        ],
    ),
    "5.2": Exercise(
        _next_point,
        hint="Add precisions to find the posterior of μ, then covariances to find the predictive.",
        parts=("the mean", "the covariance"),
        cases=[_case(*sizes) for sizes in ((2, 5), (3, 7), (4, 2))],
        mistakes=[
            Mistake(
                POSTERIOR_FOR_PREDICTIVE,
                "Your covariance shrinks to zero as N grows. Can that be so for one new point?",
                _doubt_alone,
            ),
            Mistake(
                PLUG_IN,
                "Your mean is right. The doubt that remains about it must widen the prediction.",
                lambda m0, S0, Sigma, X: (_next_point(m0, S0, Sigma, X)[0], Sigma),
            ),
            Mistake("Σ for Σ⁻¹", "You are given covariances. Precisions add.", _uninverted),
            Mistake(
                "counting the average as one point",
                "Each of the N rows brings its own precision.",
                lambda m0, S0, Sigma, X: _next_point(m0, S0, Sigma, X.mean(axis=0)),
            ),
        ],
    ),
    "5.3": Exercise(
        lambda: _gamma(READINGS, TRUE_MASS),
        hint="The count of readings goes into a, and their squared errors into b.",
        parts=("a", "b"),
        mistakes=[
            Mistake(
                "dropping the halves",
                "One point contributes only √τ, and its exponent has a ½ too.",
                lambda: _gamma(np.tile(READINGS, 2), TRUE_MASS),
            ),
            Mistake(
                "x̄ for the known mean",
                "You know the true mass, so measure the errors from it.",
                lambda: _gamma(READINGS, READINGS.mean()),
            ),
        ],
    ),
    "5.4": Exercise(
        _absorb,
        hint="Put N = 1 into the four updates. What are x̄ and C for a single point?",
        parts=("m", "beta", "W", "nu"),
        cases=[_one_point_case(*case) for case in ((2, 3.0, 4.0), (3, 0.5, 2.5), (4, 7.0, 9.0))],
        mistakes=[
            _wrong_scale(
                "scatter added to W, not W⁻¹",
                "W has the units of a precision, and a scatter has those of a covariance.",
                lambda W, gap, weight: W + weight * gap,
            ),
            _wrong_scale(
                "returning W⁻¹ for W",
                "The sum is right. One step is left.",
                lambda W, gap, weight: inv(W) + weight * gap,
            ),
            _wrong_scale(
                "a forgotten gap term",
                "One point has no scatter, but its distance from m is evidence of spread.",
                lambda W, gap, weight: W,
            ),
            _wrong_scale(
                PLUG_IN,
                "Part of the gap is m's own error, so the gap does not count in full.",
                lambda W, gap, weight: inv(inv(W) + gap),
            ),
        ],
    ),
    "5.5": Exercise(
        lambda: Dirichlet([ALPHA] * 6).update(COUNTS).predictive()[1],
        hint="Add the pseudo-counts to the counts, and take face 2's share of the total.",
        mistakes=[
            Mistake("the MLE", "The prior keeps some chance for every face.", lambda: 0),
            Mistake(
                "adding α to the total only once",
                "Every face has its pseudo-count. Do your six chances sum to 1?",
                lambda: ALPHA / (COUNTS.sum() + ALPHA),
            ),
        ],
    ),
}
