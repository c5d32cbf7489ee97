"""Every three-faced die as a point of one triangle. At corner k, face k always comes up."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from .marks import Contours, line
from .style import MUTED, shades

CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
SIDES = CORNERS[1:]  # the plane's axes for θ₂ and θ₃
CELLS = 100


def to_plane(theta: ArrayLike) -> np.ndarray:
    """Dice (..., 3) as points (..., 2) to plot."""
    return np.asarray(theta) @ CORNERS


def to_theta(points: ArrayLike) -> np.ndarray:
    """Points (..., 2) as dice (..., 3). A point outside the triangle lands on its edge."""
    rest = np.asarray(points) @ np.linalg.inv(SIDES)
    theta = np.concatenate([1 - rest.sum(axis=-1, keepdims=True), rest], axis=-1)
    theta[theta < 1e-12] = 0
    return theta / theta.sum(axis=-1, keepdims=True)


class Simplex:
    """Turns `ax` into the labelled triangle, with a heat map in shades of `colour`.

    Evaluate a function at `theta`, a grid (m, m, 3) of dice with no zero entry, and `show` it.
    """

    def __init__(self, ax: Axes, colour: str) -> None:
        ax.set(xlim=(-0.17, 1.17), ylim=(-0.13, 1.0), aspect="equal")
        ax.set_axis_off()
        for k, (x, y) in enumerate(CORNERS + np.array([[0, -0.075], [0, -0.075], [0, 0.075]])):
            ax.text(x, y, f"θ{'₁₂₃'[k]} = 1", ha="center", va="center", size=14)

        # A square grid over (θ₂, θ₃), sheared onto the triangle. Half of it lies outside.
        centres = (np.arange(CELLS) + 0.5) / CELLS
        rest = np.stack(np.meshgrid(centres, centres), axis=-1)
        self._outside = rest.sum(axis=-1) > 1 + 1.5 / CELLS
        theta = to_theta(rest @ SIDES).clip(0.25 / CELLS)
        self.theta = theta / theta.sum(axis=-1, keepdims=True)
        self.image = ax.imshow(
            np.zeros((CELLS, CELLS)),
            cmap=shades(colour).with_extremes(bad=(1, 1, 1, 0)),
            vmin=0,
            vmax=1,
            extent=(0, 1, 0, 1),
            origin="lower",
            interpolation="bilinear",
            transform=Affine2D(np.r_[np.c_[SIDES.T, [0, 0]], [[0, 0, 1]]]) + ax.transData,
            animated=True,
        )
        x, y = np.moveaxis(to_plane(self.theta), -1, 0)
        self._contours = Contours(ax, x, y, colour, linewidths=1, zorder=1.2)
        # A white strip hides the staircase where the cells cross the third edge.
        strip = np.vstack([SIDES, SIDES[::-1] * (1 + 4 / CELLS)])
        ax.add_artist(Polygon(strip, color="white", linewidth=0, zorder=1, animated=True))
        line(ax, MUTED, linewidth=1.5).set_data(*CORNERS[[0, 1, 2, 0]].T)

    def show(self, values: np.ndarray, levels: ArrayLike = ()) -> None:
        """Shade `values` (m, m) from white at 0 to full colour at 1, with curves at `levels`."""
        values = np.where(self._outside, np.nan, values)
        self.image.set_data(values)
        self._contours.show(values, levels)
