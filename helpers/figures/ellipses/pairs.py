"""Figure 3e: a 14-dimensional Gaussian, seen two measurements at a time."""

import numpy as np
from matplotlib.axes import Axes

from ... import datasets
from ...live import Handle, LiveFigure, Matrix, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ..marks import Ellipses, dots, label, line
from ..style import GOLD, INK, MODEL, MUTED, figure, shades

TICKS = np.array([-3, 0, 3])  # in standard deviations
VIEW = (-4.4, 5)
CELL = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) / 2
PRESETS = {
    "Weakest": ("height", "thigh girth"),
    "Strongest": ("biceps girth", "forearm girth"),
    "Skewed": ("weight", "hip girth"),
    "Two groups": ("thigh girth", "forearm girth"),
}


def _draw_matrix(ax: Axes, correlation: np.ndarray, names: tuple[str, ...]) -> None:
    """The cells below the diagonal. A name on the diagonal serves its row and its column."""
    d = len(names)
    cells = np.ma.masked_where(~np.tri(d, k=-1, dtype=bool), correlation)
    image = ax.imshow(cells, cmap=shades(MODEL), vmin=0, vmax=1, interpolation="nearest")
    seams = np.arange(d) + 0.5
    ax.hlines(seams, -0.5, d, color="white", linewidth=1.5)
    ax.vlines(seams, -0.5, d, color="white", linewidth=1.5)
    ax.set(xlim=(-0.5, d - 0.5), ylim=(d - 0.5, -0.5))
    ax.set_axis_off()
    for i, name in enumerate(names):
        ax.text(i - 0.3, i, name, va="center")
    key = ax.figure.add_axes((0.13, 0.065, 0.3, 0.028))
    key.imshow(np.linspace(0, 1, 50)[None], cmap=image.cmap, aspect="auto", extent=(0, 1, 0, 1))
    key.set(xticks=[0, 0.5, 1], yticks=[])
    key.set_ylabel("ρ", rotation=0, va="center", labelpad=12)
    key.spines[:].set_visible(False)


def body_pairs() -> LiveFigure:
    """Control: pair, a cell (column, row). Its model is that pair's Gaussian, in real units."""
    body = datasets.body()
    whole = Gaussian.fit(body.X)
    standardised = (body.X - whole.mean) / whole.std
    fig, (matrix, ax) = figure(1, 2)
    fig.set_layout_engine("none")  # the scatter sits in the triangle that the matrix leaves empty
    matrix.set_position((0.012, 0.125, 0.53, 0.86))
    ax.set_position((0.605, 0.4, 0.385, 0.585))
    _draw_matrix(matrix, whole.correlation, body.names)
    ax.set(xlim=VIEW, ylim=VIEW, aspect="equal", xticks=TICKS, yticks=TICKS)
    ax.tick_params(labelbottom=False, labelleft=False)
    ax.grid()

    cloud = dots(ax, size=3.6, alpha=0.55)
    ellipse = Ellipses(ax, mass=0.95)
    label(ax, "95% ellipse", MODEL, ha="right", position=(4.9, -3.8), animated=False)
    # Ticks and titles change during a drag, so they are moving text.
    x_ticks = [label(ax, "", MUTED, position=(t, VIEW[0] - 0.55)) for t in TICKS]
    y_ticks = [label(ax, "", MUTED, position=(VIEW[0] - 0.25, t), ha="right") for t in TICKS]
    x_title = label(ax, size=14, position=(0.3, VIEW[0] - 1.35))
    y_title = label(ax, size=14, position=(VIEW[0] - 1.9, 0.3), rotation=90)
    guides = line(matrix, GOLD, linewidth=2.5, clip_on=False)
    frame = line(matrix, INK, linewidth=2.5, clip_on=False)
    last = whole.dim - 1
    handle = Handle(
        matrix, (0, 1), "Pair", colour=GOLD, size=9, anywhere=True, step=1, bounds=[(0, last)] * 2
    )

    def link(values: Values, changed: set[str]) -> Values:
        column, row = values["pair"].round()
        if handle.moved is None:
            column, row = sorted((column, row))
        if column >= row:  # slide along the diagonal
            column = min((column + row) // 2, last - 1)
            row = column + 1
        return {"pair": (column, row)}

    @live(
        fig,
        hint="Click or drag over the correlation matrix to choose a pair of measurements.",
        description="The correlations of 14 body measurements, and one pair with its ellipse.",
        presets={
            title: {"pair": [body.names.index(name) for name in names]}
            for title, names in PRESETS.items()
        },
        link=link,
        pair=handle,
    )
    def pairs(pair: np.ndarray) -> Shown:
        i, j = chosen = pair.astype(int)
        g = whole.marginal(chosen)
        cloud.set_data(*standardised[:, chosen].T)
        ellipse.show(Gaussian((0, 0), g.correlation))
        for k, ticks, title in ((i, x_ticks, x_title), (j, y_ticks, y_title)):
            title.set_text(body.labels[k])
            for tick, value in zip(ticks, whole.mean[k] + TICKS * whole.std[k], strict=True):
                tick.set_text(f"{value:.0f}")
        guides.set_data([i, i, np.nan, i + 0.5, j - 0.5], [i + 0.5, j - 0.5, np.nan, j, j])
        frame.set_data(*(pair + CELL).T)
        inside = g.mahalanobis(body.X[:, chosen]) <= g.radius_holding(0.95)
        return Shown(
            Number("Correlation ρ", g.correlation[0, 1], colour=MODEL),
            Matrix("Σ", g.cov, ".1f", colour=MODEL),
            Number("People inside", 100 * inside.mean(), ".1f", "%"),
            model=g,
        )

    return pairs
