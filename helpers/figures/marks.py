"""Moving marks that many figures share. Make one once, then move it in each frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from ..live.recorder import HaloText
from .style import DATA, INK, MODEL


def line(ax: Axes, colour: str = MODEL, **style: Any) -> Line2D:
    """A curve. Move it with `set_data(x, y)`; NaN lifts the pen."""
    return ax.add_line(Line2D([], [], color=colour, animated=True, **style))


def dots(
    ax: Axes, colour: str = DATA, size: float = 4.5, alpha: float = 0.6, **style: Any
) -> Line2D:
    """Points of one colour. Move them with `set_data(x, y)`; `animated=False` pins them."""
    look = {"animated": True, "marker": "o", "markeredgewidth": 0, "linestyle": "", **style}
    return ax.add_line(Line2D([], [], color=colour, markersize=size, alpha=alpha, **look))


def coloured_dots(ax: Axes, size: float = 6) -> PathCollection:
    """Points with a colour each. Move them with `set_offsets(X)` and `set_facecolor(rgba)`."""
    return ax.scatter([], [], s=size**2, linewidths=0, animated=True)


def blend(responsibilities: np.ndarray, colours: Sequence[str], alpha: float = 0.85) -> np.ndarray:
    """Mix the components' colours for each point: (N, K) shares to (N, 4) RGBA."""
    palette = to_rgba_array(list(colours[: responsibilities.shape[1]]), alpha)
    return (responsibilities @ palette).clip(0, 1)


def label(ax: Axes, text: str = "", colour: str = INK, **style: Any) -> Text:
    """A centred line of plain text with a white edge. Use `set_position` and `set_text`."""
    look = {"ha": "center", "va": "center", "parse_math": False, "zorder": 50, **style}
    mark = HaloText(0, 0, text, color=colour, clip_on=False, **{"animated": True, **look})
    ax.add_artist(mark)
    return mark


class Area:
    """A curve with a tint between it and zero; `sideways` stands it along the vertical axis."""

    def __init__(
        self,
        ax: Axes,
        colour: str = MODEL,
        tint: float = 0.15,
        sideways: bool = False,
        **style: Any,
    ) -> None:
        self.outline = line(ax, colour, **style)
        self.fill = Polygon([[0, 0]], facecolor=to_rgba(colour, tint), linewidth=0, animated=True)
        self._order = slice(None, None, -1 if sideways else 1)
        ax.add_artist(self.fill)

    def show(self, positions: np.ndarray, heights: np.ndarray) -> None:
        curve = np.column_stack([positions, heights])
        base = [[positions[-1], 0], [positions[0], 0]]
        self.outline.set_data(*curve.T[self._order])
        self.fill.set_xy(np.vstack([curve, base])[:, self._order])


class Bars:
    """Bars at x = 1, 2, …, as for the faces of a die. `colour` may be a list, one for each."""

    def __init__(
        self, ax: Axes, colour: str | Sequence[str] = MODEL, width: float = 0.7, **style: Any
    ) -> None:
        self._sides = np.array([-1, -1, 1, 1]) * width / 2
        look = {"facecolors": colour, "linewidths": 0, "animated": True, **style}
        self.artist = PolyCollection([], **look)
        ax.add_collection(self.artist, autolim=False)

    def show(self, heights: ArrayLike) -> None:
        y = np.outer(np.asarray(heights), [0, 1, 1, 0])
        x = np.arange(1, len(y) + 1)[:, None] + self._sides
        self.artist.set_verts(np.stack([x, y], axis=-1))  # type: ignore[arg-type]


class Ellipses:
    """Tinted level curves at Mahalanobis `radii`, or the one curve that holds `mass`."""

    def __init__(
        self,
        ax: Axes,
        colour: str | Sequence[str] = MODEL,
        radii: Sequence[float] = (1, 2),
        mass: float | None = None,
        tint: float = 0.1,
        **style: Any,
    ) -> None:
        self._levels = [{"radius": r} for r in radii] if mass is None else [{"mass": mass}]
        colours = np.repeat(to_rgba_array(colour), len(self._levels), axis=0)
        # Twice over, because matplotlib measures a lone path of one colour on every draw.
        colours = np.tile(colours, (2, 1))
        look = {"linewidths": 2, "facecolors": colours * [1, 1, 1, tint], "zorder": 3, **style}
        self.artist = PolyCollection([], edgecolors=colours, animated=True, **look)
        ax.add_collection(self.artist, autolim=False)

    def show(self, *distributions: Any) -> None:
        """Draw any number of 2-D distributions. With a list of colours, each takes the next."""
        self.artist.set_verts([p.ellipse(**level) for p in distributions for level in self._levels])


class Contours:
    """Level curves of values on a fixed grid: far quicker than a new `ax.contour`."""

    def __init__(
        self, ax: Axes, x: np.ndarray, y: np.ndarray, colour: str = MODEL, **style: Any
    ) -> None:
        self._grid = x, y
        self.artist = LineCollection(
            [], colors=colour, animated=True, **{"linewidths": 1.3, **style}
        )
        ax.add_collection(self.artist, autolim=False)

    def show(self, values: np.ndarray, levels: ArrayLike) -> None:
        """`values` has a row for each y, as from `np.meshgrid(x, y)`."""
        from contourpy import contour_generator

        tracer = contour_generator(*self._grid, np.ma.masked_invalid(values))
        curves: list[Any] = [curve for level in np.ravel(levels) for curve in tracer.lines(level)]
        self.artist.set_segments(curves)


class Arrow(Polygon):
    """An arrow between two data points, with a shaft `width` points wide on any axes."""

    def __init__(self, ax: Axes, colour: str = INK, width: float = 3, **style: Any) -> None:
        look = {"zorder": 20, "linewidth": 0, **style}
        super().__init__(
            [[0, 0]], color=colour, animated=True, transform=IdentityTransform(), **look
        )
        self._ax, self._width, self._ends = ax, width, np.zeros((2, 2))
        ax.add_artist(self)

    def show(self, tail: ArrayLike, tip: ArrayLike) -> None:
        self._ends = np.array([tail, tip], dtype=float)

    def get_path(self) -> Path:
        # Shaped on screen at drawing time, where the head keeps its proportions.
        tail, tip = self._ax.transData.transform(self._ends) @ [1, 1j]
        length = abs(tip - tail)
        shaft = self._width * self._ax.figure.dpi / 72 / 2
        head = min(8 * shaft, length)
        half = np.array([shaft * 1j, length - head + shaft * 1j, length - head + 0.42j * head])
        outline = np.r_[half, length, half[::-1].conj()] * (tip - tail) / (length or 1) + tail
        return Path(np.column_stack([outline.real, outline.imag]))
