"""Figure 5c: a belief about a whole Gaussian, shown as a bundle of ellipses drawn from it."""

import numpy as np
from ipywidgets import ToggleButtons
from matplotlib.collections import LineCollection

from ...live import Handle, LiveFigure, Matrix, Number, Shown, live
from ...models.gaussian import Gaussian
from ...models.gaussian_wishart import GaussianWishart
from ...models.wishart import Wishart
from ..marks import dots, line
from ..style import DATA, MODEL, POSTERIOR, PRIOR, TRUTH, figure, slider
from .parts import DOT, arrivals, key_above

DRAWS, MOST, MASS = 16, 200, 0.95
GUESSED_COV = 120 * np.eye(2)


def plausible_ellipses() -> LiveFigure:
    """Controls: both, N, nu, guess.

    Its model is the posterior: a Wishart for a known mean, and a GaussianWishart with `both`.
    """
    fig, ax = figure(xlim=(80, 250), ylim=(0, 126), xlabel="height (cm)", ylabel="weight (kg)")
    ax.set_aspect("equal")
    entries = {
        f"{DRAWS} draws": {"color": POSTERIOR, "linewidth": 1.2},
        "people": {"color": DATA, **DOT},
        "next person": {"color": MODEL, "linewidth": 3},
        "fit to all": {"color": TRUTH, "linestyle": "--"},
    }
    key_above(ax, 4, entries)
    people = arrivals()
    truth = Gaussian.fit(people)
    circle = Gaussian([0, 0], np.eye(2)).ellipse(MASS, points=57)
    seen = dots(ax, size=6)
    bundle = LineCollection([], colors=POSTERIOR, linewidths=1.2, alpha=0.5, animated=True)
    ax.add_collection(bundle, autolim=False)
    centres = dots(ax, POSTERIOR, 4.5, 0.9, zorder=3)
    following = line(ax, MODEL, linewidth=3, zorder=4)
    line(ax, TRUTH, linestyle="--", zorder=5).set_data(*truth.ellipse(MASS).T)
    knob = Handle(ax, (160, 70), "Prior mean", colour=PRIOR, bounds=((150, 190), (65, 80)))

    @live(
        fig,
        hint="Raise N and watch the bundle tighten. With both unknown, drag the prior mean.",
        description="Ellipses of sixteen Gaussians drawn from the posterior, which gather round "
        "the ellipse of all 507 adults as more of them are seen.",
        presets={f"N = {N}": {"N": N} for N in (0, 2, 20, MOST)},
        both=ToggleButtons(options=[("μ known", False), ("Both unknown", True)]),
        N=slider("N", 20, 0, MOST, 1),
        nu=slider("ν₀", 10.0, 8, 50, 0.5, PRIOR),
        guess=knob,
    )
    def belief(both: bool, N: int, nu: float, guess: np.ndarray) -> Shown:
        knob.visible = both
        X, scale = people[:N], np.linalg.inv(nu * GUESSED_COV)
        posterior: Wishart | GaussianWishart
        if both:
            posterior = GaussianWishart(guess, 2, scale, nu).update(X)
            means, precisions = posterior.sample(DRAWS)
            wishart, t = posterior.wishart, posterior.predictive()
        else:
            posterior = wishart = Wishart(scale, nu).update(X, truth.mean)
            means, precisions = truth.mean[None], wishart.sample(DRAWS)
            t = wishart.predictive(truth.mean)
        # With Λ = FFᵀ, the rows of (circle) F⁻¹ lie on Λ's ellipse.
        outlines = means[:, None] + circle @ np.linalg.inv(np.linalg.cholesky(precisions))
        bundle.set_segments(list(outlines))
        bundle.set_color(POSTERIOR if N else PRIOR)
        centres.set_data(*means.T)
        centres.set_color(POSTERIOR if N else PRIOR)
        seen.set_data(*X.T)
        radius = float(t.radius_holding(MASS))
        following.set_data(*t.ellipse(radius=radius).T)
        inside = t.mahalanobis(people[N:]) <= radius
        return Shown(
            Number("ν = ν₀ + N", wishart.dof, ".1f", colour=POSTERIOR),
            Matrix("(νW)⁻¹", np.linalg.inv(wishart.mean), ".0f", colour=POSTERIOR),
            Matrix("Σ of all 507", truth.cov, ".0f"),
            Number("Unseen inside", 100 * inside.mean(), ".1f", "%", MODEL),
            model=posterior,
        )

    return belief
