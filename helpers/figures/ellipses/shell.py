"""Figure 3d: how much of a Gaussian lies inside radius r, in any dimension."""

from functools import cache

import numpy as np

from ...live import Handle, LiveFigure, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ..marks import Area, dots, label, line
from ..style import DATA, FAINT, GOLD, MEAN, MODEL, MUTED, figure, slider

SAMPLES = 1000
LARGEST_D = 50
LARGEST_R = 10
KNOB_HEIGHT = 0.9
BINS = np.linspace(0, LARGEST_R, 41)
FINE_BINS = np.linspace(0, LARGEST_R, 201)
CIRCLE = np.r_[np.exp(1j * np.linspace(0, 2 * np.pi, 73)), complex(np.nan, np.nan)]


@cache
def _standard(d: int) -> Gaussian:
    return Gaussian(np.zeros(d), np.eye(d))


def _holding_95(values: Values) -> Values:
    return {"radius": (_standard(values["d"]).radius_holding(0.95), KNOB_HEIGHT)}


def mass_inside() -> LiveFigure:
    """Controls: d, radius (a point, whose first coordinate is r). Its model is N(0, I)."""
    fig, (disc, ax) = figure(1, 2, grid={"width_ratios": [1.25, 1]})
    disc.set(xlim=(-1, 1), ylim=(-1, 1), aspect="equal")
    disc.set_title("Each sample at its true radius", loc="center", pad=14)
    disc.set_axis_off()
    ax.set(xlim=(0, LARGEST_R), ylim=(0, 0.95), xticks=range(0, 11, 2), yticks=[0, 0.4, 0.8])
    ax.set(xlabel="radius r", ylabel="density of r", box_aspect=1.3)
    label(disc, "rings at r = 1, 2, 3, …", MUTED, animated=False).set_position((0, -1.12))

    noise = _standard(LARGEST_D).sample(SAMPLES)
    rings = line(disc, FAINT, linewidth=1, zorder=1)
    outside, inside = dots(disc, DATA, 3.8), dots(disc, MODEL, 3.8, alpha=0.7)
    boundary = line(disc, GOLD, linewidth=2.6, zorder=4)
    dots(disc, MEAN, 9, alpha=1, marker="+", markeredgewidth=1.8, zorder=5).set_data([0], [0])
    histogram = Area(ax, DATA, tint=0.15, linewidth=1)
    held = Area(ax, MODEL, tint=0.35, linewidth=0)
    curve, cut = line(ax, MODEL), line(ax, GOLD, linewidth=2.6)
    ax.plot([], [], color=DATA, linewidth=1, label="counted")
    ax.plot([], [], color=MODEL, label="by χ²")
    ax.legend(loc="lower center", bbox_to_anchor=(0.45, 1), ncols=2, columnspacing=0.8, borderpad=0)
    bounds = ((0, LARGEST_R), (KNOB_HEIGHT, KNOB_HEIGHT))

    @live(
        fig,
        hint="Drag the gold line to change the radius. Then raise the dimension d.",
        description="Samples inside and outside a radius, and the distribution of their radii.",
        presets={
            **{f"r = {r}": {"radius": (r, KNOB_HEIGHT)} for r in (1, 2, 3)},
            "Hold 95%": _holding_95,
            "d = 14": {"d": 14},
        },
        d=slider("d", 2, 1, LARGEST_D, 1),
        radius=Handle(
            ax, (1, KNOB_HEIGHT), "Radius", colour=GOLD, axis="x", bounds=bounds, anywhere=True
        ),
    )
    def shell(d: int, radius: np.ndarray) -> Shown:
        g, r = _standard(d), radius[0]
        radii = g.mahalanobis(noise[:, :d])
        zoom = 1 / (np.sqrt(d) + 2.3)
        bearings = np.arctan2(noise[:, 1] * (d > 1), noise[:, 0])
        points = zoom * radii * np.exp(1j * bearings)
        for mark, where in (
            (rings, np.outer(zoom * np.arange(1, 1 / zoom), CIRCLE).ravel()),
            (inside, points[radii <= r]),
            (outside, points[radii > r]),
            (boundary, zoom * r * CIRCLE),
        ):
            mark.set_data(where.real, where.imag)
        counted, _ = np.histogram(radii, BINS, density=True)
        histogram.show(BINS.repeat(2)[1:-1], counted.repeat(2))
        middles = (FINE_BINS[1:] + FINE_BINS[:-1]) / 2
        density = np.diff(g.mass_within(FINE_BINS)) / np.diff(FINE_BINS)
        curve.set_data(middles, density)
        within = np.linspace(0, r, 80)
        held.show(within, np.interp(within, middles, density))
        cut.set_data([r, r], [0, KNOB_HEIGHT])
        return Shown(
            Number("Radius r", r, colour=GOLD),
            Number("Inside, counted", 100 * (radii <= r).mean(), ".1f", "%"),
            Number("Inside, by χ²", 100 * g.mass_within(r), ".1f", "%", colour=MODEL),
            Number("Smallest r drawn", radii.min()),
            Number("√d", np.sqrt(d)),
            model=g,
        )

    return shell
