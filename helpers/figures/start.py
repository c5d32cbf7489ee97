"""Figure 0a: a Gaussian follows the points that it is fitted to."""

import numpy as np

from ..live import Handle, LiveFigure, Matrix, Note, Number, Shown, live
from ..models.gaussian import Gaussian
from .marks import Ellipses, dots
from .style import DATA, MEAN, MODEL, MUTED, figure

VIEW = (7.2, 4.8)
MOST_POINTS = 40
POINTS = [
    *([-3.6, -1.2], [-2.4, -2.2], [-2.0, 0.1], [-1.0, -1.1], [-0.6, 1.2], [0.6, -0.9]),
    *([0.9, 0.7], [1.7, 2.2], [2.6, 0.1], [3.8, 1.9]),
]
TURN = np.linspace(0, 2 * np.pi, 12, endpoint=False)
PRESETS = {
    "Ring": 2.4 * np.column_stack([np.cos(TURN), np.sin(TURN)]),
    "Outlier": [*POINTS[:-1], [4.5, -4]],
    "Line": np.outer(range(-3, 4), [1.2, 0.6]),
    "Clear": [],
}


def _fit(points: np.ndarray) -> tuple[Gaussian | None, str]:
    if len(points) < 3:
        return None, "An ellipse needs three points. Click to add some."
    try:
        return Gaussian.fit(
            points
        ), "The mean μ is where the points lie; the covariance Σ is how they spread."
    except ValueError:
        return None, "A line has no width to fit. Drag a point off it."


def follow_the_points() -> LiveFigure:
    """Controls: points. Its model is the fitted Gaussian, or None if the points allow none."""
    fig, ax = figure(
        xlim=(-VIEW[0], VIEW[0]), ylim=(-VIEW[1], VIEW[1]), aspect="equal", xlabel="x₁", ylabel="x₂"
    )
    ax.grid()
    ellipses = Ellipses(ax, radii=(0.5, 1, 1.5, 2, 2.5), tint=0.09, linewidths=1.2)
    centre = dots(ax, MEAN, size=14, alpha=1, marker="+", markeredgewidth=2.5, zorder=5)

    @live(
        fig,
        hint="Drag a point. Click an empty spot to add one; Shift-click a point to remove it.",
        description="A few points, and the ellipses of the Gaussian that fits them best.",
        presets={name: {"points": points} for name, points in PRESETS.items()},
        points=Handle(ax, POINTS, "Point", colour=DATA, size=11, grow=MOST_POINTS),
    )
    def follow(points: np.ndarray) -> Shown:
        g, remark = _fit(points)
        mean, cov = (g.mean, g.cov) if g else (np.full(2, np.nan), np.full((2, 2), np.nan))
        ellipses.show(*[g] if g else [])
        centre.set_data(*mean[:, None])
        return Shown(
            Number("N", len(points), ".0f"),
            Number("μ", mean, colour=MEAN),
            Matrix("Σ", cov, colour=MODEL),
            Note(remark, MUTED, lines=4, strong=g is None),
            model=g,
        )

    return follow
