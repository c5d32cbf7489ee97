"""Figure 1b: no die explains the counts better than n / N."""

import numpy as np
from ipywidgets import Checkbox

from ...live import LiveFigure, Note, Number, Shown, live
from ...models.multinomial import dice_log_likelihood, dice_mle
from ..marks import Bars, dots, label, line
from ..style import LIKELIHOOD, MODEL, figure
from .die import FACES, FAIR, SUBSCRIPTS, TALLEST, DraggedDie, tops

COUNTS = np.array([3, 2, 4, 1, 2, 8])
HEIGHTS = TALLEST * np.linspace(0.002, 1, 120) ** 2
FLOOR = -40


def _remark(gap: float) -> str:
    if np.isinf(gap):
        return "Impossible: this die never shows a face that came up."
    if gap < 0.005:
        return "Level with n / N. Can you get above it?"
    odds = f"{np.exp(gap):.3g}" if gap < 6 else "over 400"
    return f"n / N makes the rolls {odds} times as probable."


def beat_the_mle() -> LiveFigure:
    """Controls: shares, bars. Its model is your θ."""
    fig, (left, right) = figure(1, 2, grid={"width_ratios": [1.15, 1]})
    theta_hat = dice_mle(COUNTS)
    best = float(dice_log_likelihood(theta_hat, COUNTS))
    die = DraggedDie(left, FAIR, MODEL)
    left.set_title("Your die, and the counts")
    for face, count in enumerate(COUNTS, start=1):
        label(left, f"{count}", size=15, weight="bold", animated=False).set_position((face, 0.555))
    yours = Bars(left, MODEL, alpha=0.35)
    marks = line(left, LIKELIHOOD, linewidth=3)
    marks.set_data((FACES[:, None] + [-0.35, 0.35, np.nan]).ravel(), theta_hat.repeat(3))

    right.set(xlim=(0, TALLEST + 0.02), ylim=(FLOOR, -30.5), xticks=[0, 0.2, 0.4])
    right.set(xlabel="Height of that bar", ylabel="Log-likelihood", title="Moving one bar")
    right.axhline(best, color=LIKELIHOOD)
    right.text(0.02, best + 0.2, "log L at n / N", color=LIKELIHOOD, weight="bold")
    curve = line(right, MODEL)
    shortfall = line(right, MODEL, linewidth=1.3, linestyle=":")
    now = dots(right, MODEL, size=10, alpha=1, clip_on=False)
    name = label(right, colour=MODEL, weight="bold", ha="right")
    name.set_position((TALLEST, FLOOR + 0.5))

    @live(
        fig,
        hint="Drag the bars to lift the blue dot. Can you get it above the orange line?",
        description="Bars for a die of your own, and its log-likelihood below that of n / N.",
        presets={
            "Exaggerate": tops([0.12, 0.07, 0.21, 0.03, 0.07, 0.5]),
            "No fours": tops([0.15, 0.1, 0.2, 0, 0.1, 0.45]),
            "n / N": tops(theta_hat),
        },
        link=die.link,
        shares=Checkbox(False, description="Mark n / N"),
        bars=die.handle,
    )
    def challenge(shares: bool, bars: np.ndarray) -> Shown:
        theta, height = die.theta, die.theta[die.face]
        score = float(dice_log_likelihood(theta, COUNTS))
        yours.show(theta)
        marks.set_visible(shares)
        scores = dice_log_likelihood(die.with_height(HEIGHTS), COUNTS)
        curve.set_data(HEIGHTS, scores.clip(2 * FLOOR))
        now.set_data([height], [max(score, FLOOR)])
        now.set_marker("o" if score > FLOOR else "v")
        shortfall.set_data([height] * 2, [max(score, FLOOR), best])
        name.set_text(f"θ{SUBSCRIPTS[die.face]}")
        return Shown(
            Number("Your log L", score, colour=MODEL),
            Number("log L at n / N", best, colour=LIKELIHOOD),
            Number("Gap", best - score),
            Note(_remark(best - score), lines=2),
            model=theta,
        )

    return challenge
