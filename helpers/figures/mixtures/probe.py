"""Figure 7c: at a probe, the hard label jumps while the responsibilities glide."""

import numpy as np
from ipywidgets import Checkbox
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from ...live import Handle, LiveFigure, Note, Number, Shown, live
from ...models.kmeans import kmeans
from ..cells import cells
from ..marks import Bars, Ellipses, blend, dots, line
from ..style import DATA, INK, MUTED, POSTERIOR, RIVAL, SIZE
from ..views import PENGUINS
from .penguins import COLOURS, FACES, frame, penguin_mixture

PRESETS = {
    "Typical": (217, 47),
    "Border": (192, 44),
    "Three-way": (201.3, 43.7),
    "Odd bird": (181, 58),
}
LOWEST = -18  # the left end of the axis of log densities
SURE = 0.9


def responsibility_probe() -> LiveFigure:
    """Controls: probe, borders. Its model is the Mixture fitted to the penguins."""
    X, mixture = PENGUINS.X, penguin_mixture()
    fig = Figure(figsize=SIZE, dpi=100, layout="constrained")
    panels = fig.subplot_mosaic("AB;AC;AD", width_ratios=[2.7, 1])
    ax, hard_ax, soft_ax, density_ax = panels.values()
    grid = np.linspace(*PENGUINS.xlim, 110), np.linspace(*PENGUINS.ylim, 110)
    gamma = mixture.responsibilities(np.dstack(np.meshgrid(*grid)))
    wash = blend(gamma.reshape(-1, 3), COLOURS, 0.16).reshape(110, 110, 4)
    extent = (*PENGUINS.xlim, *PENGUINS.ylim)
    ax.imshow(wash, extent=extent, origin="lower", aspect="auto", interpolation="bilinear")
    for k in range(1, 3):
        lead = gamma[..., k] - np.delete(gamma, k, axis=-1).max(axis=-1)
        ax.contour(*grid, lead, [0], colors=INK, linewidths=1.1)
    ax.scatter(X[:, 0], X[:, 1], s=22, c=blend(mixture.responsibilities(X), COLOURS), linewidths=0)
    ellipses = Ellipses(ax, COLOURS, radii=(2,), tint=0, linewidths=1.4)
    ellipses.show(*mixture.components)
    ellipses.artist.set_animated(False)
    frame(ax)
    straight = PolyCollection(cells(ax, kmeans(X, 3, start=mixture.means).centres), animated=True)
    straight.set(facecolor="none", edgecolor=RIVAL, linewidth=2.5)
    ax.add_collection(straight, autolim=False)

    for axes in (hard_ax, soft_ax):
        axes.set(xlim=(0.4, 3.6), ylim=(0, 1), xticks=FACES, yticks=[0, 1])
    hard_ax.set_title("hard label")
    soft_ax.set_title("responsibility γ", color=POSTERIOR)
    hard, soft = Bars(hard_ax, COLOURS), Bars(soft_ax, COLOURS)
    scores = mixture.logpdf(X)
    density_ax.hist(scores, 28, range=(LOWEST, -4), color=DATA, histtype="stepfilled")
    density_ax.set(title="log density", xlim=(LOWEST, -4.5), xticks=[-15, -10, -5], yticks=[])
    density_ax.set(ylim=(0, 130), ylabel="birds")
    needle = line(density_ax, INK, linewidth=1.5)
    head = dots(density_ax, INK, size=9, alpha=1, clip_on=False)

    @live(
        fig,
        hint="Drag the black probe slowly across a border, then far away from every bird.",
        description="A probe among the penguins, with its label, responsibilities and density.",
        presets={name: {"probe": place} for name, place in PRESETS.items()},
        borders=Checkbox(False, description="k-means borders (gold)"),
        probe=Handle(ax, PRESETS["Border"], "Probe", colour=INK, size=14, anywhere=True),
    )
    def probing(borders: bool, probe: np.ndarray) -> Shown:
        shares, score = mixture.responsibilities(probe), float(mixture.logpdf(probe))
        straight.set_visible(borders)
        hard.show(np.eye(3)[shares.argmax()])
        soft.show(shares)
        needle.set_data([max(score, LOWEST)] * 2, [0, 115])
        head.set_data([max(score, LOWEST)], [115])
        head.set_marker("o" if score >= LOWEST else "<")
        lower = (scores < score - 1e-9).sum()  # a bird under the probe is not below itself
        which = "Sure of the label" if shares.max() >= SURE else "Unsure of the label"
        kind = "an odd" if lower < 0.01 * len(X) else "a plausible"
        return Shown(
            Number("x", probe, ".1f", "mm"),
            Number("Hard label", shares.argmax() + 1, ".0f"),
            Number("γ", shares, colour=POSTERIOR),
            Number("log p(x)", score, ".1f"),
            Number("Birds with lower p", lower, ".0f"),
            Note(f"{which}; {kind} place for a bird.", MUTED),
            model=mixture,
        )

    return probing
