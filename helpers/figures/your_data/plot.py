"""The workbench's drawing: points and ellipses for two columns, a histogram for one."""

from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.colors import to_rgba_array

from ...models import Mixture, StudentT
from ..marks import Area, Ellipses, blend, coloured_dots, label, line
from ..style import COMPONENTS, CONDITIONAL, DATA, MUTED, figure
from .replay import Moment

MASS = 0.95
BINS = 30
LONGEST_NAME = 44  # in the widths of Latin letters
GREY = to_rgba_array([DATA, DATA], 0.6)


def limits_of(values: np.ndarray) -> tuple[float, float]:
    """A range with a margin, without any value so far out that it would squash the rest."""
    low, high = np.quantile(values, [0.05, 0.95], method="nearest")
    reach = 3.5 * (high - low) or np.inf
    near = values[(low - reach <= values) & (values <= high + reach)]
    margin = 0.12 * np.ptp(near) or 0.1 * abs(near[0]) or 1
    return near.min() - margin, near.max() + margin


def centre_of(model: Any) -> np.ndarray:
    if isinstance(model, Mixture):
        return model.weights @ model.means
    return model.loc if isinstance(model, StudentT) else model.mean


def _parts_of(model: Any) -> tuple[Any, Any]:
    """The weights and the components. A single distribution is its own only component."""
    return (model.weights, model.components) if isinstance(model, Mixture) else ([1], [model])


def _axis_label(name: str) -> str:
    name = " ".join(name.split())
    widths = np.cumsum([1 + (east_asian_width(letter) in "WF") for letter in name])
    room = int((widths <= LONGEST_NAME).sum())
    return name if room == len(name) else name[: room - 1] + "…"


class Plot:
    """`frame` sets the axes, which is slow. The other methods move marks."""

    def __init__(self) -> None:
        self.fig, (ax, side) = figure(1, 2, grid={"width_ratios": (5, 1), "sharey": True})
        self.ax, self._side = ax, side
        ax.grid()
        ax.locator_params(nbins=6)
        ax.ticklabel_format(useOffset=True, scilimits=(-4, 6))  # timestamps stay legible
        ax.set_title(" ")  # room for the caption
        side.set(xlim=(0, 1.05), xticks=[], xlabel="density")
        side.tick_params(left=False)
        self._points = coloured_dots(ax, 5.5)
        self._ellipses = Ellipses(ax, COMPONENTS, mass=MASS, tint=0.07)
        self._numbers = [
            label(ax, str(k), colour, weight="bold", size=17)
            for k, colour in enumerate(COMPONENTS, 1)
        ]
        self._bars = Area(ax, DATA, tint=0.3, linewidth=0)
        self._curves = [line(ax, colour) for colour in COMPONENTS]
        self._total = line(ax, MUTED, linestyle="--", linewidth=1.5)
        self._cut = line(ax, CONDITIONAL, zorder=10)
        self._marginal = Area(side, MUTED, tint=0.08, sideways=True, linewidth=1.5)
        self._conditional = Area(side, CONDITIONAL, tint=0.2, sideways=True)
        corner: dict[str, Any] = {"ha": "right", "transform": side.transAxes, "animated": False}
        label(side, "p(y | x)", CONDITIONAL, position=(1, 1.035), **corner)
        label(side, "p(y)", MUTED, position=(1, 0.965), **corner)
        self._marks = [mark for mark in self.fig.findobj() if mark.get_animated()]
        self._caption = label(ax, "", MUTED, ha="left", transform=ax.transAxes, position=(0, 1.035))
        self._framed: object = None
        self._seen: object = None
        self._y = self._marginal_heights = np.empty(0)

    def frame(self, names: Sequence[str], limits: Sequence[Sequence[float]]) -> None:
        """Label the axes with one or two `names`, and give both their `limits`."""
        if self._framed == (framed := (list(names), np.ravel(limits).tolist())):
            return
        self._framed, self._seen = framed, None
        x, y = [*map(_axis_label, names), "density"][:2]
        self.ax.set_xlabel(x, parse_math=False)
        self.ax.set_ylabel(y, parse_math=False)
        self.ax.set(xlim=limits[0], ylim=limits[1])
        self._side.set_visible(len(names) == 2)
        self._side.get_gridspec().set_width_ratios((5, 1 if len(names) == 2 else 0.01))
        self._y = np.linspace(limits[1][0], limits[1][1], 160)

    def clear(self, caption: str) -> None:
        for artist in self._marks:
            artist.set_visible(False)
        self._caption.set_text(caption)

    def show_pair(self, points: np.ndarray, moment: Moment | None) -> None:
        self._points.set_offsets(points)
        self._points.set_facecolor(GREY)  # type: ignore[arg-type]
        self._points.set_visible(True)
        if moment is None:
            return
        seen = moment.seen
        if moment.gamma is not None:
            if len(points) == len(moment.gamma):  # a point just clicked is not yet fitted
                self._points.set_facecolor(blend(moment.gamma, COMPONENTS, 0.7))  # type: ignore[arg-type]
            for number, mean in zip(self._numbers, seen.means, strict=False):
                self._place(number, *mean)
        self._ellipses.show(*_parts_of(seen)[1])
        self._ellipses.artist.set_visible(True)
        if seen is not self._seen:
            self._seen, self._marginal_heights = seen, seen.marginal([1]).pdf(self._y)

    def show_column(self, edges: np.ndarray, heights: np.ndarray, moment: Moment | None) -> None:
        _show_area(self._bars, np.repeat(edges, 2)[1:-1], np.repeat(heights, 2))
        if moment is None:
            return
        seen, x = moment.seen, np.linspace(edges[0], edges[-1], 300)
        weights, parts = _parts_of(seen)
        for curve, weight, part in zip(self._curves, weights, parts, strict=False):
            _show_line(curve, x, weight * part.pdf(x))
        if len(parts) > 1:
            _show_line(self._total, x, seen.pdf(x))
            top = 0.9 * self.ax.get_ylim()[1]
            for number, weight, part in zip(self._numbers, weights, parts, strict=False):
                peak = weight * part.pdf(part.mean)[0]
                self._place(number, part.mean[0], min(peak, top) + 0.05 * top)

    def show_side(self, cut: float, conditional: Any) -> None:
        """The marginal of y and, unless it is None, the `conditional` at x = `cut`."""
        marginal = self._marginal_heights
        heights = marginal if conditional is None else conditional.pdf(self._y)
        room = max(marginal.max() * (1 if conditional is None else 2), heights.max()) or 1
        _show_area(self._marginal, self._y, marginal / room)
        if conditional is not None:
            _show_area(self._conditional, self._y, heights / room)
            _show_line(self._cut, [cut, cut], self.ax.get_ylim())

    def _place(self, number: Any, x: float, y: float) -> None:
        number.set_position((x, y))
        number.set_visible(self.ax.viewLim.contains(x, y))


def _show_line(curve: Any, x: Any, y: Any) -> None:
    curve.set_data(x, y)
    curve.set_visible(True)


def _show_area(area: Area, positions: np.ndarray, heights: np.ndarray) -> None:
    area.show(positions, heights)
    area.outline.set_visible(True)
    area.fill.set_visible(True)
