"""Figure 2b: covariance as the average of signed rectangles, on paper that shifts and stretches."""

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from ...live import Handle, LiveFigure, Number, Shown, Values, live
from ...models.moments import correlation_of, covariance_of
from ..marks import label, line
from ..style import BLUE, FAINT, INK, MEAN, VERMILION, figure, slider

PAPER = np.array([[-5, 0], [5, 8]])  # its lowest corner and its highest
PATTERNS = {
    "Rising": [[-3, 1], [-1, 5], [2, 2], [3, 7], [4, 5]],
    "Falling": [[-4, 7], [-2, 3], [-1, 6], [3, 3], [4, 1]],
    "On a line": [[-4, 2], [-2, 3], [0, 4], [2, 5], [4, 6]],
    "A valley": [[-4, 7], [-2, 2.5], [0, 1], [2, 2.5], [4, 7]],
}
CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def _ruling() -> np.ndarray:
    """The paper's grid lines as one path, with NaN between them."""
    (left, bottom), (right, top) = PAPER
    lift = (np.nan, np.nan)
    upright = [[(x, bottom), (x, top), lift] for x in range(left, right + 1)]
    level = [[(left, y), (right, y), lift] for y in range(bottom, top + 1)]
    return np.vstack(upright + level)


def signed_rectangles() -> LiveFigure:
    """Controls: scale, shift, points. Its model is the (5, 2) array of points on screen."""
    fig, ax = figure(xlim=(-8.7, 8.7), ylim=(-0.9, 8.9), aspect="equal", ylabel="y")
    ax.set(xlabel="ax + b", xticks=range(-8, 9, 2), yticks=range(0, 9, 2))
    ruling, paper = _ruling(), line(ax, FAINT, linewidth=0.9, zorder=1)
    rectangles = PolyCollection([], linewidths=1.8, animated=True, zorder=2)
    ax.add_collection(rectangles, autolim=False)
    means = line(ax, MEAN, linewidth=1.2, linestyle=":", zorder=3, label="the two means")
    for colour, name in ((BLUE, "positive area"), (VERMILION, "negative area")):
        ax.fill([], [], facecolor=(colour, 0.2), edgecolor=colour, label=name)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, borderaxespad=0)
    on_paper = np.array(PATTERNS["Rising"], dtype=float)
    names = [label(ax, weight="bold") for _ in on_paper]

    def link(values: Values, changed: set[str]) -> Values:
        scale, shift = [values["scale"], 1], [values["shift"], 0]
        if not changed or "points" in changed:
            if len(values["points"]) != len(on_paper):
                raise ValueError(f"points must hold {len(on_paper)} points (x, y).")
            # At a = 0 the screen says nothing about x, which then keeps its value.
            np.divide(values["points"] - shift, scale, out=on_paper, where=np.not_equal(scale, 0))
            on_paper.clip(*PAPER, out=on_paper)
        return {"points": on_paper * scale + shift}

    @live(
        fig,
        hint="Drag the points. Then shift the paper with b, and squeeze or flip it with a.",
        description="Five points, each joined to their mean by a rectangle with a signed area.",
        presets={name: {"points": X, "scale": 1, "shift": 0} for name, X in PATTERNS.items()},
        link=link,
        scale=slider("a", 1, -1.2, 1.2, step=0.05),
        shift=slider("b", 0, -2, 2, step=0.1),
        points=Handle(ax, on_paper, "Point", colour=INK, size=11),
    )
    def areas(scale: float, shift: float, points: np.ndarray) -> Shown:
        mean = points.mean(axis=0)
        sides = points - mean
        signed = sides.prod(axis=1).round(9)
        colours = to_rgba_array([BLUE if area >= 0 else VERMILION for area in signed])
        paper.set_data(*(ruling * [scale, 1] + [shift, 0]).T)
        rectangles.set_verts(mean + sides[:, None] * CORNERS)
        rectangles.set_edgecolor(colours)  # type: ignore[arg-type]
        rectangles.set_facecolor(colours * [1, 1, 1, 0.17])  # type: ignore[arg-type]
        means.set_data([-9, 9, np.nan, mean[0], mean[0]], [mean[1], mean[1], np.nan, -1, 9])
        for name, point, side, area, colour in zip(
            names, points, sides, signed, colours, strict=True
        ):
            name.set_text(f"{area:+.1f}".replace("-", "−") if area else "0")
            name.set_position((point[0], point[1] + (0.62 if side[1] >= 0 else -0.62)))
            name.set_color(colour)
        cov = covariance_of(points)
        return Shown(
            Number("Sum of the areas", signed.sum()),
            Number("Covariance", cov[0, 1], colour=BLUE),
            Number("σ across, σ up", np.sqrt(cov.diagonal())),
            Number("Correlation ρ", correlation_of(points)[0, 1]),
            model=points,
        )

    return areas
