"""The pairs of columns to which the figures fit mixtures, and how each is framed."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import datasets
from ..models.gaussian import Gaussian
from ..models.mixture import Mixture

Range = tuple[float, float]


@dataclass(frozen=True)
class View:
    """Two columns, the limits of their axes and of log L, and up to five starting means."""

    data: datasets.Dataset
    xlim: Range
    ylim: Range
    scores: Range
    means: list[Range]

    @property
    def X(self) -> np.ndarray:
        return self.data.X

    def frame(self, ax: Axes) -> None:
        xlabel, ylabel = self.data.labels
        ax.set(xlim=self.xlim, ylim=self.ylim, xlabel=xlabel, ylabel=ylabel)

    def start(self, means: ArrayLike) -> Mixture:
        """Equal weights, no correlation, and half the data's standard deviations."""
        return Mixture.around(means, Gaussian.fit(self.X, "diag").cov / 4)


FAITHFUL = View(
    datasets.faithful(),
    (0.4, 5.9),
    (35, 103),
    (-1330, -1080),
    [(2.7, 86), (4.3, 54), (3.4, 70), (4.6, 88), (2.2, 52)],
)
PENGUINS = View(
    datasets.penguins().select("flipper length", "bill length"),
    (165, 238),
    (29, 63),
    (-2390, -2200),
    [(186, 53), (218, 38), (200, 45), (222, 55), (182, 36)],
)
BODY = View(
    datasets.body().select("height", "weight"),
    (142, 203),
    (33, 122),
    (-3725, -3635),
    [(158, 88), (186, 54), (172, 70), (188, 100), (156, 50)],
)
