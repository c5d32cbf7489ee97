"""Figure 6b: Old Faithful's eruptions beside as many drawn from the model fitted to them."""

import numpy as np
from ipywidgets import ToggleButtons

from ... import datasets
from ...live import Handle, LiveFigure, Number, Shown, live
from ...models.gaussian import Gaussian
from ...models.mixture import Mixture
from ..marks import Area, Ellipses, dots, line
from ..style import DATA, LIKELIHOOD, MODEL, figure, slider

LENGTHS, WAITS = (0, 7), (25, 115)
SHORT = 3  # minutes: the gap between the two kinds of eruption
WINDOW = 0.5  # its Mahalanobis radius
BINS = np.linspace(*LENGTHS, 29)
FINE = np.linspace(*LENGTHS, 141)


def _one_gaussian_each(*groups: np.ndarray) -> Mixture:
    fits, sizes = [Gaussian.fit(X) for X in groups], np.array([len(X) for X in groups])
    return Mixture(sizes / sizes.sum(), [g.mean for g in fits], [g.cov for g in fits])


def _histogram(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    counts, _ = np.histogram(X[:, 0], BINS)
    return BINS.repeat(2)[1:-1], (counts / len(X) / np.diff(BINS)).repeat(2)


def real_and_simulated() -> LiveFigure:
    """Controls: gaussians (1 or 2), seed, window. Its model is the Mixture that is sampled."""
    data = datasets.faithful()
    X, short = data.X, data.X[:, 0] < SHORT
    whole = Gaussian.fit(X)
    models = {1: _one_gaussian_each(X), 2: _one_gaussian_each(X[short], X[~short])}
    lengths = {k: model.marginal([0]).pdf(FINE) for k, model in models.items()}

    grid = {"height_ratios": [1, 3.2], "sharex": True, "sharey": "row"}
    fig, (tops, planes) = figure(2, 2, grid=grid, xlim=LENGTHS, xticks=range(1, 7))
    tops[0].set(title=f"{len(X)} real eruptions", ylim=(0, 0.75), yticks=[0, 0.5], ylabel="density")
    tops[1].set_title(f"{len(X)} drawn from the model", color=MODEL)
    planes[0].set(ylim=WAITS, ylabel=data.labels[1], yticks=range(40, 101, 20))
    for ax in planes:
        ax.set_xlabel(data.labels[0])
    bars = Area(tops[0], DATA, 0.3, linewidth=0), Area(tops[1], MODEL, 0.2, linewidth=0)
    bars[0].show(*_histogram(X))
    curves = [line(ax) for ax in tops]
    dots(planes[0], DATA, alpha=0.7, animated=False).set_data(*X.T)
    cloud = dots(planes[1], MODEL, alpha=0.45)
    outlines = [Ellipses(ax, radii=(2,), tint=0.05, linewidths=1.6) for ax in planes]
    windows = [Ellipses(ax, LIKELIHOOD, radii=(WINDOW,), tint=0.12, zorder=5) for ax in planes]
    caught = [dots(ax, LIKELIHOOD, alpha=1, zorder=6) for ax in planes]

    @live(
        fig,
        hint="Drag the orange window, and compare how many points it catches on each side.",
        description="Old Faithful's two clusters, beside samples from the model fitted to them.",
        presets={
            name: {"window": rows.mean(axis=0)}
            for name, rows in (("Short", X[short]), ("Average", X), ("Long", X[~short]))
        },
        gaussians=ToggleButtons(options={"One Gaussian": 1, "Two": 2}),
        seed=slider("Seed", 4, 1, 20, 1),
        window=Handle(planes[0], whole.mean, "Window", colour=LIKELIHOOD, size=8, anywhere=True),
    )
    def geyser(gaussians: int, seed: int, window: np.ndarray) -> Shown:
        model, probe = models[gaussians], Gaussian(window, whole.cov)
        simulated = model.sample(len(X), rng=seed)
        cloud.set_data(*simulated.T)
        bars[1].show(*_histogram(simulated))
        inside = [points[probe.mahalanobis(points) <= WINDOW] for points in (X, simulated)]
        for side, points in enumerate(inside):
            curves[side].set_data(FINE, lengths[gaussians])
            outlines[side].show(*model.components)
            windows[side].show(probe)
            caught[side].set_data(*points.T)
        return Shown(
            Number("Real, in window", len(inside[0]), ".0f"),
            Number("Drawn, in window", len(inside[1]), ".0f", colour=MODEL),
            Number("log L", model.logpdf(X).sum(), ".1f"),
            model=model,
        )

    return geyser
