"""Expectation-maximisation: the two steps, and the loop that alternates them.

Everything here works in standard units, with a column per point: `points` is (d, N) and the
responsibilities `gamma` are (K, N).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ._expanded import can_expand, expanded_radii, moments
from ._kernels import exact_radii, log_peaks, posterior, scatter, unbuffered
from .covariance_shapes import apply_floor, as_matrices, restrict, whiteners_of

# A component's share of the data, when it has none. It keeps the M step from dividing 0 by 0.
TRACE_AMOUNT = 1e-200
# A component on a handful of points has collapsed once its variance is this far below the average.
NARROW = 1e-3


class Parameters(NamedTuple):
    weights: np.ndarray
    means: np.ndarray
    covs: np.ndarray
    whiteners: np.ndarray
    at_floor: bool = False
    expandable: bool = False  # whether the faster sums of `_expanded` are accurate enough

    @classmethod
    def floored(cls, weights: np.ndarray, means: np.ndarray, covs: np.ndarray) -> "Parameters":
        covs, whiteners, at_floor = apply_floor(covs)
        mean_squares = means**2 + (covs if covs.ndim == 2 else covs.diagonal(0, 1, 2))
        weights = np.maximum(weights, TRACE_AMOUNT)
        return cls(weights, means, covs, whiteners, at_floor, can_expand(mean_squares, whiteners))


def expect(points: np.ndarray, theta: Parameters) -> tuple[np.ndarray, float]:
    """The E step: γₙₖ ∝ πₖ N(xₙ | μₖ, Σₖ). The log-likelihood comes with it for free."""
    radii = expanded_radii if theta.expandable else exact_radii
    peaks = log_peaks(theta.weights, theta.whiteners, len(points))
    gamma, log_density = posterior(points, peaks, *radii(theta.means, theta.whiteners))
    return gamma, float(log_density.sum())


def maximise(points: np.ndarray, gamma: np.ndarray, shape: str) -> Parameters:
    """The M step: each component's maximum-likelihood fit to the points, weighted by γ."""
    if theta := maximise_by_moments(points, gamma, shape):
        return theta
    gamma, counts, means = weighted_means(points, gamma)
    weights = counts / points.shape[1]
    covs = scatter(points, gamma / counts[:, None], means, diagonal=shape in ("diag", "spherical"))
    return Parameters.floored(weights, means, restrict(covs, weights, shape))


def maximise_by_moments(points: np.ndarray, gamma: np.ndarray, shape: str) -> Parameters | None:
    """The same step from Σ = E[xxᵀ] − μμᵀ, or None if that would lose too many digits."""
    counts = gamma.sum(axis=1)
    if counts.min() < TRACE_AMOUNT:
        return None
    means, covs, mean_squares = moments(points, gamma, counts, shape)
    whiteners = whiteners_of(covs)
    if whiteners is None or not can_expand(mean_squares, whiteners):
        return None
    return Parameters(counts / points.shape[1], means, covs, whiteners, expandable=True)


def weighted_means(
    points: np.ndarray, gamma: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """γ with no component left empty, Nₖ = Σₙ γₙₖ, and μₖ = Σₙ γₙₖ xₙ / Nₖ."""
    counts = gamma.sum(axis=1)
    if counts.min() < TRACE_AMOUNT:
        gamma = gamma + TRACE_AMOUNT * (counts[:, None] < TRACE_AMOUNT)
        counts = gamma.sum(axis=1)
    return gamma, counts, gamma @ points.T / counts[:, None]


class Run:
    """One climb from one start, which can be paused and resumed.

    `update(theta, gamma)` gives the next parameters; for EM it is `maximise`.
    """

    @unbuffered()
    def __init__(
        self,
        points: np.ndarray,
        start: Parameters,
        update: Callable[[Parameters, np.ndarray], Parameters],
        tol: float,
    ) -> None:
        self.points, self.theta, self.update, self.tol = points, start, update, tol
        self.gamma, log_likelihood = expect(points, start)
        self.log_likelihoods = [log_likelihood]
        self.history = [start[:3]]
        self.converged = False

    @unbuffered()
    def advance(self, max_iter: int) -> "Run":
        """Iterate until converged, or until `max_iter` iterations have been made in all."""
        while len(self.history) <= max_iter and not self.converged:
            self.theta = self.update(self.theta, self.gamma)
            del self.gamma  # free it before its successor is made
            self.gamma, log_likelihood = expect(self.points, self.theta)
            self.log_likelihoods.append(log_likelihood)
            self.history.append(self.theta[:3])
            self.converged = self.tol > 0 and has_converged(self.log_likelihoods, self.tol)
        return self

    @property
    def collapsed(self) -> bool:
        """Whether a component has lost its points, gone flat, or shrunk onto a handful."""
        weights, means, covs = self.theta[:3]
        counts = weights * self.points.shape[1]
        if self.theta.at_floor or counts.min() < 0.5:
            return True
        few = counts < 2 * means.shape[1] + 4
        if not few.any():
            return False
        covs = as_matrices(covs, *means.shape)
        W = apply_floor(restrict(covs, weights, "tied"))[1]
        return bool(np.linalg.eigvalsh(W @ covs[few] @ W.mT).min() < NARROW)


def has_converged(log_likelihoods: list[float], tol: float) -> bool:
    """Whether the last gain and all those still to come add up to less than `tol`.

    Near a maximum the gains shrink by a steady ratio, so they form a geometric series. On a plateau
    they are small too, but they hardly shrink, and the series stays large.
    """
    if len(log_likelihoods) < 3:
        return False
    first, second, third = log_likelihoods[-3:]
    previous, gain = abs(second - first), abs(third - second)
    if gain <= 1e-15 * abs(third):  # only rounding is left
        return True
    return gain < previous < np.inf and gain / (1 - gain / previous) < tol


def default_tol(n: int) -> float:
    """Many digits for a small table; for a large one, a millionth of a nat per point."""
    return min((n / 200_000) ** 3, n / 1e6)
