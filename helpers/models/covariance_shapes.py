"""The four shapes that a mixture's covariances can take, and the floor that keeps them invertible.

Covariances are in the compact forms that `_kernels` describes, and in standard units.
"""

import numpy as np

from ._checks import SINGULAR
from ._kernels import diagonal_scatter, pooled_scatter, scatter

MIXTURE_SHAPES = ("full", "tied", "diag", "spherical")
# The least variance in any direction: a standard deviation a millionth of the data's.
FLOOR = 1e-12


def estimate(
    points: np.ndarray, gamma: np.ndarray, means: np.ndarray, counts: np.ndarray, shape: str
) -> np.ndarray:
    """The covariances of this shape that the M step chooses."""
    if shape == "full":
        return scatter(points, gamma, means) / counts[:, None, None]
    if shape == "tied":
        return pooled_scatter(points, gamma, means) / points.shape[1]
    return _diagonal(diagonal_scatter(points, gamma, means, counts) / counts[:, None], shape)


def restrict(covs: np.ndarray, weights: np.ndarray, shape: str) -> np.ndarray:
    """Matrices (K, d, d) brought to this shape. Those that have it already keep their values."""
    if shape == "full":
        return covs
    if shape == "tied":
        return np.tensordot(weights, covs, 1)[None]
    return _diagonal(covs.diagonal(axis1=1, axis2=2), shape)


def _diagonal(variances: np.ndarray, shape: str) -> np.ndarray:
    if shape == "spherical":
        d = variances.shape[1]
        return np.repeat(variances.sum(axis=1, keepdims=True) / d, d, axis=1)
    return variances


def as_matrices(covs: np.ndarray, k: int) -> np.ndarray:
    """Any compact form as (K, d, d)."""
    if covs.ndim == 2:
        return covs[:, :, None] * np.eye(covs.shape[1])
    return covs if len(covs) == k else np.repeat(covs, k, axis=0)


def apply_floor(covs: np.ndarray) -> tuple[np.ndarray, np.ndarray, bool]:
    """Covariances with no eigenvalue under the floor, their whiteners, and whether any was raised.

    Raising eigenvalues gives the best covariance among those allowed, so EM still cannot lower the
    likelihood. Adding a ridge to Σ would break that promise.
    """
    if covs.ndim == 2:
        floored = np.maximum(covs, FLOOR)
        return floored, floored**-0.5, bool(covs.min() <= FLOOR)
    # Beside a huge variance, rounding would swallow the usual floor.
    floors = np.maximum(FLOOR, 2 * covs.shape[1] * SINGULAR * covs.diagonal(axis1=1, axis2=2))
    whiteners = whiteners_above(covs, floors)
    if whiteners is not None:
        return covs, whiteners, False
    unit = np.sqrt(floors)[:, :, None]
    eigenvalues, U = np.linalg.eigh(covs / unit / unit.mT)
    lengths = np.sqrt(np.maximum(eigenvalues, 1))[:, None]
    A = unit * U * lengths
    # Any rotation of a whitener whitens too, and QR finds a triangular one.
    triangular = np.linalg.qr((U / lengths).mT, mode="r") / unit.mT
    return A @ A.mT, triangular, bool(eigenvalues.min() <= 1)


def whiteners_above(covs: np.ndarray, floors: np.ndarray) -> np.ndarray | None:
    """A⁻¹ for each Σ = AAᵀ, or None unless all are clearly above these variances (K, d)."""
    try:
        factors = np.linalg.cholesky(covs)
    except np.linalg.LinAlgError:
        return None
    # Inverting Aᵀ needs no row swaps, so the result is exactly triangular in any units.
    whiteners = np.linalg.inv(factors.mT).mT
    # In units of the floor, this is the sum of 1 / eigenvalue.
    return whiteners if np.vdot(whiteners * floors[:, None], whiteners) < 1 else None
