"""Figure 8e: three scores for each K and covariance shape, on the penguins' four measurements."""

from functools import cache

import numpy as np
from ipywidgets import ToggleButtons
from matplotlib.figure import Figure

from ... import datasets
from ...live import LiveFigure, Number, Shown, live
from ...models.covariance_shapes import MIXTURE_SHAPES
from ...models.em_fit import fit_mixture
from ...models.em_result import MixtureFit
from ..marks import Ellipses, blend, coloured_dots, dots, label, line
from ..style import COMPONENTS, FAINT, INK, LIKELIHOOD, RIVAL, SIZE, slider

KS = range(1, 7)
SHOWN = [0, 1]  # bill length and bill depth


@cache
def _birds() -> np.ndarray:
    """Standardised, because a spherical Σ needs one unit for millimetres and grams."""
    X = datasets.penguins().X
    return (X - X.mean(axis=0)) / X.std(axis=0)


@cache
def _scores(shape: str) -> tuple[list[MixtureFit], np.ndarray]:
    """For each K, a fit to all birds; and log L per bird on two halves, of a fit to the first."""

    def fit(X: np.ndarray, k: int) -> MixtureFit:
        return fit_mixture(X, k, shape, restarts=9, tol=0.01)  # the digits shown need no more

    halves = np.split(np.random.default_rng(0).permutation(_birds()), 2)
    trained = [fit(halves[0], k).mixture for k in KS]
    per_bird = [[mixture.logpdf(half).mean() for mixture in trained] for half in halves]
    return [fit(_birds(), k) for k in KS], np.array(per_bird)


def model_selection() -> LiveFigure:
    """Controls: k, covariance. Its model is the 4-D Mixture fitted to all standardised birds."""
    fig = Figure(figsize=SIZE, dpi=100, layout="constrained")
    panels = fig.subplot_mosaic("AB;AC", width_ratios=[1.35, 1])
    ax, fit_ax, bic_ax = panels.values()
    ax.set(xlim=(-2.5, 3.1), ylim=(-3.1, 3.2), aspect="equal", title="2 of the 4 measurements")
    ax.set(xlabel="bill length (standardised)", ylabel="bill depth (standardised)")
    fit_ax.set(title="log L per bird", xlim=(0.7, 6.3), xticks=KS)
    bic_ax.set(title="BIC: lower is better", xlim=(0.7, 6.3), xticks=KS, xlabel="K")
    fit_ax.set(ylim=(-4.7, -2.8), yticks=[-4.5, -4, -3.5, -3])
    bic_ax.set(ylim=(2450, 2950), yticks=[2500, 2700, 2900])
    for axes in (fit_ax, bic_ax):
        axes.grid(axis="y")
    points = coloured_dots(ax, 5)
    points.set_offsets(_birds()[:, SHOWN])
    ellipses = Ellipses(ax, COMPONENTS, radii=(2,), tint=0.08)
    look = {"marker": "o", "markersize": 5}
    curves = [line(fit_ax, LIKELIHOOD, **look), line(fit_ax, RIVAL, linestyle="--", **look)]
    curves.append(line(bic_ax, INK, **look))
    names = label(fit_ax, "training", LIKELIHOOD), label(fit_ax, "held out", RIVAL)
    cursors = [line(axes, FAINT, linewidth=12, alpha=0.6, zorder=1) for axes in (fit_ax, bic_ax)]
    winners = [
        dots(axes, colour, size=13, alpha=1, markerfacecolor="none", markeredgewidth=1.5)
        for axes, colour in ((fit_ax, LIKELIHOOD), (fit_ax, RIVAL), (bic_ax, INK))
    ]

    @live(
        fig,
        hint="Change K and the shape of Σ. A ring marks the K that each score prefers.",
        description="A mixture on the penguins, with its training, held-out and BIC scores by K.",
        k=slider("K", 3, KS[0], KS[-1], 1),
        covariance=ToggleButtons(options=MIXTURE_SHAPES),
    )
    def selection(k: int, covariance: str) -> Shown:
        fits, (training, held_out) = _scores(covariance)
        bic = np.array([fit.bic for fit in fits])
        best = training.argmax(), held_out.argmax(), bic.argmin()
        for curve, ring, scores, i in zip(
            curves, winners, (training, held_out, bic), best, strict=True
        ):
            curve.set_data(KS, scores)
            ring.set_data([KS[i]], [scores[i]])
        names[0].set_position((3.6, training[3] + 0.28))
        names[1].set_position((5.2, held_out[4] - 0.32))
        for cursor, axes in zip(cursors, (fit_ax, bic_ax), strict=True):
            cursor.set_data([k, k], axes.get_ylim())
        mixture = fits[k - 1].mixture
        points.set_facecolor(blend(mixture.responsibilities(_birds()), COMPONENTS))  # type: ignore[arg-type]
        ellipses.show(*(g.marginal(SHOWN) for g in mixture.components))
        return Shown(
            Number("Parameters", fits[k - 1].n_parameters, ".0f"),
            Number("Training", training[k - 1], colour=LIKELIHOOD),
            Number("Held out", held_out[k - 1], colour=RIVAL),
            Number("BIC", bic[k - 1], ".0f"),
            model=mixture,
        )

    return selection
