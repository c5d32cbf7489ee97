"""Figure 6a: three shapes of Σ, fitted to N people and scored on others."""

from functools import cache

import numpy as np

from ... import datasets
from ...live import Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ...models.learning_curve import learning_curve
from ..marks import Area, Ellipses, coloured_dots, dots, label, line
from ..style import DATA, INK, MODEL, MUTED, PURPLE, RIVAL, figure, slider

SHAPES = {"full": MODEL, "diag": RIVAL, "spherical": PURPLE}
NAMES = ("Full", "Diagonal", "Spherical")
FEWEST, MOST = 3, 200
BOTTOM, KNOB, TOP = -5.0, -1.45, -1.3
FAR_BELOW = -50  # a score of minus millions would swamp the drawing
TICKS = [3, 10, 30, 100]


@cache
def _people() -> tuple[np.ndarray, np.ndarray]:
    """Those who may be fitted, and those held out."""
    people = np.random.default_rng(0).permutation(datasets.body().X)
    return people[:MOST], people[MOST:]


@cache
def _scores(d: int) -> np.ndarray:
    """log L per measurement, by shape, then training or held out, then N − 1."""
    train, test = _people()
    return np.array([learning_curve(train[:, :d], test[:, :d], shape) for shape in SHAPES]) / d


def _link(values: Values, changed: set[str]) -> Values:
    n = round(values["cursor"][0]) if "cursor" in changed else values["n"]
    return {"n": n, "cursor": (n, KNOB)}


def covariance_shapes() -> LiveFigure:
    """Controls: n, d, cursor (follows n). Its model maps each shape that has a fit to that fit."""
    fig, (plane, ax) = figure(1, 2, grid={"width_ratios": [1, 1.35]})
    train, test = _people()
    height, weight = datasets.body().labels[:2]
    plane.set(xlim=(135, 207), ylim=(12, 130), aspect="equal", xlabel=height, ylabel=weight)
    plane.set(xticks=[150, 175, 200], title="95% ellipses")
    ax.set(xscale="log", xlim=(FEWEST, MOST), ylim=(BOTTOM, TOP), yticks=range(-5, -1))
    ax.set(xlabel="people fitted, N", ylabel="log L per measurement")
    ax.set_xticks(TICKS, map(str, TICKS))
    ax.minorticks_off()
    ax.grid(axis="y")

    dots(plane, DATA, 3.5, 0.3, animated=False).set_data(*test[:, :2].T)
    fitted = dots(plane, INK, 4.5, 0.75, zorder=4)
    for text, colour, y in (("● fitted", INK, 25), ("● held out", DATA, 17)):
        label(plane, text, colour, ha="left", animated=False).set_position((137, y))
    # Backwards, so that the colours stay put when the full fit is missing.
    outlines = Ellipses(plane, list(SHAPES.values())[::-1], mass=0.95, tint=0.04)
    singular, too_few = Area(ax, DATA, tint=0.13, linewidth=0), label(ax, "N ≤ d", MUTED, ha="left")
    too_few.set_position((FEWEST * 1.06, -2.3))
    curves = [line(ax, c, label=name) for name, c in zip(NAMES, SHAPES.values(), strict=True)]
    flattering = line(ax, MODEL, linewidth=1.5, linestyle="--", label="Full, training")
    above = {"loc": "lower right", "bbox_to_anchor": (1, 1), "ncols": 2, "columnspacing": 1}
    ax.legend(handles=[curves[0], flattering, *curves[1:]], borderaxespad=0, **above)
    cursor = line(ax, INK, linewidth=1.2)
    markers = coloured_dots(ax, 9)
    markers.set(facecolor=list(SHAPES.values()), zorder=5)
    sizes = np.arange(1, MOST + 1)

    @live(
        fig,
        hint="Drag the black line to change N, then change d. Solid curves score held-out people.",
        description="Three shapes of Gaussian fitted to N people, and their held-out scores by N.",
        presets={f"N = {n}": {"n": n} for n in (14, 20, MOST)},
        link=_link,
        n=slider("N", 20, FEWEST, MOST, 1),
        d=slider("d", 14, 2, train.shape[1], 1),
        cursor=Handle(ax, (20, KNOB), "People fitted", axis="x", anywhere=True, step=1, size=11),
    )
    def shapes(n: int, d: int, **_: object) -> Shown:
        training, held_out = _scores(d).swapaxes(0, 1)
        now = held_out[:, n - 1]
        exists = zip(SHAPES, np.isfinite(now), strict=True)
        fits = {shape: Gaussian.fit(train[:n, :d], shape) for shape, ok in exists if ok}
        fitted.set_data(*train[:n, :2].T)
        outlines.show(*(fit.marginal([0, 1]) for fit in reversed(fits.values())))
        for curve, scores in zip(curves, held_out.clip(FAR_BELOW), strict=True):
            curve.set_data(sizes, scores)
        markers.set_offsets([(n, score) for score in np.fmax(now, FAR_BELOW)])
        flattering.set_data(sizes, training[0])
        singular.show(np.array([1, d + 0.5]), np.full(2, BOTTOM))
        too_few.set_visible(d > 4)  # else the band is narrower than its name
        cursor.set_data([n, n], [BOTTOM, KNOB])
        verdict = f"{NAMES[np.nanargmax(now)]} predicts best."
        return Shown(
            Number("Parameters", [Gaussian.count_parameters(d, shape) for shape in SHAPES], ".0f"),
            *(
                Number(f"{name}, held out", score, colour=colour)
                for name, score, colour in zip(NAMES, now, SHAPES.values(), strict=True)
            ),
            Number("Full, training", training[0, n - 1], colour=MODEL),
            Note(verdict + " The full Σ is singular." * ("full" not in fits), strong=True),
            model=fits,
        )

    return shapes
