"""EM with one part exchanged: a fixed covariance, a student's own steps, or a gradient step."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from ._checks import as_array, as_number, as_points, as_probabilities
from ._units import Units, check_size
from .em import TRACE_AMOUNT, Parameters, Run, maximise, weighted_means
from .em_fit import MAX_ITER, as_start, as_stopping_rule
from .em_result import MixtureFit
from .mixture import Mixture, as_responsibilities

# In standard units, a mean or a spread this large means that gradient ascent has run away.
RUNAWAY = 1e6


def fit_fixed_variance(
    X: ArrayLike,
    means: ArrayLike,
    epsilon: float,
    learn_weights: bool = False,
    max_iter: int = MAX_ITER,
    tol: float | None = None,
) -> MixtureFit:
    """EM from `means` (K, d) with every Σₖ held at εI. As ε shrinks, it becomes k-means.

    The weights stay at 1/K, as k-means assumes, unless `learn_weights` is true.
    """
    X = as_points(X)
    N, d = X.shape
    check_size(X)
    means = as_points(means, "means", d)
    K = len(means)
    max_iter, tol = as_stopping_rule(max_iter, tol, N)
    # With √ε as the unit, every covariance is I.
    units = Units(X[0].copy(), np.full(d, as_number(epsilon, "epsilon", above=0) ** 0.5))
    points = units.points(X)

    def update(theta: Parameters, gamma: np.ndarray) -> Parameters:
        _, counts, means = weighted_means(points, gamma)
        return theta._replace(weights=counts / N if learn_weights else theta.weights, means=means)

    start = Parameters.floored(np.full(K, 1 / K), units.points(means).T, np.ones((K, 1)))
    run = Run(points, start, update, tol).advance(max_iter)
    return MixtureFit.of(run, units, "fixed", K * d + (K - 1) * bool(learn_weights))


class _CannotContinue(Exception):
    """Ends a run at its last valid step."""


def fit_with_steps(
    X: ArrayLike,
    start: Mixture,
    e_step: Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], ArrayLike],
    m_step: Callable[[np.ndarray, np.ndarray], tuple[ArrayLike, ArrayLike, ArrayLike]],
    max_iter: int = MAX_ITER,
    tol: float | None = None,
) -> MixtureFit:
    """EM on your own `e_step(X, weights, means, covs)` and `m_step(X, gamma)`.

    The first returns γ of shape (N, K), the second (weights, means, covs). The log-likelihood is
    computed independently of both. The run ends early if a component collapses, which the plain
    formulas cannot survive.
    """
    X = as_points(X)
    units = Units.of(X)
    points = units.points(X)

    def update(theta: Parameters, true_gamma: np.ndarray) -> Parameters:
        if theta.at_floor:
            raise _CannotContinue
        if true_gamma.sum(axis=1).min() < TRACE_AMOUNT:
            # The plain M step would divide 0 by 0, so the library's shows the empty component.
            return maximise(points, true_gamma, "full")._replace(at_floor=True)
        now = units.restore(*theta[:3])
        # Copies, so that a step which works in place harms nothing.
        gamma = e_step(X.copy(), now.weights.copy(), now.means.copy(), now.covs.copy())
        gamma = as_responsibilities(gamma, "e_step's result", len(X), now.k).T
        weights, means, covs = _checked_m_step(m_step(X.copy(), gamma), now)
        covs = covs / np.outer(units.scale, units.scale)
        return Parameters.floored(weights, units.points(means).T, covs)

    return _run_full(points, units, start, update, max_iter, tol)


def _checked_m_step(result: object, like: Mixture) -> list[np.ndarray]:
    if not isinstance(result, tuple | list) or len(result) != 3:
        raise ValueError("m_step must return three things: weights, means, covs.")
    arrays = []
    for name, value in zip(Mixture._parameters, result, strict=True):
        array, shape = as_array(value, f"m_step's {name}"), getattr(like, name).shape
        if array.shape != shape:
            raise ValueError(f"m_step's {name} must have shape {shape}, not {array.shape}.")
        arrays.append(array)
    weights, means, covs = arrays
    # A collapsing covariance is singular, so it is checked with a little added to its diagonal.
    padding = 1e-9 * np.abs(covs + like.covs) * np.eye(like.dim)
    try:
        Mixture(weights, means, covs + padding)
    except ValueError as error:
        raise ValueError(f"m_step's {error}") from None
    return [as_probabilities(weights, "weights"), means, covs]


def gradient_ascent(
    X: ArrayLike,
    start: Mixture,
    step_size: float = 0.05,
    max_iter: int = MAX_ITER,
    tol: float | None = None,
) -> MixtureFit:
    """Climb the same likelihood as EM, with full covariances, by fixed steps along its gradient.

    The objective is the mean log-likelihood in standard units. So that every step is a valid
    mixture, the weights are a softmax of scores, and Σ = AAᵀ with A triangular and its diagonal
    stored as logarithms. Too large a step makes the curve fall, or ends the run by running away.
    """
    X = as_points(X)
    step_size = as_number(step_size, "step_size", above=0)
    units = Units.of(X)
    points = units.points(X)
    on_diagonal = np.eye(X.shape[1], dtype=bool)

    def update(theta: Parameters, gamma: np.ndarray) -> Parameters:
        # The gradient needs the same weighted sums as the M step, and points towards its result.
        target = maximise(points, gamma, "full")
        share = target.weights[:, None, None]
        A, precision = np.linalg.cholesky(theta.covs), theta.whiteners.mT @ theta.whiteners
        shift = (target.means - theta.means)[:, :, None]
        by_scores = target.weights - theta.weights
        by_means = (share * precision @ shift)[:, :, 0]
        by_A = share * precision @ (target.covs + shift * shift.mT - theta.covs) @ precision @ A

        with np.errstate(over="ignore", invalid="ignore"):
            weights = theta.weights * np.exp(step_size * by_scores)
            weights /= weights.sum()
            means = theta.means + step_size * by_means
            A = np.where(
                on_diagonal, A * np.exp(step_size * by_A * A), A + step_size * np.tril(by_A)
            )
        if not all((np.abs(part) < RUNAWAY).all() for part in (weights, means, A)):
            raise _CannotContinue
        return Parameters.floored(weights, means, A @ A.mT)

    return _run_full(points, units, start, update, max_iter, tol)


def _run_full(
    points: np.ndarray,
    units: Units,
    start: Mixture,
    update: Callable[[Parameters, np.ndarray], Parameters],
    max_iter: int,
    tol: float | None,
) -> MixtureFit:
    max_iter, tol = as_stopping_rule(max_iter, tol, points.shape[1])
    run = Run(points, as_start(start, units, "full"), update, tol)
    with suppress(_CannotContinue):
        run.advance(max_iter)
    return MixtureFit.of(run, units, "full", Mixture.count_parameters(start.k, start.dim))
