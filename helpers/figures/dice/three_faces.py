"""Figure 1d: the likelihood of every three-faced die at once."""

import numpy as np

from ...live import Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.multinomial import dice_gradient, dice_log_likelihood, dice_mle
from ..marks import dots
from ..simplex import Simplex, to_plane, to_theta
from ..style import INK, LIKELIHOOD, figure, slider

LEVELS = (0.01, 0.1, 0.5)


def _counts(n1: int, n2: int, n3: int, times: int = 1) -> Values:
    return {"n1": n1, "n2": n2, "n3": n3, "times": times}


def three_faces() -> LiveFigure:
    """Controls: n1, n2, n3, times, probe. Its model is θ̂, or None while there are no rolls."""
    fig, ax = figure()
    simplex = Simplex(ax, LIKELIHOOD)
    key = fig.colorbar(simplex.image, shrink=0.75, aspect=22, ticks=[0, 0.1, 0.5, 1], format="%g")
    key.set_label("Likelihood ÷ its maximum")
    key.ax.collections[-1].set_edgecolor("face")  # or a canvas shows seams between the shades
    key.outline.set_visible(False)  # type: ignore[operator]
    summit = dots(
        ax, "white", 19, 1, marker="*", markeredgecolor=INK, markeredgewidth=1.3, zorder=5
    )
    ax.legend([summit], ["θ̂ = n / N"], loc="upper left").legend_handles[0].set_animated(False)

    @live(
        fig,
        hint="Change the counts, or multiply them all. Drag the black dot to try another die.",
        description="A triangle of all three-faced dice, shaded by their likelihood.",
        presets={
            "10 rolls": _counts(5, 3, 2),
            "200 rolls": _counts(5, 3, 2, 20),
            "Unseen face": _counts(4, 0, 1),
        },
        link=lambda values, _: {"probe": to_plane(to_theta(values["probe"]))},
        n1=slider("n₁", 5, 0, 10, 1),
        n2=slider("n₂", 3, 0, 10, 1),
        n3=slider("n₃", 2, 0, 10, 1),
        times=slider("×", 1, 1, 20, 1),
        probe=Handle(ax, to_plane([1 / 3] * 3), "Your die", size=11, anywhere=True),
    )
    def triangle(n1: int, n2: int, n3: int, times: int, probe: np.ndarray) -> Shown:
        counts, theta = times * np.array([n1, n2, n3]), to_theta(probe)
        if counts.any():
            theta_hat = dice_mle(counts)
            best, slopes = dice_log_likelihood(theta_hat, counts), dice_gradient(theta_hat, counts)
            ratio = np.exp(dice_log_likelihood(theta, counts) - best)
            simplex.show(np.exp(dice_log_likelihood(simplex.theta, counts) - best), LEVELS)
            remark = "Inside: all slopes equal N." if counts.all() else "On an edge: a slope is 0."
        else:
            theta_hat = slopes = np.full(3, np.nan)
            ratio, remark = 1, "No rolls: all dice tie."
            simplex.show(np.ones(simplex.theta.shape[:2]))
        summit.set_data(*to_plane(theta_hat)[:, None])
        return Shown(
            Number("N", counts.sum(), ".0f"),
            Number("θ̂", theta_hat, colour=LIKELIHOOD),
            Number("Slopes at θ̂", slopes, ".0f", colour=LIKELIHOOD),
            Number("Your θ", theta),
            Number("Yours ÷ maximum", ratio, ".3f"),
            Note(remark, lines=1),
            model=theta_hat if counts.any() else None,
        )

    return triangle
