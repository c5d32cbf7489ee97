"""Figure 5b: the belief about a precision τ, alone or together with the mean."""

import numpy as np
from ipywidgets import ToggleButtons
from matplotlib.axes import Axes

from ...live import Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.gaussian_wishart import GaussianWishart
from ...models.grid import gaussian_log_likelihood, grid_posterior
from ...models.wishart import Wishart
from ..marks import Area, Contours, dots, label
from ..style import DATA, INK, MODEL, POSTERIOR, PRIOR, figure, shades, slider
from .parts import arrivals

MOST = 20
REACH, HIGHEST = 3.0, 2.5  # the views of x and μ, and of τ
XS = np.linspace(-REACH, REACH, 101)
TAUS = np.linspace(0, HIGHEST, 201)
# Taller densities of τ and of x shrink to these, since the axes must hold still in a drag.
TALLEST, TALLEST_X = 2.0, 0.6
STEP = 0.05
TAU_GRID = np.arange(STEP / 2, 20, STEP)  # far past the view, to cover every posterior
LEVELS = np.array([0.1, 0.4, 0.8])  # shares of the peak
FLOOR = 0.06  # the height at which the points sit
TAU, SCALED = "precision τ (per dm²)", "density, scaled to fit"
VIEWS: dict[bool, Values] = {
    False: {"xlim": (0, HIGHEST), "ylim": (0, 1.05 * TALLEST), "xlabel": TAU, "ylabel": SCALED},
    True: {"xlim": (-REACH, REACH), "ylim": (0, HIGHEST), "xlabel": "mean μ (dm)", "ylabel": TAU},
}


class _Gamma:
    """The marks for τ alone."""

    def __init__(self, ax: Axes) -> None:
        self._prior, self._posterior = Area(ax, PRIOR, 0.1), Area(ax, POSTERIOR, 0.2, zorder=3)
        self._dots = dots(ax, INK, 4, 0.9, zorder=4, gid="grid")
        areas = self._prior, self._posterior
        self.artists = [self._dots, *(part for a in areas for part in (a.outline, a.fill))]

    def show(self, prior: Wishart, posterior: Wishart, x: np.ndarray, mu: float) -> None:
        before, after = prior.pdf(TAUS), posterior.pdf(TAUS)
        log_likelihood = gaussian_log_likelihood(x, mu, TAU_GRID)
        density = grid_posterior(prior.logpdf(TAU_GRID), log_likelihood, STEP)
        lit = (density > 0.01) & (TAU_GRID < HIGHEST)
        shrink = TALLEST / max(TALLEST, before.max(), after.max(), density.max())
        self._prior.show(TAUS, shrink * before)
        self._posterior.show(TAUS, shrink * after)
        self._dots.set_data(TAU_GRID[lit], shrink * density[lit])


class _GaussianGamma:
    """The marks for μ and τ together: the formula's contours, over the grid's shading."""

    def __init__(self, ax: Axes) -> None:
        mus, taus = np.linspace(-REACH, REACH, 81), TAU_GRID[TAU_GRID < HIGHEST]
        self._mu, self._tau = np.meshgrid(mus, taus, sparse=True)
        edge = REACH + (mus[1] - mus[0]) / 2
        self._shades = shades(PRIOR), shades(POSTERIOR)
        self._image = ax.imshow(
            self._mu * self._tau,
            vmin=0,
            vmax=1.5,
            extent=(-edge, edge, 0, HIGHEST),
            origin="lower",
            aspect="auto",
            interpolation="bilinear",
            animated=True,
        )
        self._prior = Contours(ax, mus, taus, PRIOR, linewidths=1.2, zorder=3)
        self._posterior = Contours(ax, mus, taus, POSTERIOR, linewidths=2.4)
        self.artists = [self._image, self._prior.artist, self._posterior.artist]

    def show(self, prior: GaussianWishart, posterior: GaussianWishart, x: np.ndarray) -> None:
        log_prior = prior.logpdf(self._mu, self._tau)
        density = grid_posterior(log_prior, gaussian_log_likelihood(x, self._mu, self._tau), 1)
        self._image.set_data(density / density.max())
        before, after = np.exp(log_prior), posterior.pdf(self._mu, self._tau)
        self._prior.show(before, LEVELS * before.max())
        self._posterior.show(after, LEVELS * after.max() if len(x) else [])
        self._image.set_cmap(self._shades[len(x) > 0])


def _on_floor(x: np.ndarray) -> np.ndarray:
    return np.column_stack([x, np.full(len(x), FLOOR)])


def unknown_precision() -> LiveFigure:
    """Controls: both, m, beta, a, b, points. Heights are in decimetres above 170 cm.

    Its model is the posterior: a Wishart for a known mean m, and a GaussianWishart with `both`.
    """
    fig, (ax, strip) = figure(2, 1, grid={"height_ratios": [3, 1]})
    strip.set(xlim=(-REACH, REACH), ylim=(0, 1.05 * TALLEST_X), yticks=[0], ylabel="p(x)")
    strip.set_xlabel("x = height above 170 cm (dm)")
    ax.plot([], [], color=PRIOR, label="prior")
    ax.plot([], [], color=POSTERIOR, label="posterior")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderpad=0)
    grid_key = ax.set_title("", loc="right", size=13, pad=9)
    alone, together = _Gamma(ax), _GaussianGamma(ax)
    following = Area(strip, MODEL, 0.1, linestyle="--")
    label(strip, "next person", MODEL, ha="right", animated=False).set_position((REACH, 0.45))
    worth = slider("β₀", 2.0, 0.5, 10, 0.1, PRIOR)
    heights = (arrivals()[:MOST, 0] - 170) / 10

    @live(
        fig,
        hint="Drag the points, click to add one, Shift-click to remove one. Then free the mean.",
        description="The prior and posterior of a precision, as curves, or of a mean and a "
        "precision, as contours. Below are the data and the prediction for the next person.",
        presets={
            "N = 3": {"points": _on_floor(heights[:3])},
            f"N = {MOST}": {"points": _on_floor(heights)},
            "PRML 2.14": {"both": True, "m": 0, "beta": 2, "a": 5, "b": 6, "points": []},
        },
        link=lambda values, _: {"points": _on_floor(values["points"][:, 0])},
        both=ToggleButtons(options=[("μ known", False), ("Both unknown", True)]),
        a=slider("a₀", 5.0, 1, 8, 0.1, PRIOR),
        b=slider("b₀", 6.0, 4, 10, 0.1, PRIOR),
        m=slider("m₀", 0.0, -1.5, 1.5, 0.1, PRIOR),
        beta=worth,
        points=Handle(strip, _on_floor(heights), "Height", colour=DATA, size=9, axis="x", grow=25),
    )
    def belief(both: bool, a: float, b: float, m: float, beta: float, points: np.ndarray) -> Shown:
        if ax.get_xlabel() != VIEWS[both]["xlabel"]:
            ax.set(yticks=[0, 1, 2] if both else [0], **VIEWS[both])
            worth.disabled = not both
            grid_key.set_text(f"{'shading' if both else 'dots'}: posterior on a grid")
            for marks in (alone, together):
                for artist in marks.artists:
                    artist.set_visible((marks is together) == both)
        x = points[:, 0]
        posterior: Wishart | GaussianWishart
        if both:
            joint = GaussianWishart.from_gamma(m, beta, a, b)
            posterior = joint.update(x)
            together.show(joint, posterior, x)
            gamma, t = posterior.wishart, posterior.predictive()
        else:
            prior = Wishart.from_gamma(a, b)
            posterior = gamma = prior.update(x, m)
            alone.show(prior, gamma, x, m)
            t = gamma.predictive(m)
        density, expected = t.pdf(XS), gamma.mean.item()
        following.show(XS, density * min(1, TALLEST_X / density.max()))
        return Shown(
            Number("N", len(x), ".0f"),
            Number("Post. a, b", [gamma.shape, gamma.rate], colour=POSTERIOR),
            Number("Expected τ", expected, colour=POSTERIOR),
            Number("Expected μ" if both else "Known μ = m₀", t.loc.item(), colour=POSTERIOR),
            Note("τ is off the scale." if expected > HIGHEST else "", lines=1),
            model=posterior,
        )

    return belief
