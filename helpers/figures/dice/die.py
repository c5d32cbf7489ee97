"""A six-faced die as bars to drag, whose heights always sum to 1."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from ...live import Handle, Values
from ..style import INK, MUTED

FACES = np.arange(1, 7)
FAIR = np.full(6, 1 / 6)
TALLEST = 0.5
SUBSCRIPTS = "₁₂₃₄₅₆"
PIP_PAIRS = np.array([[1, 1], [-1, -1], [-1, 1], [1, -1], [-1, 0], [1, 0]])


def tops(theta: ArrayLike) -> Values:
    """The value of the control `bars` for this die."""
    return {"bars": np.column_stack([FACES, theta])}


def _draw_faces(ax: Axes) -> None:
    below = offset_copy(ax.get_xaxis_transform(), ax.get_figure(root=True), y=-22, units="points")
    look: dict[str, Any] = {"transform": below, "clip_on": False, "linestyle": ""}
    ax.plot(FACES, 0 * FACES, marker="s", markersize=24, color=MUTED, fillstyle="none", **look)
    for face in FACES:
        centres = [*PIP_PAIRS[: face - face % 2], *[(0, 0)] * (face % 2)]
        pips = Path.make_compound_path(*(Path.circle(centre, 0.36) for centre in centres))
        size = 13 * np.abs(pips.vertices).max()  # matplotlib scales every marker to one width
        ax.plot(face, 0, marker=pips, markersize=size, markeredgewidth=0, color=INK, **look)


class DraggedDie:
    """Sets up `ax` for the die. Give `handle` to `live` as `bars`, and `link` as its link.

    `face` is the index of the bar that moved last.
    """

    def __init__(self, ax: Axes, theta: ArrayLike, colour: str) -> None:
        ax.set(xlim=(0.4, 6.6), ylim=(0, 0.6), xticks=[], ylabel="Probability")
        ax.set_xlabel("Face", labelpad=40)
        ax.grid(axis="y")
        _draw_faces(ax)
        self.theta, self.face = np.asarray(theta, dtype=float), 5
        bounds = ((1, 6), (0, TALLEST))
        self.handle = Handle(
            ax, tops(theta)["bars"], "Bar", colour=colour, size=11, axis="y", bounds=bounds
        )

    def with_height(self, heights: ArrayLike) -> np.ndarray:
        """Dice (..., 6) with these heights for `face`. The other five keep their proportions."""
        heights = np.asarray(heights)[..., None]
        others = np.delete(self.theta, self.face)
        rest = (1 - heights) * others / others.sum()
        return np.insert(rest, [self.face], heights, axis=-1)

    def link(self, values: Values, changed: set[str]) -> Values:
        heights = values["bars"][:, 1]
        if not changed:
            self.face = 5
        if heights.shape != FAIR.shape:
            raise ValueError(f"bars must hold six points (face, θ), not {len(heights)}.")
        if self.handle.moved is None and np.isclose(heights.sum(), 1):
            self.theta = heights / heights.sum()
            return tops(self.theta)
        moved = self.handle.moved
        self.face = int(np.abs(heights - self.theta).argmax()) if moved is None else moved
        theta = self.with_height(heights[self.face])
        # A bar that is pushed past the top hands the excess to the four others.
        takers = (theta < TALLEST) & (self.face + 1 != FACES)
        excess = (theta - TALLEST).clip(0)
        self.theta = theta - excess + takers * excess.sum() / takers.sum()
        return tops(self.theta)
