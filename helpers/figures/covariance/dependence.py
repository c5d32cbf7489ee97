"""Figure 2d: clouds with zero covariance, and a slice that shows whether y depends on x."""

from functools import cache

import numpy as np
from ipywidgets import ToggleButtons
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from ...live import Handle, LiveFigure, Number, Shown, live
from ...models.moments import covariance_of
from ..marks import Area, dots
from ..style import CONDITIONAL, DATA, figure

PAIRS = 1500  # of a point and its mirror image
HALF_WIDTH, REACH = 0.25, 1.8  # of the slice, and of its centre
EDGES = np.linspace(-4, 4, 33)
SHAPES = ("Parabola", "Ring", "Cross", "Independent")


@cache
def _cloud(shape: str) -> np.ndarray:
    """Each point comes with its mirror image (−x, y), so their rectangles cancel exactly."""
    rng = np.random.default_rng(5)
    flat, (w1, w2) = rng.uniform(-1, 1, PAIRS), rng.standard_normal((2, PAIRS))
    x, y = {
        "Parabola": (2.2 * flat, (2.2 * flat) ** 2 - 2 + 0.22 * w1),
        "Ring": (2.2 + 0.14 * w1) * np.array([np.cos(np.pi * flat), np.sin(np.pi * flat)]),
        "Cross": (w1, np.sign(flat) * w1),
        "Independent": (w1, w2),
    }[shape]
    points = np.column_stack([np.r_[x, -x], np.r_[y, y]])
    points.flags.writeable = False
    return points


def hidden_dependence() -> LiveFigure:
    """Controls: shape, cut. Its model is the (N, 2) array of points on screen."""
    fig, (ax, side) = figure(1, 2, grid={"width_ratios": [1.9, 1], "sharey": True}, ylim=(-4, 4))
    ax.set(xlim=(-4, 4), xlabel="x", ylabel="y", aspect="equal", adjustable="box")
    side.set(xlim=(0, 0.6), xlabel="share of points", xticks=[0.25, 0.5])
    side.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    cloud = dots(ax, size=3.2, alpha=0.35, animated=False)
    band = Rectangle((0, -4), 2 * HALF_WIDTH, 8, color=CONDITIONAL, alpha=0.13, animated=True)
    ax.add_artist(band)
    caught = dots(ax, CONDITIONAL, size=3.6, alpha=0.7)
    overall = Area(side, DATA, tint=0.3, sideways=True, linewidth=1.2, label="all y")
    within = Area(side, CONDITIONAL, tint=0.2, sideways=True, linewidth=2, label="y in the slice")
    side.legend(loc="upper right", borderaxespad=0)
    track = ((-REACH, REACH), (-3.5, -3.5))
    shape_drawn = ""

    def show_shares(area: Area, y: np.ndarray) -> None:
        area.show(EDGES.repeat(2)[1:-1], np.histogram(y, EDGES)[0].repeat(2) / len(y))

    @live(
        fig,
        hint="Drag the slice sideways. If the purple histogram changes, y depends on x.",
        description="A cloud with zero covariance, and histograms of y overall and in a slice.",
        shape=ToggleButtons(options=SHAPES, value="Ring"),
        cut=Handle(
            ax, (0.4, -3.5), "Slice", colour=CONDITIONAL, axis="x", bounds=track, anywhere=True
        ),
    )
    def dependence(shape: str, cut: np.ndarray) -> Shown:
        nonlocal shape_drawn
        points = _cloud(shape)
        x, y = points.T
        if shape != shape_drawn:
            cloud.set_data(x, y)
            show_shares(overall, y)
            shape_drawn = shape
        inside = abs(x - cut[0]) < HALF_WIDTH
        band.set_x(cut[0] - HALF_WIDTH)
        caught.set_data(x[inside], y[inside])
        show_shares(within, y[inside])
        return Shown(
            Number("Cov(x, y)", covariance_of(points)[0, 1], ".4f"),
            Number("Mean of all y", y.mean()),
            Number("Mean in the slice", y[inside].mean(), colour=CONDITIONAL),
            Number("σ of all y", y.std()),
            Number("σ in the slice", y[inside].std(), colour=CONDITIONAL),
            model=points,
        )

    return dependence
