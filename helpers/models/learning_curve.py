"""How well a Gaussian predicts new points, as it is fitted to more and more old ones."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import SINGULAR, as_points, check_choice
from .gaussian import COVARIANCE_SHAPES, LOG_2PI, mean_and_scatter


def learning_curve(
    train: ArrayLike, test: ArrayLike, covariance: str = "full"
) -> tuple[np.ndarray, np.ndarray]:
    """log L per point of `Gaussian.fit(train[:N], covariance)`, on those N rows and on `test`.

    Entry N − 1 of each result belongs to N, for every N at once. It is NaN where Σ is singular.
    """
    check_choice(covariance, "covariance", COVARIANCE_SHAPES)
    train = as_points(train, "train")
    d = train.shape[1]
    test = as_points(test, "test", d)
    N = np.arange(1, len(train) + 1)
    x = train - train[0]  # running sums about a far origin would lose their digits
    means = x.cumsum(axis=0) / N[:, None]
    covs = _outer(x).cumsum(axis=0) / N[:, None, None] - _outer(means)
    if covariance != "full":
        variances = covs.diagonal(0, 1, 2)[:, None]
        covs = np.eye(d) * (variances if covariance == "diag" else variances.mean(2, keepdims=True))

    sign, log_det = np.linalg.slogdet(covs)
    usable = (sign > 0) & ((d if covariance == "full" else 1) < N)
    covs[~usable] = np.eye(d)
    precisions = np.linalg.inv(covs)
    inflation = abs(precisions * covs).diagonal(0, 1, 2).max(axis=1)
    log_peak = np.where(usable & (inflation * SINGULAR < 1), -(d * LOG_2PI + log_det) / 2, np.nan)

    # The average r² is tr(ΛS), for points with second moments S about μ. On its own data, it is d.
    centre, scatter = mean_and_scatter(test - train[0])
    moments = scatter / len(test) + _outer(centre - means)
    return log_peak - d / 2, log_peak - (precisions * moments).sum(axis=(1, 2)) / 2


def _outer(rows: np.ndarray) -> np.ndarray:
    return rows[:, :, None] * rows[:, None, :]
