"""Figure 2c: height and weight beside the product of their marginals, as the cloud turns."""

import numpy as np
from ipywidgets import ToggleButtons

from ... import datasets
from ...live import Handle, LiveFigure, Matrix, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ..marks import Ellipses, dots, label, line
from ..style import INK, LIKELIHOOD, MODEL, MUTED, RIVAL, figure, slider

VIEWS = {"cm and kg": 51, "standardised": 4.2}  # half the width of a panel
TICKS = {"cm and kg": (40, 90), "standardised": (4, 0.7)}  # of a panel, and of the curve
ARM = 0.74  # the length of the turning axes, as a share of the view
BELL_HEIGHT = 0.06
BETWEEN_TICKS = -14  # an axis's name sits in line with its numbers, to leave the panels more room
STANDARD = Gaussian(0, 1)
ACROSS = np.linspace(-1, 1, 81)


def _clockwise(degrees: float) -> np.ndarray:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def _marginal_curves(g: Gaussian, view: float) -> np.ndarray:
    """Both bells as one path, standing on the bottom edge and on the left edge."""
    widths = g.std[:, None] / view
    first, second = view * (BELL_HEIGHT * STANDARD.pdf(ACROSS / widths) / widths - 1)
    return np.array([[*view * ACROSS, np.nan, *second], [*first, np.nan, *view * ACROSS]])


def rotate_the_cloud() -> LiveFigure:
    """Controls: angle, units, grip, marker. Its model is the Gaussian of the turned points."""
    X = datasets.body().select("height", "weight").X
    raw = Gaussian.fit(X)
    clouds = dict(zip(VIEWS, (X - raw.mean, (X - raw.mean) / raw.std), strict=True))
    fits = {units: Gaussian.fit(cloud) for units, cloud in clouds.items()}
    strangers = np.random.default_rng(4).permutation(len(X))

    fig, spare = figure()
    spare.remove()
    left, right, below = fig.subplot_mosaic("LR;BB", height_ratios=[4.1, 1]).values()
    left.set_title("Real people", color=MODEL)
    right.set_title("Product of the marginals", color=RIVAL)
    left.set(aspect="equal")
    left.set_ylabel("y₂", labelpad=BETWEEN_TICKS - 10)
    right.set(aspect="equal")
    right.tick_params(labelleft=False)
    people, shuffled = (dots(ax, size=3.2, alpha=0.5) for ax in (left, right))
    tilted, upright = Ellipses(left, MODEL), Ellipses(right, RIVAL)
    bells = [line(ax, MUTED, linewidth=1.4) for ax in (left, right)]
    arms = line(left, INK, linewidth=1.1, zorder=4)
    arm_names = [label(left, name) for name in ("height", "weight")]

    below.set(xlim=(0, 90), ylabel="Cov")
    below.set_xticks(range(0, 91, 15), ["φ = 0°", *(f"{turn}°" for turn in range(15, 91, 15))])
    below.tick_params(axis="y", pad=10)
    below.axhline(0, color=MUTED, linewidth=1)
    turns = np.linspace(0, 90, 31)
    (curve,) = below.plot([], [], color=MODEL)
    grip = Handle(left, (0, 0), "Weight axis", colour=INK, size=10)
    marker = Handle(below, (0, 0), "Angle", colour=MODEL, size=10, axis="x", anywhere=True)
    units_drawn = ""

    def draw_background(units: str) -> None:
        view, (tick, cov_tick) = VIEWS[units], TICKS[units]
        for ax in (left, right):
            ax.set(xlim=(-view, view), ylim=(-view, view))
            ax.set_xlabel(f"y₁ ({units})", labelpad=BETWEEN_TICKS)
            ax.set(xticks=[-tick, tick], yticks=[-tick, tick])
        covariances = [fits[units].transform(_clockwise(turn)).cov[0, 1] for turn in turns]
        curve.set_data(turns, covariances)
        reach = 1.25 * np.abs(covariances).max()
        below.set(ylim=(-reach, reach), yticks=[-cov_tick, 0, cov_tick])

    def link(values: Values, changed: set[str]) -> Values:
        nonlocal units_drawn
        angle, units = values["angle"], values["units"]
        if units != units_drawn:
            draw_background(units_drawn := units)
        if "grip" in changed:
            angle = np.degrees(np.arctan2(*values["grip"])).clip(0, 90)
        elif "marker" in changed:
            angle = values["marker"][0]
        Q = _clockwise(angle)
        return {
            "angle": angle,
            "grip": ARM * VIEWS[units] * Q[:, 1],
            "marker": (angle, fits[units].transform(Q).cov[0, 1]),
        }

    @live(
        fig,
        hint="Turn the black knob and compare the panels. Ellipses outline each fitted Gaussian.",
        description="Height and weight, turned by an angle, beside the same values paired at "
        "random. A curve below shows the covariance at each angle.",
        presets={"Zero covariance": lambda values: {"angle": fits[values["units"]].angle}},
        link=link,
        angle=slider("φ (°)", 0, 0, 90, step=0.1),
        units=ToggleButtons(options=list(VIEWS)),
        grip=grip,
        marker=marker,
    )
    def rotation(angle: float, units: str, grip: np.ndarray, marker: np.ndarray) -> Shown:
        Q, view = _clockwise(angle), VIEWS[units]
        y = clouds[units] @ Q.T
        full = fits[units].transform(Q)
        product = Gaussian(full.mean, np.diag(full.cov.diagonal()))
        people.set_data(*y.T)
        shuffled.set_data(y[:, 0], y[strangers, 1])
        tilted.show(full)
        upright.show(product)
        marginals = _marginal_curves(full, view)
        for bell in bells:
            bell.set_data(*marginals)
        tips = ARM * view * Q.T * [[0.85], [1]]  # height varies less, and has the shorter arm
        arms.set_data(*np.array([tips[0], (0, 0), tips[1]]).T)
        arm_names[0].set_position(tips[0] + (0.1 * view * Q[0, 0], -0.1 * view))
        arm_names[1].set_position(tips[1] + (0, 0.17 * view))
        digits = ".2f" if units == "standardised" else ".1f"
        return Shown(
            Matrix("Σ", full.cov, digits, colour=MODEL),
            Matrix("Product", product.cov, digits, colour=RIVAL),
            Number("Correlation ρ", full.correlation[0, 1]),
            Number("log L lost", (full.logpdf(y) - product.logpdf(y)).sum(), ".1f", "", LIKELIHOOD),
            model=full,
        )

    return rotation
