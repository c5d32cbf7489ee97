"""The sums of `_kernels` with their brackets multiplied out, as in Var X = E[X²] − E[X]².

All components then share one matrix product with the points, which is much faster. The subtraction
loses about log₁₀(E[X²] / Var X) digits, so EM comes here only while `can_expand` says it may.
"""

import numpy as np

from ._kernels import Radii, blocks, squared_lengths
from .covariance_shapes import FLOOR

SPARE_DIGITS = 6
# Rows of a triangular whitener multiplied at once. Going by panels skips most of its zeros.
PANEL = 16


def can_expand(mean_squares: np.ndarray, whiteners: np.ndarray) -> bool:
    """Whether E[X²] (K, d) and the floor are both harmless beside the variances."""
    sizes = mean_squares + FLOOR * 10**SPARE_DIGITS
    loss = (whiteners**2 * (sizes if whiteners.ndim == 2 else sizes[:, None])).sum()
    return bool(loss < 10**SPARE_DIGITS)


def moments(
    points: np.ndarray, gamma: np.ndarray, counts: np.ndarray, shape: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The means, the covariances of this shape, and the diagonal of E[xxᵀ]."""
    (d, N), K = points.shape, len(gamma)
    if shape == "full":
        sums = sum(_outer_sums(points[:, b], gamma[:, b]) for b in blocks(N, K * d + d))
        averages = sums / counts[:, None, None]
        means, second = averages[:, :, 0].copy(), averages[:, :, 1:]
        return means, second - means[:, :, None] * means[:, None], second.diagonal(0, 1, 2)

    spherical = shape == "spherical"
    first = second = np.zeros(())
    for block in blocks(N, K + d):
        x, g = points[:, block], gamma[:, block]
        first = first + g @ x.T
        second = second + (x @ x.T if shape == "tied" else g @ _squares(x, spherical).T)
    means = first / counts[:, None]
    if shape == "tied":
        return means, (second - first.T @ means)[None] / N, second.diagonal()[None] / N
    averaged = d if spherical else 1
    second = second / (counts[:, None] * averaged)
    return means, second - _squares(means.T, spherical).T / averaged, second


def expanded_radii(means: np.ndarray, whiteners: np.ndarray) -> tuple[Radii, int]:
    """A faster `exact_radii`."""
    K, d = means.shape
    if whiteners.ndim == 3 and len(whiteners) == K:
        return _stacked_radii(means, whiteners), K * (min(d, PANEL) + 1)

    # r² = xᵀΛx − 2μᵀΛx + μᵀΛμ
    tied = whiteners.ndim == 3
    precisions = whiteners[0].T @ whiteners[0] if tied else whiteners**2
    pulls = means @ precisions if tied else means * precisions
    slopes, constants = -2 * pulls, np.vecdot(pulls, means)[:, None]

    def radii(x: np.ndarray) -> np.ndarray:
        r2 = slopes @ x
        r2 += constants
        if tied:
            r2 += squared_lengths(whiteners[0] @ x)
        else:
            r2 += np.dot(precisions, _squares(x, spherical=precisions.shape[1] < d))
        return r2

    return radii, K + d


def _stacked_radii(means: np.ndarray, whiteners: np.ndarray) -> Radii:
    # A⁻¹(x − μ) is the matrix [−A⁻¹μ, A⁻¹] times the vector (1, x).
    K, d = means.shape
    affine = np.concatenate([whiteners @ -means[:, :, None], whiteners], axis=2)
    panels = [
        affine[:, top : top + PANEL, : top + PANEL + 1].reshape(-1, min(top + PANEL, d) + 1)
        for top in range(0, d, PANEL)
    ]

    def radii(x: np.ndarray) -> np.ndarray:
        v, n = _under_ones(x), x.shape[1]
        r2, *rest = [squared_lengths((W @ v[: W.shape[1]]).reshape(K, -1, n)) for W in panels]
        return sum(rest, r2)

    return radii


def _outer_sums(x: np.ndarray, gamma: np.ndarray) -> np.ndarray:
    """Σₙ γₙₖ xₙ (1, xₙ)ᵀ, shape (K, d, d + 1): the first moments beside the second."""
    v, (d, n) = _under_ones(x), x.shape
    if d <= 24:
        return ((gamma[:, None] * x).reshape(-1, n) @ v.T).reshape(-1, d, d + 1)
    # A matrix times its own transpose takes half the work, which pays in many dimensions.
    return np.array([(weighted := v * root) @ weighted.T for root in np.sqrt(gamma)])[:, 1:]


def _squares(x: np.ndarray, spherical: bool) -> np.ndarray:
    return squared_lengths(x)[None] if spherical else x**2


def _under_ones(x: np.ndarray) -> np.ndarray:
    v = np.empty((len(x) + 1, x.shape[1]))
    v[0], v[1:] = 1, x
    return v
