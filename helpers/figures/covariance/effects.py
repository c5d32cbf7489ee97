"""Why heights are roughly Gaussian: many small effects add up to a bell, whatever their shape."""

from functools import cache

import numpy as np
from ipywidgets import ToggleButtons

from ... import datasets
from ...live import LiveFigure, Number, Shown, live
from ...models.gaussian import Gaussian
from ..marks import Area, line
from ..style import DATA, INK, MODEL, figure, slider

PEOPLE, PATHS, MOST_EFFECTS = 20_000, 28, 50
EDGES = np.linspace(138, 192, 55)
# Each draws effects with mean 0 and variance 1.
SHAPES = {
    "Lopsided": lambda rng, size: rng.exponential(1, size) - 1,
    "Two humps": lambda rng, size: 0.96 * rng.choice([-1, 1], size) + rng.normal(0, 0.28, size),
    "Flat": lambda rng, size: rng.uniform(-(3**0.5), 3**0.5, size),
}


@cache
def _running_totals(shape: str) -> np.ndarray:
    """Row m holds each person's sum of their first m effects."""
    effects = SHAPES[shape](np.random.default_rng(2), (MOST_EFFECTS, PEOPLE))
    return np.vstack([np.zeros(PEOPLE), effects.cumsum(axis=0)], dtype=np.float32)


def many_small_effects() -> LiveFigure:
    """Controls: m, shape. Its model is the array of simulated heights."""
    body = datasets.body()
    women = Gaussian.fit(body["height"][body.groups == "female"])
    (mu,), (sigma,) = women.mean, women.std

    fig, (ax, side) = figure(
        1, 2, grid={"width_ratios": [1.4, 1], "sharey": True}, ylim=EDGES[[0, -1]]
    )
    ax.set(xlim=(0, 1.01), xlabel="effects added", ylabel="height (cm)")
    ax.set_title(f"{PATHS} simulated people")
    ax.set_xticks([0, 0.5, 1], ["none", "half", "all m"])
    side.set(xlim=(0, 0.15), xlabel="density (per cm)", title=f"{PEOPLE:,} of them")
    side.set_xticks([0.05, 0.1])
    crowd = line(ax, DATA, linewidth=1.1, alpha=0.55)
    one_person = line(ax, INK, linewidth=2, marker="o", markersize=4)
    histogram = Area(side, DATA, tint=0.35, sideways=True, linewidth=1)
    grid = np.linspace(EDGES[0], EDGES[-1], 120)
    line(side, MODEL, linewidth=2.8, zorder=5, label="Gaussian").set_data(women.pdf(grid), grid)
    side.legend(loc="upper right", borderaxespad=0)

    @live(
        fig,
        hint="Slide m from 1 to 50. Then change the shape of a single effect, and try again.",
        description="Paths that add up random effects, and a histogram of where they end.",
        m=slider("m", 2, 1, MOST_EFFECTS, step=1),
        shape=ToggleButtons(options=list(SHAPES), description="One effect is"),
    )
    def effects(m: int, shape: str) -> Shown:
        totals, each = _running_totals(shape), sigma / np.sqrt(m)
        paths, heights = mu + each * totals[: m + 1, :PATHS].T, mu + each * totals[m]
        progress = np.linspace(0, 1, m + 1)
        pen_up = np.full((PATHS, 1), np.nan)
        crowd.set_data(np.tile([*progress, np.nan], PATHS), np.hstack([paths, pen_up]).ravel())
        one_person.set_data(progress, paths[0])
        counts, _ = np.histogram(heights, len(EDGES) - 1, (EDGES[0], EDGES[-1]))
        histogram.show(EDGES.repeat(2)[1:-1], (counts / PEOPLE / np.diff(EDGES)).repeat(2))
        return Shown(
            Number("σ of one effect", each, unit="cm"),
            Number("Above the mean", np.mean(heights > mu), ".0%"),
            Number("Within μ ± σ", np.mean(abs(heights - mu) < sigma), ".0%"),
            model=heights,
        )

    return effects
