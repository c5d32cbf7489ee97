"""Figure 7d: roll the die, then draw from the Gaussian that it names."""

import math

import numpy as np
from ipywidgets import Checkbox, Dropdown
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from ...live import Clock, Handle, LiveFigure, Number, Shown, Values, live
from ...models.mixture import Mixture
from ...models.multinomial import dice_mle
from ..marks import Bars, Ellipses, dots, label, line
from ..motion import between, half_step
from ..style import DATA, FAINT, INK, MUTED, RIVAL, SIZE, TRUTH
from ..views import PENGUINS
from .penguins import COLOURS, FACES, frame, penguin_mixture

MOST, SEED = 500, 2
PIPS = [[0.0], [-0.45, 0.45], [-0.5, 0, 0.5]]
LIGHTEST = 0.02


class _Die:
    """One face of a three-sided die, or a blank."""

    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2), aspect="equal")
        ax.set_axis_off()
        self._body = FancyBboxPatch((-0.7, -0.7), 1.4, 1.4, "round,pad=0.3", animated=True, lw=0)
        ax.add_artist(self._body)
        self._pips = dots(ax, "white", size=13, alpha=1)

    def show(self, k: int | None) -> None:
        self._body.set_facecolor(FAINT if k is None else COLOURS[k])
        diagonal = [] if k is None else PIPS[k]
        self._pips.set_data(diagonal, diagonal)


def _weighted_sums(mixture: Mixture, n: int) -> np.ndarray:
    """The rival recipe: one draw from every component, added up with the weights."""
    draws = [g.sample(MOST, rng=k)[:n] for k, g in enumerate(mixture.components)]
    return np.tensordot(mixture.weights, draws, 1)


def roll_and_draw() -> LiveFigure:
    """Controls: time (two per point), labels, beside, bars. Its model is the Mixture on screen."""
    fitted = penguin_mixture()
    fig = Figure(figsize=SIZE, dpi=100, layout="constrained")
    panels = fig.subplot_mosaic("AC;BC", width_ratios=[1, 3.2], height_ratios=[1, 2.4])
    die_ax, bar_ax, ax = (panels[name] for name in "ABC")
    die_ax.set_title("Roll z", loc="center", weight="bold")
    die = _Die(die_ax)
    bar_ax.set(xlim=(0.4, 3.6), ylim=(0, 1), xticks=FACES, yticks=[0, 0.5, 1], xlabel="face z")
    bar_ax.set_ylabel("share of rolls")
    tally = Bars(bar_ax, COLOURS, alpha=0.7)
    truth = Bars(bar_ax, "none", edgecolors=TRUTH, linewidths=1.5, linestyles="--")
    bar_ax.plot([], [], color=TRUTH, linestyle="--", linewidth=1.5, label="π")
    bar_ax.legend(loc="upper left", borderaxespad=0.4, borderpad=0, handletextpad=0.3)
    ax.set_title("Draw x from that Gaussian", weight="bold")
    frame(ax)
    outlines = Ellipses(ax, COLOURS, radii=(2,), tint=0, linewidths=1)
    outlines.show(*fitted.components)
    outlines.artist.set_animated(False)
    chosen = [Ellipses(ax, colour, tint=0.12, zorder=1) for colour in COLOURS]
    clouds = [dots(ax, colour, size=5.5, alpha=0.75) for colour in COLOURS]
    others = dots(ax, RIVAL, size=5, alpha=0.9, marker="x", markeredgewidth=1.3)
    others_name = label(ax, ha="right", weight="bold")
    others_name.set_position((237, 31))
    throw = line(ax, INK, linewidth=1.5, zorder=5, marker="o", markersize=9, markevery=[1])
    clock = Clock(2 * MOST, value=2 * 150)
    weights = fitted.weights
    room = ((1, 3), (LIGHTEST, 1 - 2 * LIGHTEST))
    knobs = Handle(bar_ax, np.c_[FACES, weights], "Weight", size=9, axis="y", bounds=room)

    def link(values: Values, changed: set[str]) -> Values:
        nonlocal weights
        if changed and "bars" not in changed:
            return {}
        heights = values["bars"][:, 1].copy()
        if len(heights) != 3:
            knobs.value = np.c_[FACES, weights]
            raise ValueError(f"bars must hold 3 points (face, weight), not {len(heights)}.")
        if knobs.moved is not None:  # the other faces share what is left
            rest = np.arange(3) != knobs.moved
            heights[rest] *= (1 - heights[knobs.moved]) / heights[rest].sum()
        weights = heights / heights.sum()
        return {"bars": np.c_[FACES, weights]}

    @live(
        fig,
        hint="Press Clear, then Step to roll and Step to draw. Drag a black dot to load the die.",
        description="A die chooses one of three Gaussians, and a new penguin is drawn from it.",
        presets={
            "Clear": {"time": 0},
            "100 more": lambda values: {"time": min(2 * (values["time"] // 2 + 100), clock.max)},
        },
        link=link,
        time=clock,
        labels=Checkbox(True, description="Show the labels"),
        beside=Dropdown(options=["nothing", "real birds", "weighted sums"], description="Add"),
        bars=knobs,
    )
    def generation(time: float, labels: bool, beside: str, bars: np.ndarray) -> Shown:
        mixture = Mixture(weights, fitted.means, fitted.covs)
        X, z = mixture.sample_with_labels(MOST, SEED)
        index, progress = half_step(time)
        turn, drawing = divmod(index, 2)
        rolled, drawn = int((time + 1) // 2), int(time // 2)
        face = z[turn] if rolled > turn else None
        tumbling = int(9 * progress) % 3 if time else None
        die.show(tumbling if face is None else face)
        counts = np.bincount(z[:rolled], minlength=3)
        tally.show(dice_mle(counts) if rolled else counts)
        truth.show(weights)
        for k, (cloud, ellipses) in enumerate(zip(clouds, chosen, strict=True)):
            cloud.set_data(*X[:drawn][z[:drawn] == k].T)
            cloud.set_color(COLOURS[k] if labels else DATA)
            ellipses.show(fitted.components[k])
            ellipses.artist.set_visible(labels and k == face)
        mean = fitted.means[z[turn]]
        throw.set_data(*np.transpose([mean, between(mean, X[turn], progress)]))
        throw.set_visible(labels and bool(drawing))

        real = beside == "real birds"
        others.set_data(*(_weighted_sums(mixture, drawn) if "sums" in beside else PENGUINS.X).T)
        others_name.set_text(f"× {beside}")
        for mark in (others, others_name):
            mark.set(visible=beside != "nothing", color=INK if real else RIVAL)
        # A single step is slow enough to follow; playing on gathers pace.
        clock.speed = max(1.5, time / 4) if clock.goal == math.inf else 1.5
        return Shown(
            Number("Points", drawn, ".0f"),
            Number("π", weights),
            Number("Rolls", counts, ".0f", colour=MUTED),
            model=mixture,
        )

    return generation
