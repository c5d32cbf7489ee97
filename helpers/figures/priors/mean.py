"""Figure 5a: the belief about a mean narrows as people arrive, in one dimension or two."""

import numpy as np
from ipywidgets import ToggleButtons
from matplotlib.axes import Axes

from ...live import Handle, LiveFigure, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ...models.grid import grid_posterior
from ...models.mean_prior import MeanPrior
from ..marks import Area, Ellipses, dots, line
from ..style import DATA, INK, LIKELIHOOD, MODEL, POSTERIOR, PRIOR, figure, slider
from .parts import DOT, arrivals, key_above

NOISE = np.array([[100.0, 100.0], [100.0, 200.0]])  # the known Σ
MOST = 30
STD_RANGE = (2.5, 10.0)
GUESSES = (150, 190)
UNIT_PEAK = float(Gaussian(0, 1).pdf(0))  # a density's peak is this over its σ
HEIGHTS = np.linspace(138, 202, 161)
EDGE = np.exp(-2)  # the density at r = 2, as a share of the peak


class _Grid:
    """Candidate means, with the log-likelihood of each after 0, 1, 2, … of the points."""

    def __init__(self, X: np.ndarray, step: float) -> None:
        d = X.shape[1]
        axes = np.arange(100, 240, step), np.arange(0, 140, step)
        self.means = np.stack(np.meshgrid(*axes[:d]), axis=-1).reshape(-1, d)
        each = Gaussian(np.zeros(d), NOISE[:d, :d]).logpdf(X[:, None] - self.means)
        self._log_likelihoods = np.vstack([np.zeros(len(self.means)), each.cumsum(axis=0)])
        self._cell = step**d

    def posterior(self, prior: MeanPrior, N: int) -> np.ndarray:
        return grid_posterior(prior.logpdf(self.means), self._log_likelihoods[N], self._cell)


class _Curves:
    """The marks for height alone."""

    ylim, ylabel = (-0.02, 0.29), "density (per cm)"

    def __init__(self, ax: Axes, people: np.ndarray) -> None:
        self.X = people[:, :1]
        self._grid = _Grid(self.X, step=1)
        self._prior, self._posterior = Area(ax, PRIOR, 0.1), Area(ax, POSTERIOR, 0.2, zorder=3)
        self._likelihood, self._next = line(ax, LIKELIHOOD), line(ax, MODEL, linestyle="--")
        self._dots = dots(ax, INK, 4, 0.9, zorder=4, gid="grid")
        self._people = dots(ax, size=8)

    def show(
        self, prior: MeanPrior, posterior: MeanPrior, reading: Gaussian | None, N: int
    ) -> None:
        self._prior.show(HEIGHTS, prior.pdf(HEIGHTS))
        self._posterior.show(HEIGHTS, posterior.pdf(HEIGHTS))
        self._likelihood.set_data(HEIGHTS, reading.pdf(HEIGHTS) if reading else np.nan * HEIGHTS)
        self._next.set_data(HEIGHTS, posterior.predictive().pdf(HEIGHTS))
        density = self._grid.posterior(prior, N)
        lit = density > 1e-3
        self._dots.set_data(self._grid.means[lit, 0], density[lit])
        self._people.set_data(self.X[:N, 0], np.full(N, -0.01))


class _Outlines:
    """The marks for height and weight: each distribution is its ellipse at r = 2."""

    ylim, ylabel = (30, 107), "weight (kg)"

    def __init__(self, ax: Axes, people: np.ndarray) -> None:
        self.X = people
        self._grid = _Grid(self.X, step=1.5)
        self._people = dots(ax, size=8)
        self._factors = Ellipses(ax, [PRIOR, LIKELIHOOD], radii=[2], tint=0.07)
        self._posterior = Ellipses(ax, POSTERIOR, radii=[2], tint=0.3, linewidths=3)
        self._next = line(ax, MODEL, linestyle="--")
        self._dots = dots(ax, INK, 2.5, 0.8, zorder=4, gid="grid")

    def show(
        self, prior: MeanPrior, posterior: MeanPrior, reading: Gaussian | None, N: int
    ) -> None:
        self._factors.show(prior.belief, *([reading] if reading else []))
        self._posterior.show(posterior.belief)
        self._next.set_data(*posterior.predictive().ellipse(radius=2).T)
        density = self._grid.posterior(prior, N)
        self._dots.set_data(*self._grid.means[density > EDGE * density.max()].T)
        self._people.set_data(*self.X[:N].T)


def _link_handles(values: Values, changed: set[str]) -> Values:
    """The prior's peak sets its mean and, by its height, its width."""
    (height, weight), s0 = values["guess"], values["s0"]
    if "peak" in changed:
        height, s0 = values["peak"][0], np.clip(UNIT_PEAK / values["peak"][1], *STD_RANGE)
    return {"guess": (height, weight), "s0": s0, "peak": (height, UNIT_PEAK / s0)}


def unknown_mean() -> LiveFigure:
    """Controls: d, N, s0, guess, peak. Its model is the posterior, a MeanPrior."""
    fig, ax = figure(xlim=HEIGHTS[[0, -1]], xlabel="height (cm)")
    entries = {
        "prior": {"color": PRIOR},
        "people": {"color": DATA, "markersize": 8, "alpha": 0.6, **DOT},
        "likelihood": {"color": LIKELIHOOD},
        "next person": {"color": MODEL, "linestyle": "--"},
        "posterior, by formula": {"color": POSTERIOR},
        "posterior, on a grid": {"color": INK, "markersize": 4, **DOT},
    }
    key_above(ax, 3, entries)
    people, views, artists = arrivals()[:MOST], [], []
    for kind in (_Curves, _Outlines):
        before = set(ax.get_children())
        views.append(kind(ax, people))
        artists.append(set(ax.get_children()) - before)
    peaks = [UNIT_PEAK / s0 for s0 in STD_RANGE[::-1]]
    handles = (
        Handle(ax, (160, peaks[0]), "Prior's peak", colour=PRIOR, bounds=(GUESSES, peaks)),
        Handle(ax, (160, 70), "Prior mean", colour=PRIOR, bounds=(GUESSES, (55, 85))),
    )

    @live(
        fig,
        hint="Raise N to let people in. Drag the green knob to change the prior.",
        description="The prior, likelihood and posterior of the mean height, and the much wider "
        "prediction for the next person. Dots computed on a grid agree with the posterior.",
        presets={f"N = {N}": {"N": N} for N in (0, 4, MOST)},
        link=_link_handles,
        d=ToggleButtons(options=[("Height", 1), ("Height, weight", 2)]),
        N=slider("N", 10, 0, MOST, 1),
        s0=slider("s₀", 5.0, *STD_RANGE, step=0.1, colour=PRIOR),
        peak=handles[0],
        guess=handles[1],
    )
    def belief(d: int, N: int, s0: float, peak: np.ndarray, guess: np.ndarray) -> Shown:
        view = views[d - 1]
        if ax.get_ylabel() != view.ylabel:
            ax.set(ylim=view.ylim, ylabel=view.ylabel)
            for i, handle in enumerate(handles):
                handle.visible = i == d - 1
                for artist in artists[i]:
                    artist.set_visible(handle.visible)
        X, noise = view.X[:N], NOISE[:d, :d]
        prior = MeanPrior(guess[:d], s0**2 * np.eye(d), noise)
        posterior = prior.update(X)
        reading = Gaussian(X.mean(axis=0), noise / N) if N else None
        view.show(prior, posterior, reading, N)
        return Shown(
            Number("Prior mean", prior.mean, ".1f", colour=PRIOR),
            Number("Average x̄", reading.mean if reading else [np.nan], ".1f", colour=LIKELIHOOD),
            Number("Post. mean", posterior.mean, ".1f", colour=POSTERIOR),
            Number("Post. s.d.", posterior.belief.std, ".1f", colour=POSTERIOR),
            Number("Next s.d.", posterior.predictive().std, ".1f", colour=MODEL),
            model=posterior,
        )

    return belief
