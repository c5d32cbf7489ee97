"""The layout that figures 4a and 4b share: people on the left, their height's density beside."""

import numpy as np

from ...live import Number
from ...models.gaussian import Gaussian
from ..marks import Area, dots, line
from ..style import CONDITIONAL, MODEL, SIZE, figure

HEIGHTS = np.linspace(134, 214, 201)  # cm
LEFT_PANEL, SIDE_PANEL = (0.11, 0.125, 0.62, 0.79), (0.77, 0.125, 0.22, 0.79)
BOX_ASPECT = LEFT_PANEL[3] * SIZE[1] / (LEFT_PANEL[2] * SIZE[0])


class HeightPanels:
    """`ax` has height on its vertical axis; `side` shows the marginal and one conditional."""

    def __init__(self, marginal: Gaussian, xlim: tuple[float, float], xlabel: str) -> None:
        self.fig, (self.ax, self.side) = figure(1, 2, grid={"sharey": True}, ylim=HEIGHTS[[0, -1]])
        # Placed by hand: an automatic layout cannot keep both an aspect and a shared height.
        self.fig.set_layout_engine(None)
        self.ax.set(position=LEFT_PANEL, xlim=xlim, xlabel=xlabel, ylabel="height x₁ (cm)")
        self.side.set(position=SIDE_PANEL, xlim=(0, 0.14), xlabel="density (/cm)")
        self.side.set_xticks([0, 0.1], ["0", "0.1"])
        self._marginal = marginal
        density = marginal.pdf(HEIGHTS)
        self.side.fill_betweenx(HEIGHTS, density, color=MODEL, alpha=0.13, linewidth=0)
        self.side.plot(density, HEIGHTS, color=MODEL)
        for y, text, colour in ((0.09, "p(x₁ | x₂)", CONDITIONAL), (0.02, "p(x₁)", MODEL)):
            self.side.text(
                1, y, text, color=colour, weight="bold", ha="right", transform=self.side.transAxes
            )
        self._curve = Area(self.side, CONDITIONAL, tint=0.22, sideways=True)
        self._bar = line(self.ax, CONDITIONAL, linewidth=6, zorder=10)
        self._centre = dots(self.ax, "white", size=5, alpha=1, zorder=11)

    def show(self, position: float, conditional: Gaussian) -> tuple[Number, ...]:
        """Draw the conditional, and its mean ± σ at `position`. Returns its read-out."""
        (mean,), (std,) = conditional.mean, conditional.std
        self._curve.show(HEIGHTS, conditional.pdf(HEIGHTS))
        self._bar.set_data([position, position], [mean - std, mean + std])
        self._centre.set_data([position], [mean])
        return (
            Number("Conditional mean", mean, ".1f", "cm", CONDITIONAL),
            Number("Conditional σ", std, ".2f", "cm", CONDITIONAL),
            Number("Marginal σ", self._marginal.std[0], ".2f", "cm", MODEL),
        )
