"""Figure 5d: a Dirichlet posterior over three-faced dice, and what it says of the next roll."""

import numpy as np

from ...live import LiveFigure, Note, Number, Shown, Values, live
from ...models.dirichlet import Dirichlet
from ...models.multinomial import dice_mle
from ..marks import Bars, dots
from ..simplex import Simplex, to_plane
from ..style import INK, LIKELIHOOD, POSTERIOR, PRIOR, figure, slider

LEVELS = (0.1, 0.4, 0.8)
MISSING = np.full(3, np.nan)


def _state(alpha: float, n1: int, n2: int, n3: int) -> Values:
    return {"alpha": alpha, "n1": n1, "n2": n2, "n3": n3}


def dirichlet_die() -> LiveFigure:
    """Controls: alpha, n1, n2, n3. Its model is the posterior, a Dirichlet."""
    fig, (ax, side) = figure(1, 2, grid={"width_ratios": [3, 1]})
    simplex = Simplex(ax, POSTERIOR)
    edged = {"markeredgecolor": "white", "markeredgewidth": 1.2, "zorder": 5}
    marks = {
        "MLE": dots(ax, LIKELIHOOD, 22, 1, marker="*", **edged),
        "mode": dots(ax, "white", 9, 1, marker="D", **edged | {"markeredgecolor": INK}),
        "mean": dots(ax, INK, 12, 1, **edged),
    }
    key = ax.legend(marks.values(), marks, loc="upper left", borderaxespad=0, handletextpad=0.3)
    for handle in key.legend_handles:
        handle.set_animated(False)
    side.set(xlim=(0.4, 3.6), ylim=(0, 1.02), xticks=[1, 2, 3], yticks=[0, 0.5, 1], box_aspect=2.6)
    side.set(xlabel="face", ylabel="chance on the next roll")
    bars, stars = Bars(side, POSTERIOR, alpha=0.75), dots(side, LIKELIHOOD, 18, 1, marker="*")
    stars.set(clip_on=False, **edged)

    @live(
        fig,
        hint="Face 2 has not come up. Change the prior's α, and then the counts.",
        description="A triangle of all three-faced dice, shaded by the posterior, beside the "
        "chance of each face on the next roll. Only the MLE gives the unseen face no chance.",
        presets={
            "Flat prior": _state(1, 4, 0, 1),
            "Nearly fair": _state(10, 4, 0, 1),
            "α = ½": _state(0.5, 3, 0, 1),
            "No rolls": {"n1": 0, "n2": 0, "n3": 0},
        },
        alpha=slider("α", 2.0, 0.3, 10, 0.1, PRIOR),
        n1=slider("n₁", 4, 0, 20, 1),
        n2=slider("n₂", 0, 0, 20, 1),
        n3=slider("n₃", 1, 0, 20, 1),
    )
    def belief(alpha: float, n1: int, n2: int, n3: int) -> Shown:
        counts = [n1, n2, n3]
        posterior = Dirichlet([alpha] * 3).update(counts)
        density = posterior.pdf(simplex.theta)
        # Capped, because a density that is infinite on an edge would leave the rest white.
        darkest = min(density.max(), 3 * float(posterior.pdf(posterior.mean)))
        simplex.show(density / darkest, LEVELS)
        mle = dice_mle(counts) if any(counts) else MISSING
        mode = posterior.mode if posterior.has_mode else MISSING
        for mark, theta in zip(marks.values(), (mle, mode, posterior.mean), strict=True):
            mark.set_data(*to_plane(theta)[:, None])
        bars.show(posterior.predictive())
        stars.set_data([1, 2, 3], mle)
        return Shown(
            Number("α + n", posterior.alpha, ".1f", colour=POSTERIOR),
            Number("Mean", posterior.mean, colour=POSTERIOR),
            Number("Mode", mode),
            Number("MLE", mle, colour=LIKELIHOOD),
            Note("The peak is inside." if posterior.has_mode else "No interior mode.", lines=1),
            model=posterior,
        )

    return belief
