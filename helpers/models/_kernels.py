"""The sums over points behind a mixture and its M step, written as the formulas read.

Here a point is a *column*, so `points` is (d, N) and `gamma` is (K, N): numpy's loops then run
along the long axis. Covariances, and their whiteners A⁻¹, come in compact forms: (K, d, d) for a
matrix each, (1, d, d) for a shared one, (K, d) for diagonals and (K, 1) for multiples of I.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from .gaussian import LOG_2PI

# Numbers in one temporary array: few enough to stay in the processor's cache.
BLOCK = 2**16
SHORTEST_BLOCK = 600

# From points (d, n) to each one's squared Mahalanobis radius in each component, (K, n).
Radii = Callable[[np.ndarray], np.ndarray]


@contextmanager
def unbuffered() -> Iterator[None]:
    """Stop numpy copying rows shorter than its buffer, which halves its speed on blocks."""
    with np.errstate():  # restores the buffer size afterwards
        np.setbufsize(256)
        yield


def blocks(n: int, numbers_per_point: int) -> list[slice]:
    """Equal slices that cover n points."""
    count = min(n * numbers_per_point // BLOCK, n // SHORTEST_BLOCK) + 1
    if count == 1:
        return [slice(None)]
    size = -(-n // count)
    return [slice(first, first + size) for first in range(0, n, size)]


def squared_lengths(vectors: np.ndarray) -> np.ndarray:
    """From (..., d, N) to (..., N)."""
    return np.einsum("...dn,...dn->...n", vectors, vectors)


def exact_radii(means: np.ndarray, whiteners: np.ndarray) -> tuple[Radii, int]:
    """r² = |Aₖ⁻¹(x − μₖ)|² as a function of x, and how many numbers it holds per point."""

    def radii(x: np.ndarray) -> np.ndarray:
        offsets = x - means[:, :, None]
        diagonal = whiteners.ndim == 2
        return squared_lengths(whiteners[:, :, None] * offsets if diagonal else whiteners @ offsets)

    return radii, means.size


def log_peaks(weights: np.ndarray, whiteners: np.ndarray, d: int) -> np.ndarray:
    """log πₖ N(μₖ | μₖ, Σₖ), shape (K, 1). Less r²/2, it is the log of the joint p(x, z = k)."""
    # A whitener is triangular, so its diagonal multiplies to |Σ|^(−1/2).
    factors = whiteners if whiteners.ndim == 2 else whiteners.diagonal(0, 1, 2)
    peaks = np.log(factors).sum(axis=1) * (d / factors.shape[1]) + np.log(weights)
    return peaks[:, None] - d / 2 * LOG_2PI


def posterior(
    points: np.ndarray, peaks: np.ndarray, radii: Radii, numbers_per_point: int
) -> tuple[np.ndarray, np.ndarray]:
    """Bayes' rule in log space: the responsibilities γ (K, N), and log p(x) (N,)."""
    N = points.shape[1]
    gamma, log_density = np.empty((len(peaks), N)), np.empty(N)
    for block in blocks(N, numbers_per_point):
        joint = radii(points[:, block])
        joint *= -0.5
        joint += peaks
        largest = joint.max(axis=0)  # taken out before exp, so that the sum cannot underflow to 0
        joint -= largest
        np.exp(joint, out=joint)
        total = joint.sum(axis=0)
        np.multiply(joint, 1 / total, out=gamma[:, block])
        np.add(largest, np.log(total), out=log_density[block])
    return gamma, log_density


def scatter(points: np.ndarray, gamma: np.ndarray, means: np.ndarray, diagonal: bool) -> np.ndarray:
    """Σₙ γₙₖ (xₙ − μₖ)(xₙ − μₖ)ᵀ, shape (K, d, d), or just its diagonals (K, d)."""
    K, d = means.shape
    total = np.zeros((K, d) if diagonal else (K, d, d))
    for block in blocks(points.shape[1], K * d):
        offsets = points[:, block] - means[:, :, None]
        offsets *= np.sqrt(gamma[:, None, block])
        total += np.vecdot(offsets, offsets) if diagonal else offsets @ offsets.mT
    return total
