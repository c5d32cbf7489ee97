"""A point, or a group of points, to drag on a figure."""

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike
from traitlets import HasTraits, TraitType


class _Points(TraitType):
    def validate(self, handle: Any, value: Any) -> np.ndarray:
        try:
            points = np.array(value, dtype=float)
        except (TypeError, ValueError):
            points = np.array(np.nan)
        if not points.size:
            points = points.reshape(0, 2)
        if points.ndim != handle.rank or points.shape[-1] != 2 or not np.isfinite(points).all():
            wanted = "a point (x, y)" if handle.rank == 1 else "a list of points (x, y)"
            raise ValueError(f"{handle.label} must be {wanted} of finite numbers, not {value!r}.")
        points.flags.writeable = False  # an edit in place would draw nothing
        return points


class Handle(HasTraits):
    """A control that is dragged, touched or moved with the arrow keys.

    value: one point (x, y) in data coordinates, or an (n, 2) group, whose n may change.
    label: its name for screen readers and error messages.
    colour: one colour, or a list with one for each point. size: its diameter in points; 0 hides it.
    axis: "x" or "y" lets it move along that axis alone.
    bounds: ((x_min, x_max), (y_min, y_max)); by default, the limits of the axes.
    anywhere: a press anywhere on the axes brings the nearest point there.
    grow: a press on an empty spot adds a point, up to this many; Shift-press or Delete removes one.
    step: how far an arrow key moves it, in data units; by default, 1% of the axes.

    `moved` is the index of the point that the user is moving, and None at any other time.
    """

    value = _Points()

    def __init__(
        self,
        ax: Axes,
        value: ArrayLike,
        label: str = "Handle",
        *,
        colour: Any = "#222222",
        size: float = 13,
        axis: Literal["x", "y"] | None = None,
        bounds: ArrayLike | None = None,
        anywhere: bool = False,
        grow: int = 0,
        step: float | None = None,
    ) -> None:
        super().__init__()
        self.ax, self.label, self.axis, self.bounds = ax, label, axis, bounds
        self.anywhere, self.grow, self.step = anywhere, grow, step
        self.rank = 2 if grow or np.ndim(value) > 1 else 1
        self.value = value
        self.moved: int | None = None
        self.visible = True
        autoscaling = ax.get_autoscalex_on(), ax.get_autoscaley_on()
        ax.set_autoscale_on(False)
        # Two sizes per point: a pale halo, which says "drag me", under a solid knob.
        self._halos, self._knobs = (
            ax.scatter([], [], s=diameter**2, zorder=100, animated=True, clip_on=False, **look)
            for diameter, look in (
                (1.9 * size, {"alpha": 0.2, "linewidths": 0}),
                (size, {"edgecolors": "white", "linewidths": 1.5}),
            )
        )
        ax.set(autoscalex_on=autoscaling[0], autoscaley_on=autoscaling[1])
        self.recolour(colour)

    def recolour(self, colour: Any) -> None:
        # Given one colour only, matplotlib measures the marker on every draw, which is slow.
        colours = np.tile(to_rgba_array(colour), (2, 1))
        for marks in (self._halos, self._knobs):
            marks.set_facecolor(colours)  # type: ignore[arg-type]

    @property
    def points(self) -> np.ndarray:
        return self.value.reshape(-1, 2)

    @property
    def limits(self) -> np.ndarray:
        """The lowest point that it may reach, then the highest."""
        bounds = (self.ax.get_xlim(), self.ax.get_ylim()) if self.bounds is None else self.bounds
        return np.sort(np.asarray(bounds, dtype=float), axis=1).T

    def check(self, value: ArrayLike) -> None:
        points = type(self).value.validate(self, value)
        low, high = self.limits
        if (points < low).any() or (points > high).any():
            raise ValueError(
                f"{self.label} must have x from {low[0]:g} to {high[0]:g} "
                f"and y from {low[1]:g} to {high[1]:g}, not {points.tolist()}."
            )

    def apply(self, move: dict[str, Any]) -> None:
        """Follow one report from the browser: `to` is in figure pixels, `by` in key presses."""
        points, index = self.points.copy(), move.get("index", -1)
        if move.get("add"):
            if len(points) >= self.grow:
                return
            points = np.vstack([points, self.limits.mean(axis=0)])
        if not -len(points) <= index < len(points):  # the group shrank while the report travelled
            return
        if move.get("remove"):
            self.value = np.delete(points, index, axis=0)
            return
        if "to" in move:
            target = self.ax.transData.inverted().transform(move["to"])
        else:
            spans = np.diff([self.ax.get_xlim(), self.ax.get_ylim()]).ravel()
            stride = spans / 100 if self.step is None else self.step * np.sign(spans)
            target = points[index] + stride * move["by"]
        free = [self.axis != "y", self.axis != "x"]
        points[index, free] = np.clip(target, *self.limits)[free]
        self.moved = index % len(points)
        self.value = points.reshape(-1, 2) if self.rank == 2 else points[0]

    def place_marks(self) -> None:
        for marks in (self._halos, self._knobs):
            marks.set_offsets(self.points)
            marks.set_visible(self.visible and len(self.points) > 0)

    def describe(self) -> dict[str, Any]:
        """What the browser needs to let the user take hold of it."""
        return {
            "label": self.label,
            "points": self.ax.transData.transform(self.points).round(2).tolist(),
            "area": self.ax.bbox.bounds if self.anywhere or self.grow else None,
            "grow": bool(self.grow),
            "full": len(self.points) >= self.grow,
            "axis": self.axis,
        }
