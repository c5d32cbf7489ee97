"""Gaussian-process regression on a grid: a curve's values are one Gaussian vector."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import as_array, as_indices, as_number, as_vector
from .gaussian import Gaussian

# Neighbours on a smooth curve all but determine each other. This keeps Σ positive definite.
JITTER = 1e-8


def smooth_curves(t: ArrayLike, length: float) -> Gaussian:
    """The Gaussian over a curve's values at t, with mean 0 and Σᵢⱼ = exp(−(tᵢ − tⱼ)² / 2ℓ²)."""
    t, length = as_vector(t, "t"), as_number(length, "length", above=0)
    cov = np.exp(-0.5 * (np.subtract.outer(t, t) / length) ** 2)
    return Gaussian(np.zeros(len(t)), cov + JITTER * np.eye(len(t)))


def observe_coordinates(
    prior: Gaussian, indices: ArrayLike, y: ArrayLike, noise_std: float
) -> Gaussian:
    """p(x | y), where y reads x at `indices` with independent noise. An index may repeat."""
    noise_std = as_number(noise_std, "noise_std", above=0)
    seen = [as_indices([i], "indices", prior.dim)[0] for i in np.ravel(indices)]
    y = as_array(y, "y").ravel()
    if len(y) != len(seen):
        raise ValueError(f"y must hold {len(seen)} values, one for each index, not {len(y)}.")
    # The covariance form solves with the few readings, and never inverts the near-singular Σ.
    cross = prior.cov[seen]
    gain = np.linalg.solve(cross[:, seen] + noise_std**2 * np.eye(len(seen)), cross).T
    return Gaussian(prior.mean + gain @ (y - prior.mean[seen]), prior.cov - gain @ cross)
