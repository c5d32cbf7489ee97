"""Figure 8d: with every Σ held at εI, a shrinking ε turns EM into k-means."""

import numpy as np
from ipywidgets import FloatLogSlider
from matplotlib.collections import PolyCollection

from ...live import LiveFigure, Number, Shown, live
from ...models.em_variants import fit_fixed_variance
from ...models.kmeans import kmeans
from ..cells import cells
from ..marks import Ellipses, blend, coloured_dots, line
from ..style import COMPONENTS, INK, MUTED, figure
from ..views import PENGUINS

START = [(185, 38), (195, 50), (215, 48)]
CUT = 43  # the bill length along which the responsibilities are drawn
SURE = 0.9
PRESETS = {"Soft": 10**1.5, "Firm": 10**0.5, "Hard": 0.01}  # on the slider's own steps


def kmeans_limit() -> LiveFigure:
    """Controls: epsilon. Its model is the Mixture that EM reaches with every Σ held at εI."""
    X, (xlabel, ylabel) = PENGUINS.X, PENGUINS.data.labels
    fig, (ax, below) = figure(2, 1, xlim=(160, 242), grid={"height_ratios": [3, 1], "sharex": True})
    ax.set(ylim=(26, 62), ylabel=ylabel)
    ax.set_aspect("equal")
    below.set(ylim=(-0.06, 1.06), yticks=[0, 1], xlabel=xlabel, ylabel="γ on\nthe cut")
    hard = kmeans(X, len(START), start=START)
    borders = PolyCollection(
        cells(ax, hard.centres), facecolor="none", edgecolor=INK, linewidth=1.1
    )
    ax.add_collection(borders, autolim=False)
    ax.plot([], [], color=INK, linewidth=1.1, label="k-means")
    ax.axhline(CUT, color=MUTED, linewidth=1, linestyle=":", label="the cut")
    ax.legend(loc="lower right", borderaxespad=0.1, labelspacing=0.2)
    points = coloured_dots(ax, 5.5)
    points.set_offsets(X)
    circles = Ellipses(ax, COMPONENTS, radii=(1,), tint=0.12)
    cut = np.c_[np.linspace(160, 242, 330), np.full(330, CUT)]
    shares = [line(below, colour) for colour in COMPONENTS[: len(START)]]

    @live(
        fig,
        hint="Shrink ε. The circles have radius √ε; EM is run to convergence at every value.",
        description="Penguins' blended colours harden into the cells of k-means as ε shrinks.",
        presets={name: {"epsilon": epsilon} for name, epsilon in PRESETS.items()},
        epsilon=FloatLogSlider(
            PRESETS["Soft"], min=-2, max=1.6, step=0.02, description="ε", readout_format=".2f"
        ),
    )
    def limit(epsilon: float) -> Shown:
        mixture = fit_fixed_variance(X, START, epsilon, tol=1e-6).mixture
        gamma = mixture.responsibilities(X)
        points.set_facecolor(blend(gamma, COMPONENTS))  # type: ignore[arg-type]
        circles.show(*mixture.components)
        for curve, share in zip(shares, mixture.responsibilities(cut).T, strict=True):
            curve.set_data(cut[:, 0], share)
        distance = np.linalg.norm(mixture.means - hard.centres, axis=1).max()
        return Shown(
            Number("√ε", epsilon**0.5, unit="mm"),
            Number(f"Birds with all γ < {SURE}", (gamma.max(axis=1) < SURE).sum(), ".0f"),
            Number("Labels unlike k-means", (gamma.argmax(axis=1) != hard.labels).sum(), ".0f"),
            Number("Means off by", distance, unit="mm"),
            model=mixture,
        )

    return limit
