"""Figure 1a: the frequencies of a loaded die settle on its probabilities."""

import numpy as np
from ipywidgets import FloatLogSlider
from matplotlib.patches import Polygon

from ... import datasets
from ...live import LiveFigure, Note, Number, Shown, live
from ...models.multinomial import dice_mle, dice_standard_error, roll_counts, roll_frequency
from ..marks import Bars, dots, label, line
from ..style import FAINT, LIKELIHOOD, MUTED, TRUTH, figure
from .die import FAIR, SUBSCRIPTS, DraggedDie, tops

LOADED = [0.1, 0.15, 0.1, 0.1, 0.2, 0.35]
FEWEST, MOST = 10, 20_000
CHECKPOINTS = np.unique(np.geomspace(FEWEST, MOST, 200).round().astype(int))
SEED = 5


def loaded_die() -> LiveFigure:
    """Controls: N, bars. Its model is the estimate θ̂ after N rolls."""
    fig, (left, right) = figure(1, 2, grid={"sharey": True, "width_ratios": [1.1, 1]})
    die = DraggedDie(left, LOADED, TRUTH)
    estimate = Bars(left, LIKELIHOOD, alpha=0.7)
    truth = Bars(left, "none", edgecolors=TRUTH, linewidths=1.5, linestyles="--")
    left.plot([], [], color=TRUTH, linestyle="--", linewidth=1.5, label="truth θ")
    left.plot([], [], "s", color=LIKELIHOOD, alpha=0.7, markersize=10, label="n / N")
    above = {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0, "borderpad": 0.2}
    left.legend(ncols=2, columnspacing=1, handletextpad=0.4, **above)

    right.set(xscale="log", xlim=(FEWEST, MOST), xlabel="Rolls N")
    right.set_xticks([10, 100, 1000, 10_000], ["10", "100", "1,000", "10⁴"])
    right.minorticks_off()
    right.grid(axis="y")
    right.plot([], [], "s", color=FAINT, markersize=10, label="± 2 standard errors")
    right.legend(handletextpad=0.4, **above)
    funnel = right.add_artist(Polygon([[1, 0]], color=FAINT, alpha=0.7, lw=0, animated=True))
    level = line(right, TRUTH, linewidth=1.5, linestyle="--")
    future = line(right, LIKELIHOOD, linewidth=1.2, alpha=0.3)
    past = line(right, LIKELIHOOD)
    now = dots(right, LIKELIHOOD, size=10, alpha=1, clip_on=False)
    name = label(right, colour=LIKELIHOOD, weight="bold", ha="right")
    name.set_position((MOST, 0.57))

    @live(
        fig,
        hint="Slide N to roll the die more often. Drag the black dots to load it differently.",
        description="A die's true probabilities beside the shares of its faces in N rolls, and "
        "one face's share settling as N grows.",
        presets={
            "Fair": tops(FAIR),
            "Loaded": tops(LOADED),
            "Like Wolf's": tops(dice_mle(datasets.wolf_die())),
        },
        link=die.link,
        N=FloatLogSlider(
            100, min=1, max=np.log10(MOST), step=0.01, description="N", readout_format=".0f"
        ),
        bars=die.handle,
    )
    def loaded(N: float, bars: np.ndarray) -> Shown:
        N, theta, k = round(N), die.theta, die.face
        counts = roll_counts(theta, N, SEED)
        theta_hat = dice_mle(counts)
        estimate.show(theta_hat)
        truth.show(theta)

        shares = roll_frequency(theta, MOST, k, SEED)
        so_far = np.append(CHECKPOINTS[CHECKPOINTS < N], N)
        future.set_data(CHECKPOINTS, shares[CHECKPOINTS - 1])
        past.set_data(so_far, shares[so_far - 1])
        now.set_data([N], [min(theta_hat[k], right.get_ylim()[1])])
        level.set_data([FEWEST, MOST], [theta[k]] * 2)
        n = CHECKPOINTS[[*range(0, len(CHECKPOINTS), 5), -1]]
        reach = 2 * dice_standard_error(theta, n)[:, k]
        funnel.set_xy(np.c_[np.r_[n, n[::-1]], theta[k] + np.r_[reach, -reach[::-1]]])
        name.set_text(f"face {k + 1}")
        return Shown(
            Number(f"Count n{SUBSCRIPTS[k]}", counts[k], ",.0f"),
            Number(f"Share n{SUBSCRIPTS[k]} / N", theta_hat[k], ".3f", colour=LIKELIHOOD),
            Number(f"Truth θ{SUBSCRIPTS[k]}", theta[k], ".3f"),
            Number("Standard error", dice_standard_error(theta, N)[k], ".4f", colour=MUTED),
            Note("The right panel follows the bar that you moved last.", MUTED),
            model=theta_hat,
        )

    return loaded
