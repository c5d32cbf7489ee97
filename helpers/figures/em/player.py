"""Shows a run of EM at any moment. Time counts half-steps: E from 0 to 1, M from 1 to 2, ..."""

import math
from collections.abc import Callable

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba

from ...live import Clock, Number
from ...models.em import has_converged
from ...models.em_result import MixtureFit
from ...models.mixture import Mixture
from ..marks import Ellipses, blend, coloured_dots, dots, label, line
from ..motion import between, half_step
from ..style import COMPONENTS, DATA, INK, LIKELIHOOD, MUTED, POSTERIOR, figure
from ..views import Range, View

EStep = Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], np.ndarray]

NEGLIGIBLE = 0.005  # of log-likelihood: too little to show in two decimals
TITLES = {
    "start": ("Start: no point has a colour yet", MUTED),
    "E": ("E step: recolour the points", POSTERIOR),
    "M": ("M step: refit the Gaussians", INK),
    "converged": ("Converged by iteration {}", MUTED),
    "collapsed": ("A component has collapsed", MUTED),
}


def library_e_step(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> np.ndarray:
    return Mixture(weights, means, covs).responsibilities(X)


def _settles_at(fit: MixtureFit) -> float:
    """The iteration after which nothing is gained. Hindsight tells a plateau from the end."""
    if not has_converged(fit.log_likelihoods.tolist(), NEGLIGIBLE):
        return math.inf
    return int(np.argmax(fit.log_likelihood - fit.log_likelihoods < NEGLIGIBLE))


class Player:
    """The points and ellipses beside the log-likelihood curve.

    After each `show`, `mixture` is on screen, `phase` is a key of TITLES, and `gain` is what the
    last finished iteration added to log L.
    """

    def __init__(self, clock: Clock, e_step: EStep = library_e_step) -> None:
        self.fig, (self.ax, self.curve_ax) = figure(1, 2, grid={"width_ratios": [2.3, 1]})
        self._clock, self._e_step, self._settled = clock, e_step, math.inf
        ax, curve_ax = self.ax, self.curve_ax
        ax.set_title(" ", pad=12)  # keeps room for the moving title
        self._title = label(ax, ha="left", size=15, weight="bold", transform=ax.transAxes)
        self._title.set_position((0, 1.045))
        self._points = coloured_dots(ax, 5.5)
        self._ellipses = Ellipses(ax, COMPONENTS, tint=0.08)
        self._trails = LineCollection([], colors=COMPONENTS, linewidths=1.6, linestyles=":")
        self._trails.set(animated=True, zorder=4)
        ax.add_collection(self._trails, autolim=False)
        self._means = ax.scatter([], [], s=90, zorder=5, animated=True)
        self._means.set(facecolor="white", edgecolor=COMPONENTS, linewidth=2.6)

        curve_ax.set_xlabel("iteration")
        curve_ax.set_title("log L", color=LIKELIHOOD, weight="bold", pad=12)
        curve_ax.yaxis.tick_right()
        curve_ax.spines[["left", "right"]].set_visible(False)
        curve_ax.tick_params(axis="y", length=0)
        curve_ax.locator_params(nbins=5)
        curve_ax.grid(axis="y")
        self._level = curve_ax.axhline(0, color=MUTED, linewidth=1.2, linestyle="--")
        self._level_name = curve_ax.annotate(
            "", (1, 0), (0, 4), curve_ax.get_yaxis_transform(), "offset points", ha="center"
        )
        self._level_name.set_color(MUTED)
        self._curve = line(curve_ax, LIKELIHOOD, marker="o", markersize=3.5)
        self._tip = dots(curve_ax, LIKELIHOOD, size=10, alpha=1, clip_on=False)

    def frame(self, view: View, scores: Range, level: float, level_name: str) -> None:
        """Change the data and the axes. A dashed line marks the log-likelihood `level`."""
        self._X = view.X
        view.frame(self.ax)
        self._points.set_offsets(view.X)
        last = self._clock.max / 2
        self.curve_ax.set(xlim=(0, last), xticks=np.linspace(0, last, 4), ylim=scores)
        self._level.set_ydata([level, level])
        self._level_name.xy = (0.5, level)
        clear_of_curve = -16 if level < np.mean(scores) else 4
        self._level_name.set(text=level_name, position=(0, clear_of_curve))

    def show_start(self, start: Mixture) -> None:
        self.phase, self.iteration, self.gain = "start", 0, np.nan
        self._draw(start, self._colours(None), [], np.empty(0), 0)

    def show(self, fit: MixtureFit, time: float) -> None:
        if time == 0:
            self.show_start(fit.trace[0].mixture)
            return
        finished = time >= min(self._clock.max, 2 * fit.iterations)
        time = min(time, 2 * fit.iterations)
        index, progress = half_step(time)
        done, in_m_step = divmod(index, 2)
        past = [step.mixture for step in fit.trace[: done + 1]]
        mixture, colours = past[-1], self._colours(past[-1])
        if in_m_step:
            target = fit.trace[done + 1].mixture
            mixture = Mixture(
                between(mixture.weights, target.weights, progress),
                between(mixture.means, target.means, progress),
                between(mixture.covs, target.covs, progress),
            )
        else:
            colours = between(self._colours(past[-2] if done else None), colours, progress)

        whole, scores = int(time // 2), fit.log_likelihoods
        self.iteration, self.phase = done + 1, "EM"[in_m_step]
        self.gain = scores[whole] - scores[whole - 1] if whole else np.nan
        self._settled = _settles_at(fit)
        if done >= self._settled or (finished and fit.collapsed):
            self.phase = "collapsed" if fit.collapsed else "converged"
        self._draw(mixture, colours, past, scores[: done + 1], done + in_m_step * progress)

    def rows(self) -> list[Number]:
        return [
            Number("Iteration", self.iteration, ".0f"),
            Number("log L", self.log_likelihood, colour=LIKELIHOOD),
        ]

    def _colours(self, mixture: Mixture | None) -> np.ndarray:
        if mixture is None:
            return np.tile(to_rgba(DATA, 0.6), (len(self._X), 1))
        # Copies, so that a student's step may work in place.
        arguments = map(np.array, (self._X, mixture.weights, mixture.means, mixture.covs))
        return blend(np.asarray(self._e_step(*arguments)), COMPONENTS)

    def _draw(
        self,
        mixture: Mixture,
        colours: np.ndarray,
        past: list[Mixture],
        scores: np.ndarray,
        position: float,
    ) -> None:
        self.mixture, self.log_likelihood = mixture, mixture.log_likelihood(self._X)
        text, colour = TITLES[self.phase]
        self._title.set(text=text.format(self._settled), color=colour)
        self._points.set_facecolor(colours)  # type: ignore[arg-type]
        self._ellipses.show(*mixture.components)
        self._means.set_offsets(mixture.means)
        self._trails.set_segments(list(np.stack([m.means for m in (*past, mixture)], axis=1)))
        self._curve.set_data([*range(len(scores)), position], [*scores, self.log_likelihood])
        low, high = self.curve_ax.get_ylim()
        self._tip.set_data([position], [min(max(self.log_likelihood, low), high)])
        off_scale = "v" if self.log_likelihood < low else "^"
        self._tip.set_marker("o" if low <= self.log_likelihood <= high else off_scale)
        self._clock.speed = self._pace() if self._clock.playing else 1

    def _pace(self) -> float:
        """Half-steps a second: slow while they are new, and quick where little happens."""
        if self.phase in ("converged", "collapsed"):
            return self._clock.max / 3
        if self.gain < 0.5:
            return self._clock.max / 10
        return min(max(self.iteration / 2.5, 1), 3)
