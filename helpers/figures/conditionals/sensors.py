"""Figure 4c: a prior over a boat's position, times one or two sensors, is the posterior."""

import numpy as np
from ipywidgets import Checkbox
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ...live import Handle, LiveFigure, Matrix, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ...models.linear_gaussian import LinearGaussian
from ..marks import Area, Arrow, Ellipses, dots, line
from ..style import LIKELIHOOD, POSTERIOR, PRIOR, SKY, figure, slider

BOAT = Gaussian([-1, -1], [[4, 2], [2, 3]])
VIEW = 6  # km
NOISE_RANGE = (0.25, 1.5)
REACH = VIEW - 2 * NOISE_RANGE[1]  # keeps an arrow's tip in view
READINGS = np.linspace(-8, 8, 161)
COLOURS = (LIKELIHOOD, SKY)
STARTS = ((2, -3), (-3, 1))


def _direction(degrees: float) -> np.ndarray:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


class _Sensor:
    """One sensor's marks: its likelihood as a band on the map, and its p(y) at the side."""

    def __init__(self, ax: Axes, side: Axes, index: int) -> None:
        number, colour = index + 1, COLOURS[index]
        self._bands = PolyCollection([], facecolors=[colour] * 2, alpha=0.14, animated=True)
        ax.add_collection(self._bands, autolim=False)
        self._centre = line(ax, colour, linewidth=1.5)
        self._arrow = Arrow(ax, colour, width=2)
        self._evidence = Area(side, colour)
        self._stem = line(side, colour, marker="o", markevery=[1], markersize=8, linewidth=1.5)
        bounds = [(-REACH, REACH)] * 2
        self.reading = Handle(ax, STARTS[index], f"Reading {number}", colour=colour, bounds=bounds)
        self.tip = Handle(ax, (0, 0), f"Direction and noise {number}", colour=colour, size=8)

    def set_visible(self, visible: bool) -> None:
        self.reading.visible = self.tip.visible = visible
        evidence = self._evidence.outline, self._evidence.fill, self._stem
        for artist in (self._bands, self._centre, self._arrow, *evidence):
            artist.set_visible(visible)

    def show(self, a: np.ndarray, y: float, noise: float, evidence: Gaussian) -> None:
        point, along = self.reading.value, 3 * VIEW * np.array([-a[1], a[0]])
        ends = np.array([point - along, point + along])
        self._centre.set_data(*ends.T)
        self._bands.set_verts(
            [np.vstack([ends - r * noise * a, ends[::-1] + r * noise * a]) for r in (1, 2)]
        )
        self._arrow.show(point, self.tip.value - 0.12 * a)
        self._evidence.show(READINGS, evidence.pdf(READINGS))
        self._stem.set_data([y, y], [0, float(evidence.pdf(y))])


def _link_tips(values: Values, changed: set[str]) -> Values:
    """An arrow points along its sensor's direction, and is two standard deviations long."""
    linked: Values = {}
    if changed in ({"angle2"}, {"noise2"}):  # or these sliders would seem to do nothing
        linked["second"] = True
    for i in "12":
        reading, angle, noise = (values[name + i] for name in ("reading", "angle", "noise"))
        if "tip" + i in changed:
            east, north = values["tip" + i] - reading
            angle = round(np.degrees(np.arctan2(north, east)))
            noise = np.clip(np.hypot(east, north) / 2, *NOISE_RANGE)
        tip = reading + 2 * noise * _direction(angle)
        linked |= {"angle" + i: angle, "noise" + i: noise, "tip" + i: tip}
    return linked


def prior_times_sensor() -> LiveFigure:
    """Controls: reading1, tip1, angle1, noise1, second, and those four again ending in 2.

    A reading is any point on its band's centre line. The model is the posterior.
    """
    fig, (ax, side) = figure(1, 2, grid={"width_ratios": [2, 1]})
    ax.set(xlim=(-VIEW, VIEW), ylim=(-VIEW, VIEW), aspect="equal")
    ax.set(xlabel="east x₁ (km)", ylabel="north x₂ (km)")
    side.set(xlim=READINGS[[0, -1]], ylim=(0, 0.34), xticks=[-5, 0, 5], yticks=[0, 0.1, 0.2, 0.3])
    side.set(xlabel="reading y (km)", ylabel="p(y) (per km)", box_aspect=2)
    for radius in (1, 2):
        outline = BOAT.ellipse(radius=radius).T
        ax.fill(*outline, color=PRIOR, alpha=0.08)
        ax.plot(*outline, color=PRIOR, linewidth=1.5)
    ax.plot(*BOAT.mean, "o", color=PRIOR, markersize=6)
    names = {"prior": PRIOR, "sensor 1": COLOURS[0], "sensor 2": COLOURS[1], "posterior": POSTERIOR}
    for name, colour in names.items():
        ax.plot([], [], color=colour, linewidth=4, label=name)
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderpad=0).set_in_layout(False)
    sensors = [_Sensor(ax, side, i) for i in range(2)]
    ellipses = Ellipses(ax, POSTERIOR, tint=0.22)
    centre = dots(ax, POSTERIOR, size=7, alpha=1, zorder=4)
    one: Values = {"reading1": STARTS[0], "angle1": 0, "noise1": 0.5, "second": False}
    both = {**one, "reading2": STARTS[1], "angle2": 90, "noise2": 0.5, "second": True}

    @live(
        fig,
        hint="Drag the large knob to move the reading; the arrow's tip sets direction and noise.",
        description="A prior ellipse over a boat's position, a band for each sensor's reading and "
        "the smaller posterior where they overlap. Beside them, each reading's density.",
        presets={
            "Crossed": both,
            "Parallel": {**both, "reading2": (0, 3), "angle2": 0},
            "Noisy": {**one, "noise1": NOISE_RANGE[1]},
        },
        link=_link_tips,
        angle1=slider("φ₁°", 0, -180, 180, 1, COLOURS[0]),
        noise1=slider("s₁", 0.5, *NOISE_RANGE, colour=COLOURS[0]),
        second=Checkbox(False, description="Use sensor 2"),
        angle2=slider("φ₂°", 90, -180, 180, 1, COLOURS[1]),
        noise2=slider("s₂", 0.5, *NOISE_RANGE, colour=COLOURS[1]),
        reading1=sensors[0].reading,
        tip1=sensors[0].tip,
        reading2=sensors[1].reading,
        tip2=sensors[1].tip,
    )
    def boat(second: bool, **values: np.ndarray) -> Shown:
        used = "12" if second else "1"
        A = np.array([_direction(float(values["angle" + i])) for i in used])
        noise = np.array([values["noise" + i] for i in used])
        y = (A * [values["reading" + i] for i in used]).sum(axis=1)
        model = LinearGaussian(BOAT, A, 0, np.diag(noise**2))
        evidence, posterior = model.evidence(), model.posterior(y)
        sensors[1].set_visible(second)
        for i in range(len(used)):
            sensors[i].show(A[i], y[i], noise[i], evidence.marginal([i]))
        ellipses.show(posterior)
        centre.set_data(*posterior.mean[:, None])
        return Shown(
            Number("Reading y₁", y[0], unit="km", colour=COLOURS[0]),
            Number("Variance of y₁", evidence.cov[0, 0], unit="km²", colour=COLOURS[0]),
            Number("Mean", posterior.mean, unit="km", colour=POSTERIOR),
            Matrix("S", posterior.cov, colour=POSTERIOR),
            model=posterior,
        )

    return boat
