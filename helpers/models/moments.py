"""Covariance and correlation of any points, even those too flat for a Gaussian to fit."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import as_points
from .gaussian import mean_and_scatter


def covariance_of(X: ArrayLike) -> np.ndarray:
    """The (d, d) covariance matrix of the rows of X. It divides by N, and may be singular."""
    X = as_points(X)
    return mean_and_scatter(X)[1] / len(X)


def correlation_of(X: ArrayLike) -> np.ndarray:
    """The (d, d) correlation matrix of the rows of X. A constant column has none, and gets NaN."""
    cov = covariance_of(X)
    std = np.sqrt(cov.diagonal())
    std[std == 0] = np.nan
    return (cov / std / std[:, None]).clip(-1, 1)
