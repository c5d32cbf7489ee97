"""The four shapes that a mixture's covariances can take, and the floor that keeps them invertible.

Covariances are in the compact forms that `_kernels` describes, and in standard units.
"""

import numpy as np

from ._checks import SINGULAR

MIXTURE_SHAPES = ("full", "tied", "diag", "spherical")
# The least variance in any direction: a standard deviation a millionth of the data's.
FLOOR = 1e-12


def restrict(covs: np.ndarray, weights: np.ndarray, shape: str) -> np.ndarray:
    """The covariances of this shape that are most likely, given each component's own."""
    if shape == "full":
        return covs
    if shape == "tied":
        return (weights[:, None, None] * covs).sum(axis=0, keepdims=True)
    variances = covs if covs.ndim == 2 else covs.diagonal(0, 1, 2)
    return variances if shape == "diag" else variances.mean(axis=1, keepdims=True)


def as_matrices(covs: np.ndarray, k: int, d: int) -> np.ndarray:
    """Any compact form as (K, d, d)."""
    if covs.ndim == 2:
        return covs[:, :, None] * np.eye(d)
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
    # Any rotation of a whitener whitens too. QR, read backwards, finds the lower-triangular one.
    lower = np.linalg.qr((U / lengths).mT[:, :, ::-1]).R[:, ::-1, ::-1]
    lower = lower * np.sign(lower.diagonal(0, 1, 2))[:, :, None]
    return A @ A.mT, lower / unit.mT, bool(eigenvalues.min() <= 1)


def whiteners_of(covs: np.ndarray) -> np.ndarray | None:
    """A⁻¹ for each Σ = AAᵀ, or None if one is too near singular to have it."""
    if covs.ndim == 2:
        return covs**-0.5 if covs.min() > FLOOR else None
    try:
        # Inverting Aᵀ needs no row swaps, so the result is exactly triangular in any units.
        return np.linalg.inv(np.linalg.cholesky(covs).mT).mT
    except np.linalg.LinAlgError:
        return None


def whiteners_above(covs: np.ndarray, floors: np.ndarray) -> np.ndarray | None:
    """`whiteners_of`, or None unless every Σ is clearly above these variances (K, d)."""
    if (whiteners := whiteners_of(covs)) is None:
        return None
    # In units of the floor, this is the sum of 1 / eigenvalue.
    return whiteners if np.vdot(whiteners * floors[:, None], whiteners) < 1 else None
