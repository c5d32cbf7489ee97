"""Figure 8b: EM on one unknown mean. The E step lifts a bound, and the M step climbs it."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from ...live import Clock, Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.em_fit import m_step
from ...models.mixture import Mixture
from ..marks import Area, blend, coloured_dots, dots, label, line
from ..motion import between, half_step
from ..style import DATA, INK, LIKELIHOOD, MODEL, POSTERIOR, figure
from ..views import FAITHFUL

WAITS = FAITHFUL.X[:, 1:]
GRID = np.linspace(38, 102, 97)
BOTTOM, RAIL = -1640, -1600
ITERATIONS = 7
REMARKS = (
    "M step: q is held, and μ₁ moves to the top of the bound. A gap opens.",
    "E step: μ₁ is held, and q becomes γ. The bound rises until it touches.",
)


def _mixture(mean: float) -> Mixture:
    """Only the first mean is unknown."""
    return Mixture([0.36, 0.64], [mean, 80], [8**2, 8**2])


def _stacked(values: np.ndarray) -> np.ndarray:
    """Each value's place in the pile of those equal to it, counting from a half."""
    return np.tril(values == values.T).sum(axis=1) - 0.5


def lower_bound() -> LiveFigure:
    """Controls: time (in half-steps), start. Its model is the Mixture on screen."""
    fig, (top, ax) = figure(2, 1, xlim=GRID[[0, -1]], grid={"height_ratios": [1, 2.3]})
    top.set(ylim=(0, 16), yticks=[0, 10], ylabel="count", xlabel="waiting time (min)")
    ax.set(ylim=(BOTTOM, -920), xlabel="μ₁ (min)", ylabel="log-likelihood")
    ax.yaxis.set_major_locator(MaxNLocator(4))
    points = coloured_dots(top, 4.5)
    points.set_offsets(np.c_[WAITS, _stacked(WAITS)])
    moving = Area(top, MODEL, tint=0.1)
    # Waits are whole minutes, so N times a density is an expected count.
    expected = len(WAITS) * _mixture(80).weights
    top.plot(GRID, expected[1] * _mixture(80).components[1].pdf(GRID[:, None]), color=DATA)
    scores = [_mixture(mean).log_likelihood(WAITS) for mean in GRID]
    ax.plot(GRID, scores, color=LIKELIHOOD, linewidth=3, label="log L")
    ax.plot([], [], color=POSTERIOR, label="lower bound")
    ax.legend(loc="upper right", borderaxespad=0)
    bound = line(ax, POSTERIOR)
    staircase = line(ax, DATA, linewidth=1.3)
    plumb = line(ax, MODEL, linewidth=1.2, linestyle=":")
    on_bound = dots(ax, POSTERIOR, size=11, alpha=1, zorder=5)
    on_curve = dots(ax, LIKELIHOOD, size=7, alpha=1, zorder=6)
    title = label(ax, weight="bold", size=15, transform=ax.transAxes)
    title.set_position((0.53, 0.91))
    clock = Clock(2 * ITERATIONS, speed=0.8)
    rail = ((40, 100), (RAIL, RAIL))
    handle = Handle(ax, (85, RAIL), "Start", colour=MODEL, axis="x", bounds=rail, anywhere=True)
    path: list[tuple[float, np.ndarray, float, float]] = []

    def link(values: Values, changed: set[str]) -> Values:
        if changed == {"time"}:
            return {}
        path.clear()
        clock.pause()
        return {} if "time" in changed else {"time": 0}

    def extend_path(mean: float) -> None:
        """Add μ₁, its γ, its log L, and the height at which the last bound arrived there."""
        mixture = _mixture(mean)
        gamma = mixture.responsibilities(WAITS)
        arrival = mixture.lower_bound(WAITS, path[-1][1] if path else gamma)
        path.append((mean, gamma, mixture.log_likelihood(WAITS), arrival))

    @live(
        fig,
        hint="Drag the start along the μ₁ axis: the bound always touches. Then press Step.",
        description="A lower bound touches the log-likelihood curve, is climbed, and is lifted.",
        link=link,
        time=clock,
        start=handle,
    )
    def climb(time: float, start: np.ndarray) -> Shown:
        index, progress = half_step(time)
        done, in_e_step = divmod(index, 2)
        while len(path) < done + 2:
            extend_path(m_step(WAITS, path[-1][1]).means[0, 0] if path else start[0])
        (old, old_gamma, *_), (new, new_gamma, *_) = path[done : done + 2]
        mean = new if in_e_step else old + progress * (new - old)
        q = between(old_gamma, new_gamma, progress * in_e_step)
        mixture = _mixture(mean)
        score, height = mixture.log_likelihood(WAITS), mixture.lower_bound(WAITS, q)

        # In one mean the bound is exactly a parabola, so three values give all of it.
        sides = [_mixture(mean + side).lower_bound(WAITS, q) for side in (-1, 1)]
        slope, curvature = (sides[1] - sides[0]) / 2, sum(sides) - 2 * height
        bound.set_data(GRID, height + (GRID - mean) * (slope + curvature * (GRID - mean) / 2))
        stairs = [(m, y) for m, _, top, arrival in path[: done + 1] for y in (arrival, top)]
        staircase.set_data(
            *np.transpose([*stairs, *[(new, path[done + 1][3])] * in_e_step, (mean, height)])
        )
        plumb.set_data([mean, mean], [BOTTOM, score])
        on_bound.set_data([mean], [height])
        on_curve.set_data([mean], [score])
        points.set_facecolor(blend(q, (MODEL, "#b4bbc3"), 1))  # type: ignore[arg-type]
        moving.show(GRID, expected[0] * mixture.components[0].pdf(GRID[:, None]))
        lifting = bool(in_e_step) or time == 0
        title.set(text="E step: touch" if lifting else "M step: climb")
        title.set_color(POSTERIOR if lifting else INK)
        return Shown(
            Number("μ₁", mean, ".1f", "min", MODEL),
            Number("log L", score, ".1f", colour=LIKELIHOOD),
            Number("Bound", height, ".1f", colour=POSTERIOR),
            Number("Gap", score - height, ".1f"),
            Note(REMARKS[lifting], lines=3),
            model=mixture,
        )

    return climb
