"""The two sums over points that EM spends its time in: densities and scatter.

Here a point is a *column*, so `points` is (d, N) and `gamma` is (K, N): numpy's loops then run
along the long axis. Covariances, and their whiteners A⁻¹, come in one of three compact forms:
(K, d, d) for a matrix each, (1, d, d) for one shared matrix, and (K, d) for diagonals.
"""

from collections.abc import Callable

import numpy as np

from .gaussian import LOG_2PI

# Numbers in one temporary array: few enough to stay in the processor's cache.
BLOCK = 2**16
# Expanding (x − μ)² into x² − 2μx + μ² is fast but loses log₁₀(μ²/σ²) digits. Five can be spared.
SAFE_TO_EXPAND = 1e5


def blocks(n: int, numbers_per_point: int) -> list[slice]:
    size = max(BLOCK // numbers_per_point, 256)
    return [slice(first, first + size) for first in range(0, n, size)]


def squared_lengths(vectors: np.ndarray) -> np.ndarray:
    """From (..., d, N) to (..., N)."""
    return np.einsum("...dn,...dn->...n", vectors, vectors)


def posterior(
    points: np.ndarray, weights: np.ndarray, means: np.ndarray, whiteners: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Bayes' rule in log space: the responsibilities γ (K, N), and log p(x) (N,)."""
    N = points.shape[1]
    log_joint, width = log_joint_function(weights, means, whiteners)
    gamma, log_density = np.empty((len(means), N)), np.empty(N)
    for block in blocks(N, width):
        joint = log_joint(points[:, block])
        peak = joint.max(axis=0)  # taken out before exp, so that the sum cannot underflow to 0
        joint -= peak
        np.exp(joint, out=joint)
        total = joint.sum(axis=0)
        np.divide(joint, total, out=gamma[:, block])
        np.add(peak, np.log(total), out=log_density[block])
    return gamma, log_density


def log_joint_function(
    weights: np.ndarray, means: np.ndarray, whiteners: np.ndarray
) -> tuple[Callable[[np.ndarray], np.ndarray], int]:
    """The function x ↦ log πₖ + log N(x | μₖ, Σₖ), and the numbers it holds per point."""
    K, d = means.shape
    diagonal = whiteners.ndim == 2
    # A whitener is triangular, so its diagonal multiplies to |Σ|^(−1/2).
    factors = whiteners if diagonal else np.abs(whiteners.diagonal(axis1=1, axis2=2))
    with np.errstate(divide="ignore"):  # a weight may be 0
        peaks = (np.log(weights) + np.log(factors).sum(axis=1) - d / 2 * LOG_2PI)[:, None]
    W = whiteners * 0.5**0.5  # so that |W(x − μ)|² is r²/2

    def direct(x: np.ndarray) -> np.ndarray:
        offsets = x - means[:, :, None]
        return peaks - squared_lengths(W[:, :, None] * offsets if diagonal else W @ offsets)

    if not diagonal and len(W) == K:
        return direct, K * d
    white_means = W * means if diagonal else means @ W[0].T
    squares = white_means**2
    if squares.max() > SAFE_TO_EXPAND:
        return direct, K * d
    constant = peaks - squares.sum(axis=1, keepdims=True)
    slopes = 2 * (white_means * W if diagonal else white_means @ W[0])

    def expanded(x: np.ndarray) -> np.ndarray:
        joint = slopes @ x
        joint -= W**2 @ x**2 if diagonal else squared_lengths(W[0] @ x)
        joint += constant
        return joint

    return expanded, K + d


def weighted_sums(points: np.ndarray, gamma: np.ndarray) -> np.ndarray:
    """Σₙ γₙₖ xₙ, shape (K, d)."""
    parts = blocks(points.shape[1], len(points) + len(gamma))
    return np.add.reduce([gamma[:, block] @ points[:, block].T for block in parts])


def scatter(points: np.ndarray, gamma: np.ndarray, means: np.ndarray) -> np.ndarray:
    """Σₙ γₙₖ (xₙ − μₖ)(xₙ − μₖ)ᵀ, shape (K, d, d)."""
    K, d = means.shape
    total = np.zeros((K, d, d))
    for block in blocks(points.shape[1], K * d):
        offsets = points[:, block] - means[:, :, None]
        if d < 8:  # BLAS is slow on so thin a product
            total += np.vecdot((offsets * gamma[:, None, block])[:, :, None], offsets[:, None])
        else:
            offsets *= np.sqrt(gamma[:, None, block])
            total += offsets @ offsets.mT
    return total


def pooled_scatter(points: np.ndarray, gamma: np.ndarray, means: np.ndarray) -> np.ndarray:
    """The sum of `scatter` over the components, shape (1, d, d), for the price of one.

    It is the scatter of each point about its expected mean Σₖ γₙₖ μₖ, plus the scatter of the
    means among themselves, each pair counted as much as it shares points.
    """
    K, d = means.shape
    total, shared = np.zeros((1, d, d)), np.zeros((K, K))
    for block in blocks(points.shape[1], K + d):
        offsets = points[:, block] - means.T @ gamma[:, block]
        total += offsets @ offsets.T
        shared += gamma[:, block] @ gamma[:, block].T
    gaps = (means[:, None] - means).reshape(K * K, d)
    return total + (gaps.T * shared.ravel()) @ gaps / 2


def diagonal_scatter(
    points: np.ndarray, gamma: np.ndarray, means: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """The diagonals of `scatter`, shape (K, d). `means` must be the γ-weighted means."""
    K, d = means.shape
    correction = counts[:, None] * means**2
    total = -correction
    for block in blocks(points.shape[1], K + d):
        total += gamma[:, block] @ (points[:, block] ** 2).T
    if (correction <= SAFE_TO_EXPAND * total).all():
        return total
    total[:] = 0
    for block in blocks(points.shape[1], K * d):
        total += np.vecdot((points[:, block] - means[:, :, None]) ** 2, gamma[:, None, block])
    return total
