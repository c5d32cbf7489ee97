"""Standard units, in which a fit cannot depend on any column's origin or unit."""

from dataclasses import dataclass

import numpy as np

from ._checks import check_columns_vary
from ._kernels import blocks, unbuffered
from .covariance_shapes import FLOOR, as_matrices
from .mixture import Mixture

QUARTILE_SAMPLE = 1000
QUARTILES_APART = 1.349  # in standard deviations of a Gaussian
LARGEST = 1e100  # squares, and sums of squares, must stay within floating point


@dataclass(frozen=True)
class Units:
    """x = centre + scale · (standard x), each of shape (d,)."""

    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def of(cls, X: np.ndarray, common: bool = False) -> "Units":
        """From medians and quartiles, which an outlier cannot drag. `common` gives one scale."""
        check_size(X)
        sample = np.sort(X[:: len(X) // QUARTILE_SAMPLE + 1], axis=0)
        n = len(sample)
        centre = sample[n // 2].copy()
        scale = (sample[-1 - n // 4] - sample[n // 4]) / QUARTILES_APART
        if not scale.all():  # a column is mostly one value
            if not common or (X[0] == X).all():
                check_columns_vary(X)
            scale = np.where(scale > 0, scale, np.abs(X - centre).mean(axis=0))
        # The floor must not be finer than the numbers themselves.
        scale = np.maximum(scale, np.spacing(np.abs(centre)) * FLOOR**-0.5 * (scale > 0))
        if common:
            scale[:] = scale.max()
        if scale.min() < 1 / LARGEST:
            raise ValueError(f"X varies by less than {1 / LARGEST:g}. Use a smaller unit.")
        return cls(centre, scale)

    @property
    def log_volume(self) -> float:
        """What a point's log density loses on the way back to the data's units."""
        return float(np.log(self.scale).sum())

    @unbuffered()
    def points(self, X: np.ndarray) -> np.ndarray:
        """The rows of X in standard units, as columns: (d, N)."""
        points = np.empty(X.shape[::-1])
        for block in blocks(*X.shape):
            np.subtract(X[block].T, self.centre[:, None], out=points[:, block])
            points[:, block] *= 1 / self.scale[:, None]
        return points

    def standardise(self, mixture: Mixture) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        means = (mixture.means - self.centre) / self.scale
        return mixture.weights, means, mixture.covs / np.outer(self.scale, self.scale)

    def restore(self, weights: np.ndarray, means: np.ndarray, covs: np.ndarray) -> Mixture:
        covs = as_matrices(covs, *means.shape) * np.outer(self.scale, self.scale)
        return Mixture(weights, self.centre + means * self.scale, covs)


def check_size(X: np.ndarray) -> None:
    if max(X.max(), -X.min()) > LARGEST:
        raise ValueError(f"X has values beyond ±{LARGEST:g}, too large to square safely.")
