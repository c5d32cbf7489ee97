"""Figure 4d: a Gaussian over a curve's 100 values, conditioned on a few noisy points."""

from functools import lru_cache, partial

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from ...live import Handle, LiveFigure, Number, Shown, Values, live
from ...models.gaussian_process import observe_coordinates, smooth_curves
from ..marks import line
from ..style import CONDITIONAL, GOLD, LIKELIHOOD, MODEL, figure, slider

TIMES = np.arange(1.0, 101)
VIEW = 3.6
MOST_POINTS = 12
SAMPLES = 4


def _snap_to_coordinates(values: Values, _: set[str]) -> Values:
    times, heights = values["points"].T
    return {"points": np.column_stack([times.round(), heights])}


def curves_through_points() -> LiveFigure:
    """Controls: points, as rows (i, value), length, noise. Its model is the 100-D conditional."""
    fig, ax = figure(xlim=(-1, 102), ylim=(-VIEW, VIEW), xlabel="coordinate i", ylabel="value xᵢ")
    grid = fig.add_gridspec(2, 2, width_ratios=[3, 1])
    ax.set_subplotspec(grid[:, 0])
    ax.set_xticks([1, 25, 50, 75, 100])
    matrices = []
    for row, (title, colour) in enumerate((("Σ before", MODEL), ("Σ after", CONDITIONAL))):
        panel = fig.add_subplot(grid[row, 1], xticks=[1, 100], yticks=[1, 100])
        panel.set_title(title, color=colour, weight="bold")
        panel.spines[:].set_visible(True)
        signed = LinearSegmentedColormap.from_list(title, [GOLD, "white", colour])
        look = {"vmin": -1, "vmax": 1, "interpolation": "bilinear", "animated": True}
        matrices.append(panel.imshow([[0]], signed, extent=(0.5, 100.5, 100.5, 0.5), **look))  # type: ignore[arg-type]
    (band,) = ax.fill(
        [], [], color=CONDITIONAL, alpha=0.16, linewidth=0, animated=True, label="± 2σ"
    )
    samples = line(ax, CONDITIONAL, linewidth=1, alpha=0.65, label="samples")
    mean = line(ax, CONDITIONAL, linewidth=3, label="mean")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderpad=0, columnspacing=1.2)
    w = np.random.default_rng(29).standard_normal((SAMPLES, len(TIMES)))
    prior_with = lru_cache(maxsize=1)(partial(smooth_curves, TIMES))
    pen_up = np.full((SAMPLES, 1), np.nan)

    @live(
        fig,
        hint="Drag a point. Click an empty spot to add one; Shift-click a point to remove it.",
        description="Random smooth curves pass through a few observed points, in a band that "
        "pinches at each one. Beside them, the covariance matrix before and after.",
        presets={
            "No points": {"points": []},
            "One point": {"points": [(50, 1.5)]},
            "A wave": {"points": [(i, 1.5 * np.sin(i / 7)) for i in range(4, 65, 8)]},
        },
        link=_snap_to_coordinates,
        length=slider("Length scale ℓ", 10, 3, 30, 0.5),
        noise=slider("Noise s", 0.05, 0.05, 1, colour=LIKELIHOOD),
        points=Handle(
            ax,
            [(12, -1), (30, 1.2), (42, 0.4), (75, -0.8)],
            "Observation",
            colour=LIKELIHOOD,
            size=11,
            bounds=((1, len(TIMES)), (-2.5, 2.5)),
            grow=MOST_POINTS,
        ),
    )
    def curves(length: float, noise: float, points: np.ndarray) -> Shown:
        prior = prior_with(length)
        g = observe_coordinates(prior, points[:, 0].astype(int) - 1, points[:, 1], noise)
        edges = np.r_[g.mean - 2 * g.std, (g.mean + 2 * g.std)[::-1]]
        band.set_xy(np.column_stack([np.r_[TIMES, TIMES[::-1]], edges]))
        mean.set_data(TIMES, g.mean)
        samples.set_data(
            np.tile(np.r_[TIMES, np.nan], SAMPLES), np.hstack([g.from_noise(w), pen_up]).ravel()
        )
        for image, shown in zip(matrices, (prior, g), strict=True):
            image.set_data(shown.cov)
        return Shown(
            Number("Points observed", len(points), ".0f", colour=LIKELIHOOD),
            Number("Smallest σ", g.std.min(), colour=CONDITIONAL),
            Number("Largest σ", g.std.max(), colour=CONDITIONAL),
            model=g,
        )

    return curves
