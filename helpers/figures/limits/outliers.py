"""Figures 6c and 6d: a Gaussian and a t, refitted as their outliers are dragged."""

import numpy as np
from ipywidgets import FloatLogSlider

from ... import datasets
from ...live import Handle, LiveFigure, Number, Shown, live
from ...models.gaussian import Gaussian
from ...models.student_t import StudentT
from ..marks import Area, Ellipses, dots, label, line
from ..style import DATA, LIKELIHOOD, MODEL, MUTED, RIVAL, figure

TIMES = (-70, 70)
BINS = np.arange(TIMES[0] + 0.5, TIMES[1], 3)
FINE = np.linspace(*TIMES, 281)
PEAK = 0.135
COOLEST_DWARF = 3.6  # log temperature: the four stars below it are giants
MASS = 0.8


def _dof_slider() -> FloatLogSlider:
    look = {"description": "ν", "readout_format": ".1f", "style": {"handle_color": RIVAL}}
    return FloatLogSlider(3, min=0, max=2, step=0.01, **look)


def stray_timing() -> LiveFigure:
    """Controls: dof, stray (a point, whose first coordinate is the time). Its model is the t."""
    data = datasets.newcomb()
    lowest, *others = np.sort(data.X[:, 0])
    fig, (ax, below) = figure(2, 1, grid={"height_ratios": [2.4, 1], "sharex": True}, xlim=TIMES)
    ax.set(ylim=(0, PEAK), yticks=[0, 0.05, 0.1], ylabel="density (per ns)")
    below.set(ylim=(-0.15, 2.15), yticks=[0, 1, 2], xlabel=data.labels[0], ylabel="weight")
    bars = Area(ax, DATA, 0.3, linewidth=0)
    bell, heavy = line(ax, MODEL, label="Gaussian"), line(ax, RIVAL, label="Student’s t")
    centres = [line(ax, colour, linewidth=1.5, linestyle="--") for colour in (MODEL, RIVAL)]
    ax.legend(handles=[bell, heavy], loc="upper left")
    below.axhline(1, color=MODEL)
    say, timings = line(below, RIVAL), dots(below, MUTED, 5.5, zorder=4)
    marked, name = dots(below, LIKELIHOOD, 9, 1, zorder=5), label(ax, "stray", LIKELIHOOD)

    @live(
        fig,
        hint="Drag the stray timing and watch the two centres. Then raise ν.",
        description="A Gaussian and a t fitted to Newcomb's timings, and each timing's weight.",
        presets={
            "Bring it in": {"stray": (round(np.median(others)), 0)},
            "As measured": {"stray": (lowest, 0)},
            "ν = 100": {"dof": 100},
        },
        dof=_dof_slider(),
        stray=Handle(ax, (lowest, 0), "Stray timing", colour=LIKELIHOOD, axis="x", anywhere=True),
    )
    def timing(dof: float, stray: np.ndarray) -> Shown:
        x = np.r_[stray[0], others]
        g, t = Gaussian.fit(x), StudentT.fit(x, dof)
        counts, _ = np.histogram(x, BINS)
        bars.show(BINS.repeat(2)[1:-1], (counts / len(x) / np.diff(BINS)).repeat(2))
        for curve, centre, fit, at in zip(
            (bell, heavy), centres, (g, t), (g.mean, t.loc), strict=True
        ):
            curve.set_data(FINE, fit.pdf(FINE))
            centre.set_data(at.repeat(2), [0, PEAK])
        weights = t.weights(x)
        say.set_data(FINE, t.weights(FINE))
        timings.set_data(x, weights)
        marked.set_data(x[:1], weights[:1])
        name.set_position((x[0].clip(TIMES[0] + 7, TIMES[1] - 7), 0.016))
        return Shown(
            Number("Stray timing", x[0], ".1f", colour=LIKELIHOOD),
            Number("Its weight in the t", weights[0], ".3f", colour=LIKELIHOOD),
            Number("Gaussian μ", g.mean[0], colour=MODEL),
            Number("Gaussian σ", g.std[0], colour=MODEL),
            Number("t centre μ", t.loc[0], colour=RIVAL),
            Number("t scale s", np.sqrt(t.scale[0, 0]), colour=RIVAL),
            model=t,
        )

    return timing


def giant_stars() -> LiveFigure:
    """Controls: dof, giants (four points). Its model is the t."""
    data = datasets.stars()
    is_giant = data.X[:, 0] < COOLEST_DWARF
    measured, others = data.X[is_giant], data.X[~is_giant]
    fig, ax = figure(xlim=(3.3, 5.1), ylim=(3.2, 6.9), xlabel=data.labels[0], ylabel=data.labels[1])
    cloud = ax.scatter(*others.T, color=MUTED, alpha=0.75, linewidths=0, animated=True, zorder=4)
    outlines = Ellipses(ax, (MODEL, RIVAL), mass=MASS, tint=0.09, linewidths=2.4)
    ax.plot([], [], color=MODEL, label=f"Gaussian, {MASS:.0%}")
    ax.plot([], [], color=RIVAL, label=f"Student’s t, {MASS:.0%}")
    ax.plot([], [], "o", color=MUTED, label="size: its weight")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, columnspacing=1, borderpad=0)
    name = label(ax, "giants", LIKELIHOOD)
    label_gap = np.array([0, 0.25])
    brought_in = measured - measured.mean(axis=0) + others.mean(axis=0)

    @live(
        fig,
        hint="Drag the four giants and watch each ellipse's tilt. Then raise ν.",
        description="The ellipses of a Gaussian and a t fitted to 47 stars, four of them giants.",
        presets={
            "Bring them in": {"giants": brought_in},
            "As measured": {"giants": measured},
            "ν = 100": {"dof": 100},
        },
        dof=_dof_slider(),
        giants=Handle(
            ax, measured, "Giant", colour=LIKELIHOOD, size=10, bounds=((3.4, 5), (3.4, 6.5))
        ),
    )
    def stars(dof: float, giants: np.ndarray) -> Shown:
        X = np.vstack([giants, others])
        g, t = Gaussian.fit(X), StudentT.fit(X, dof)
        outlines.show(g, t)
        cloud.set_sizes(45 * t.weights(others))
        name.set_position(giants[giants[:, 1].argmax()] + label_gap)
        return Shown(
            Number("Gaussian ρ", g.correlation[0, 1], "+.2f", colour=MODEL),
            Number("Student’s t ρ", t.correlation[0, 1], "+.2f", colour=RIVAL),
            Number("Giants’ mean weight", t.weights(giants).mean(), colour=LIKELIHOOD),
            Number("Gaussian log L", g.logpdf(X).sum(), ".1f", colour=MODEL),
            Number("Student’s t log L", t.logpdf(X).sum(), ".1f", colour=RIVAL),
            model=t,
        )

    return stars
