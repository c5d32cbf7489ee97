"""Bayes' rule by brute force, to hold against the conjugate formulas."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import as_array, as_number, as_points
from ._logspace import softmax
from .gaussian import LOG_2PI


def grid_posterior(log_prior: np.ndarray, log_likelihood: np.ndarray, cell: float) -> np.ndarray:
    """Prior × likelihood as a density, on a grid whose cells each have length or area `cell`.

    The grid must cover the posterior: whatever lies outside it counts as impossible.
    """
    log_product = np.add(log_prior, log_likelihood)
    if not np.isfinite(log_product.max()):
        raise ValueError("log_prior + log_likelihood must have a finite maximum on the grid.")
    masses = softmax(log_product.ravel()).reshape(log_product.shape)
    return masses / as_number(cell, "cell", above=0)


def gaussian_log_likelihood(x: ArrayLike, mu: ArrayLike, tau: ArrayLike) -> np.ndarray:
    """Σₙ log N(xₙ | μ, 1/τ) for 1-D points, over means and precisions that broadcast together."""
    x = as_points(x, "x", dim=1, allow_empty=True).ravel()
    mu, tau = as_array(mu, "mu"), as_array(tau, "tau")
    if (tau <= 0).any():
        raise ValueError(f"tau must be positive, but holds {tau.min():g}.")
    squares = ((x - mu[..., None]) ** 2).sum(axis=-1)
    return (len(x) * (np.log(tau) - LOG_2PI) - tau * squares) / 2
