"""Figure 1c: at the constrained maximum, the gradient is λ times the constraint's normal."""

from functools import lru_cache

import numpy as np
from ipywidgets import Checkbox

from ...live import Clock, Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.multinomial import dice_direct_ascent, dice_gradient, dice_log_likelihood, dice_mle
from ..marks import Arrow, Bars, Contours, dots, label, line
from ..style import CONSTRAINT, INK, LIKELIHOOD, MUTED, figure, slider

VIEW, NEAREST, FARTHEST = 1.4, 0.05, 1.2
GRID = VIEW * np.linspace(0.05, 1, 60) ** 2  # finer near the axes, where the curves bend
LEVELS = np.arange(-6, 6) * 0.2  # per roll, from the constrained maximum
STEPS_PER_TICK, TICKS = 8, 10
TOP_SLOPE = 30


@lru_cache(maxsize=1)
def _climb(counts: tuple[int, int], start: tuple[float, float], constrained: bool) -> np.ndarray:
    """The way uphill, as far as the picture goes."""
    path = dice_direct_ascent(counts, start, STEPS_PER_TICK * TICKS, constrained=constrained)
    return path[path.max(axis=1) <= FARTHEST]


def _remark(theta: np.ndarray, slopes: np.ndarray, constrained: bool) -> Note:
    if not constrained:
        text = "Both slopes are always positive: there is no top."
        return Note(text if theta.sum() <= 1.005 else "Ever higher, but θ is no longer a die.")
    if np.ptp(slopes) < 0.02 * slopes.mean():
        return Note("Aligned: both slopes equal λ = N.", CONSTRAINT, strong=True)
    return Note(f"log L rises faster with θ{'₁₂'[slopes.argmax()]}, so give it more.")


def lagrange_multiplier() -> LiveFigure:
    """Controls: n1, n2, constrained, time, point. Its model is the point (θ₁, θ₂)."""
    fig, (ax, side) = figure(1, 2, grid={"width_ratios": [3.1, 1]})
    ticks = [0, 0.5, 1]
    ax.set(xlim=(0, VIEW), ylim=(0, VIEW), xticks=ticks, yticks=ticks, aspect="equal")
    ax.set(xlabel="θ₁", ylabel="θ₂", title="Level curves of log L")
    curves = Contours(ax, GRID, GRID, LIKELIHOOD, linewidths=1, alpha=0.3)
    own_curve = Contours(ax, GRID, GRID, LIKELIHOOD, linewidths=2)
    rule = line(ax, CONSTRAINT, linewidth=3)
    rule.set_data([0, 1], [1, 0])
    label(ax, "θ₁ + θ₂ = 1", CONSTRAINT, rotation=-45).set_position((0.46, 0.42))
    summit = dots(ax, LIKELIHOOD, size=15, alpha=1, marker="*", zorder=5)
    trail = line(ax, INK, linewidth=1.5, linestyle=":")
    gradient_arrow, normal_arrow = Arrow(ax, LIKELIHOOD, 3.4), Arrow(ax, CONSTRAINT, 2.6)
    gradient_name = label(ax, "∇log L", LIKELIHOOD, weight="bold", size=15)
    normal_name = label(ax, "(1, 1)", CONSTRAINT, weight="bold")

    side.set(xlim=(0.4, 2.6), ylim=(0, TOP_SLOPE), yticks=[0, 10, 20, 30], title="Slopes")
    side.set_xticks([1, 2], ["n₁/θ₁", "n₂/θ₂"])
    slope_bars = Bars(side, LIKELIHOOD, alpha=0.7)
    total = line(side, CONSTRAINT, linestyle="--")
    total_name = label(side, "N", CONSTRAINT, weight="bold", size=15)
    start, clock = (0.28, 0.72), Clock(TICKS, speed=2)

    @lru_cache(maxsize=1)
    def show_landscape(counts: tuple[int, int]) -> np.ndarray:
        """Move what depends on the counts alone, and return log L on the grid."""
        plane, theta_hat = np.stack(np.meshgrid(GRID, GRID), axis=-1), dice_mle(counts)
        surface, N = dice_log_likelihood(plane, counts, constrained=False), sum(counts)
        curves.show(surface, dice_log_likelihood(theta_hat, counts) + N * LEVELS)
        summit.set_data(*theta_hat[:, None])
        total.set_data([0.4, 2.6], [N, N])
        total_name.set_position((1.5, N + 1.3))
        return surface

    def path_for(values: Values) -> np.ndarray:
        return _climb((values["n1"], values["n2"]), start, values["constrained"])

    def link(values: Values, changed: set[str]) -> Values:
        nonlocal start
        if changed == {"time"}:
            path = path_for(values)
            steps = np.arange(len(path)) / STEPS_PER_TICK
            return {"point": [np.interp(values["time"], steps, axis) for axis in path.T]}
        x, y = values["point"]
        if values["constrained"]:
            x = np.clip((1 + x - y) / 2, NEAREST, 1 - NEAREST)
            y = 1 - x
        start = (x, y)
        clock.pause()
        return {"point": start, "time": 0}

    bounds = [(NEAREST, FARTHEST)] * 2

    @live(
        fig,
        hint="Drag the point until the arrows align. Then drop the constraint and press Play.",
        description="Level curves of a coin's log-likelihood, the line on which θ sums to 1, and a "
        "point that carries the gradient and the line's normal.",
        presets={"Go to n / N": lambda v: {"point": dice_mle([v["n1"], v["n2"]])}},
        link=link,
        n1=slider("n₁", 7, 1, 10, 1),
        n2=slider("n₂", 3, 1, 10, 1),
        constrained=Checkbox(True, description="Keep θ₁ + θ₂ = 1"),
        time=clock,
        point=Handle(ax, start, "θ", bounds=bounds, anywhere=True),
    )
    def lagrange(n1: int, n2: int, constrained: bool, time: float, point: np.ndarray) -> Shown:
        counts = (n1, n2)
        slopes = dice_gradient(point, counts)
        height = dice_log_likelihood(point, counts, constrained=False)
        own_curve.show(show_landscape(counts), height)
        rule.set_alpha(1 if constrained else 0.25)
        path = _climb(counts, start, constrained) if time else point[None]
        trail.set_data(*np.vstack([path[: int(time * STEPS_PER_TICK) + 1], point]).T)

        # Arrows show direction alone. The bars beside them show size.
        uphill, normal = slopes / np.linalg.norm(slopes), np.sqrt([0.5, 0.5])
        reach = min(0.36, *((VIEW - 0.05 - point) / uphill))
        gradient_arrow.show(point, point + reach * uphill)
        beyond = point + (reach + np.array([0.18, 0.07])) * uphill  # the name is wide and low
        beyond[1] += 0.09 * (beyond[0] > VIEW - 0.15)  # no room past the tip, so sit above it
        gradient_name.set_position(beyond.clip((0.17, 0.05), (VIEW - 0.15, VIEW)))
        normal_arrow.show(point, point + 0.21 * normal)
        aside = [0.16, 0.22] if uphill[0] > 1.02 * uphill[1] else [0.27, 0.05]
        normal_name.set_position(point + aside)
        normal_arrow.set_visible(constrained)
        normal_name.set_visible(constrained)

        slope_bars.show(slopes)
        return Shown(
            Number("θ", point),
            Number("∇log L", slopes, ".1f", colour=LIKELIHOOD),
            Number("log L", height, colour=MUTED),
            _remark(point, slopes, constrained),
            model=point,
        )

    return lagrange
