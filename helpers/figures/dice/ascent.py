"""Figure 1e: gradient ascent on softmax scores walks to n / N, if its steps are short enough."""

from functools import lru_cache

import numpy as np

from ...live import Clock, Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.multinomial import dice_gradient_ascent, dice_log_likelihood, dice_mle
from ..marks import dots, line
from ..simplex import Simplex, to_plane, to_theta
from ..style import INK, LIKELIHOOD, MODEL, figure, slider

COUNTS = (5, 3, 2)
STEPS = 30
CLOSE = 1e-4  # a gap in log-likelihood that counts as having arrived
GAPS = (1e-6, 100)


@lru_cache(maxsize=1)
def _walk(step_size: float, start: tuple[float, ...]) -> tuple[np.ndarray, np.ndarray]:
    """Each θ on the way, and how far its log-likelihood falls short of the maximum."""
    path = dice_gradient_ascent(COUNTS, step_size, STEPS, start)
    return path, dice_log_likelihood(dice_mle(COUNTS), COUNTS) - dice_log_likelihood(path, COUNTS)


def _remark(path: np.ndarray, gaps: np.ndarray) -> str:
    if gaps[-1] < CLOSE:
        return f"It arrives in {np.flatnonzero(np.r_[1, gaps] >= CLOSE)[-1]} steps."
    before, last = np.diff(path[-3:], axis=0)
    return "It overshoots, to and fro." if before @ last < 0 else "It crawls."


def _inside(values: Values, _: set[str]) -> Values:
    theta = to_theta(values["start"])
    if theta.min() < 0.01:  # softmax reaches no edge
        theta = 0.97 * theta + 0.01
    return {"start": to_plane(theta)}


def gradient_ascent() -> LiveFigure:
    """Controls: step_size, time, start. Its model is θ after `time` whole steps."""
    fig, (ax, side) = figure(1, 2, grid={"width_ratios": [2.4, 1]})
    theta_hat = dice_mle(COUNTS)
    simplex = Simplex(ax, LIKELIHOOD)
    gap = dice_log_likelihood(theta_hat, COUNTS) - dice_log_likelihood(simplex.theta, COUNTS)
    simplex.show(0.55 * np.exp(-gap), 0.55 * np.array([0.01, 0.1, 0.5]))
    for artist in ax.get_children():
        artist.set_animated(False)
    ax.plot(*to_plane(theta_hat), "*", color="white", markersize=22, markeredgecolor=INK)

    side.set(yscale="log", ylim=GAPS, xlim=(0, STEPS), xlabel="Step", title="Gap in log L")
    side.set_yticks([1e-6, 1e-4, 0.01, 1, 100], ["10⁻⁶", "10⁻⁴", "0.01", "1", "100"])
    side.set(xticks=[0, 15, 30], box_aspect=2)
    side.minorticks_off()
    side.grid(axis="y")
    trail = line(ax, MODEL, linewidth=1.5, marker="o", markersize=4.5)
    curve = line(side, MODEL)
    walker = dots(ax, MODEL, size=9, alpha=1)

    @live(
        fig,
        hint="Change the step size η, or drag the black starting point. Play replays the walk.",
        description="The steps of gradient ascent across the triangle of three-faced dice, and "
        "their distance in log-likelihood from the maximum.",
        presets={
            name: {"step_size": size, "time": STEPS}
            for name, size in {"Timid": 0.1, "Brisk": 3, "Bold": 6}.items()
        },
        link=_inside,
        step_size=slider("η", 1, 0.1, 10, 0.1),
        time=Clock(STEPS, speed=4, value=STEPS),
        start=Handle(ax, to_plane([0.05, 0.15, 0.8]), "Start", size=11, anywhere=True),
    )
    def ascent(step_size: float, time: float, start: np.ndarray) -> Shown:
        path, gaps = _walk(step_size, tuple(to_theta(start)))
        step, points = int(time), to_plane(path)
        x, y = (np.interp(time, range(STEPS + 1), axis) for axis in points.T)
        trail.set_data(*np.vstack([points[: step + 1], [x, y]]).T)
        walker.set_data([x], [y])
        curve.set_data(range(step + 1), gaps[: step + 1].clip(GAPS[0] / 100))
        return Shown(
            Number("Step", step, ".0f"),
            Number("θ", path[step], colour=MODEL),
            Number("n / N", theta_hat, colour=LIKELIHOOD),
            Number("Gap in log L", gaps[step], ".4f"),
            Note(_remark(path, gaps), lines=1, strong=True),
            model=path[step],
        )

    return ascent
