"""Figure 7b: shape a mixture of two Gaussians by hand, against the score that EM reaches."""

import numpy as np
from matplotlib.figure import Figure

from ...live import Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.em_fit import fit_mixture
from ...models.gaussian import Gaussian
from ...models.mixture import Mixture
from ..marks import Area, Ellipses, blend, coloured_dots, dots, line
from ..style import COMPONENTS, FAINT, INK, LIKELIHOOD, MUTED, SIZE, slider
from ..views import FAITHFUL

COLOURS = COMPONENTS[:2]
LOW, HIGH = np.transpose([FAITHFUL.xlim, FAITHFUL.ylim])
SHORTEST_ARM = np.array([0.2, 3])
WORST, BEST = -1400, -1110  # the ends of the gauge
LENGTHS = np.linspace(*FAITHFUL.xlim, 120)
GUESS = Mixture([0.5, 0.5], [(2.3, 60), (4, 76)], [np.diag([0.2, 49]), np.diag([0.25, 49])])
REMARKS = {
    1: "As good as EM, to within 1. Well done.",
    10: "Close. Check the weight and the tilts.",
    np.inf: "Place the means first, then shape the ellipses.",
}


def _arms_of(mixture: Mixture) -> np.ndarray:
    """From each mean to its two knobs on the ellipse r = 2: twice the Cholesky columns."""
    return np.array([2 * g.cholesky.T for g in mixture.components])


def _controls_for(mixture: Mixture) -> Values:
    sides, tops = (mixture.means[:, None] + _arms_of(mixture)).swapaxes(0, 1)
    return {"weight": mixture.weights[0], "means": mixture.means, "sides": sides, "tops": tops}


def _mixture(weight: float, means: np.ndarray, arms: np.ndarray) -> Mixture:
    return Mixture([weight, 1 - weight], means, arms.mT @ arms / 4)


def mixture_by_hand() -> LiveFigure:
    """Controls: weight, means, sides, tops. Its model is the Mixture on screen."""
    X = FAITHFUL.X
    best = fit_mixture(X, 2, start=GUESS)
    single = float(Gaussian.fit(X).logpdf(X).sum())
    fig = Figure(figsize=SIZE, dpi=100, layout="constrained")
    panels = fig.subplot_mosaic("AC;BC", width_ratios=[22, 1], height_ratios=[1, 3.4])
    top, ax, gauge = (panels[name] for name in "ABC")
    FAITHFUL.frame(ax)
    top.set(xlim=FAITHFUL.xlim, ylim=(0, 0.85), yticks=[0, 0.5], xticklabels=[], ylabel="density")
    top.hist(X[:, 0], 15, range=(1.5, 5.25), density=True, color=FAINT, histtype="stepfilled")
    gauge.set(xlim=(-1, 1), ylim=(WORST, BEST), xticks=[], facecolor="#f1f3f5")
    gauge.set_title("log L", color=LIKELIHOOD, weight="bold")
    gauge.set_yticks([single, best.log_likelihood], ["one\nGaussian", "EM"])
    gauge.yaxis.tick_right()
    gauge.spines[:].set_visible(False)
    gauge.hlines([single, best.log_likelihood], -1, 1, INK, linewidth=1.5)
    column = line(gauge, LIKELIHOOD, linewidth=7, solid_capstyle="butt")
    level = dots(gauge, LIKELIHOOD, size=13, alpha=1, clip_on=False)
    parts = [Area(top, colour, tint=0.2, linewidth=0) for colour in COLOURS]
    total = line(top, INK, linewidth=1.8)
    points = coloured_dots(ax, 5)
    points.set_offsets(X)
    ellipses = Ellipses(ax, COLOURS, tint=0.08)
    rods = line(ax, MUTED, linewidth=1.2, linestyle=":")
    placed, arms = _controls_for(GUESS), _arms_of(GUESS)
    handles = {
        "means": Handle(ax, placed["means"], "Mean", colour=COLOURS, size=14),
        "sides": Handle(ax, placed["sides"], "Width and tilt", colour=COLOURS, size=9),
        "tops": Handle(ax, placed["tops"], "Height", colour=COLOURS, size=9, axis="y"),
    }

    def link(values: Values, changed: set[str]) -> Values:
        nonlocal placed
        for name, handle in handles.items():
            if len(values[name]) != 2:
                handle.value = placed[name]
                raise ValueError(f"{name} must hold 2 points, not {len(values[name])}.")
        means = values["means"]
        if not changed or "sides" in changed:
            arms[:, 0] = values["sides"] - means
        if not changed or "tops" in changed:
            arms[:, 1, 1] = (values["tops"] - means)[:, 1]
        arms[:, [0, 1], [0, 1]] = np.maximum(arms.diagonal(axis1=1, axis2=2), SHORTEST_ARM)
        # A mean stops where one of its knobs would leave the axes.
        means = means.clip(LOW - arms.min(axis=1).clip(max=0), HIGH - arms.max(axis=1)).clip(LOW)
        placed = {"means": means, "sides": means + arms[:, 0], "tops": means + arms[:, 1]}
        return placed

    def swap(values: Values) -> Values:
        return {"weight": 1 - values["weight"], **{name: values[name][::-1] for name in handles}}

    @live(
        fig,
        hint="Drag each mean, and its two small knobs to stretch and tilt it. Raise log L.",
        description="Two Gaussians to shape over Old Faithful's eruptions, with their score.",
        presets={"EM's fit": _controls_for(best.mixture), "Swap labels": swap},
        link=link,
        weight=slider("π₁", 0.5, 0.02, 0.98, colour=COLOURS[0]),
        **handles,
    )
    def by_hand(weight: float, means: np.ndarray, sides: np.ndarray, tops: np.ndarray) -> Shown:
        mixture = _mixture(weight, means, arms)
        score = mixture.log_likelihood(X)
        ellipses.show(*mixture.components)
        points.set_facecolor(blend(mixture.responsibilities(X), COLOURS, 0.6))  # type: ignore[arg-type]
        rods.set_data(*np.hstack([sides, means, tops, np.full((2, 2), np.nan)]).reshape(-1, 2).T)
        lengths = mixture.marginal([0])
        density = lengths.pdf(LENGTHS)
        total.set_data(LENGTHS, density)
        for part, share in zip(parts, lengths.responsibilities(LENGTHS).T, strict=True):
            part.show(LENGTHS, share * density)
        column.set_data([0, 0], [WORST, max(score, WORST)])
        level.set_data([0], [max(score, WORST)])
        level.set_marker("o" if score >= WORST else "v")
        gap = best.log_likelihood - score
        return Shown(
            Number("π", mixture.weights),
            Number("Your log L", score, ".1f", colour=LIKELIHOOD),
            Number("EM", best.log_likelihood, ".1f"),
            Number("One Gaussian", single, ".1f", colour=MUTED),
            Number("Still to gain", gap, ".1f"),
            Note(next(text for limit, text in REMARKS.items() if gap < limit)),
            model=mixture,
        )

    return by_hand
