"""Figure 4a: a cut through the joint density of height and weight is the conditional."""

import numpy as np

from ...datasets import body
from ...live import Handle, LiveFigure, Note, Number, Shown, live
from ...models.gaussian import Gaussian
from ...models.linear_gaussian import LinearGaussian
from ..marks import Ellipses, dots, line
from ..style import CONDITIONAL, EIGEN, INK, MUTED, slider
from .height_panels import BOX_ASPECT, HEIGHTS, HeightPanels

# A kilogram is as long on screen as a centimetre, or the major axis would not look like one.
WEIGHTS = 27 + np.array([0, np.ptp(HEIGHTS) / BOX_ASPECT])
CUT_RANGE = (40, 110)  # kg
HANDLE_HEIGHT = 138  # cm
LARGEST_RHO = 0.95


def cut_through_joint() -> LiveFigure:
    """Controls: cut (its first coordinate is the weight), rho. Its model is p(height | weight)."""
    people = body().select("height", "weight").X
    fit = Gaussian.fit(people)
    fitted_rho = fit.correlation[0, 1]
    panels = HeightPanels(fit.marginal([0]), tuple(WEIGHTS), "weight x₂ (kg)")
    ax = panels.ax
    cloud = dots(ax, alpha=0.45, size=4)
    cloud.set_data(*people.T[::-1])
    ellipses = Ellipses(ax, linewidths=1.2, tint=0.08)
    touching = line(ax, INK, linewidth=1.4, linestyle=":")
    major_axis = line(ax, EIGEN[0], linewidth=1.8, linestyle="--", zorder=4)
    mean_line = line(ax, CONDITIONAL, zorder=5)
    knife = line(ax, INK, linewidth=1.3, zorder=6)
    ax.plot([], [], color=CONDITIONAL, label="conditional mean")
    ax.plot([], [], color=EIGEN[0], linewidth=1.8, linestyle="--", label="major axis")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderpad=0, columnspacing=1.2)

    @live(
        panels.fig,
        hint="Drag the cut left and right, and watch the width of the purple curve.",
        description="A Gaussian over weight and height, cut at one weight. Beside it, the "
        "conditional density of height is narrower than the marginal.",
        presets={
            "50 kg": {"cut": (50, HANDLE_HEIGHT)},
            "110 kg": {"cut": (110, HANDLE_HEIGHT)},
            "ρ = 0": {"rho": 0},
            "ρ = 0.4": {"rho": 0.4},
            "ρ = 0.95": {"rho": LARGEST_RHO},
        },
        rho=slider("ρ", fitted_rho, -LARGEST_RHO, LARGEST_RHO),
        cut=Handle(
            ax,
            (90, HANDLE_HEIGHT),
            "Cut",
            axis="x",
            bounds=np.array([CUT_RANGE, HEIGHTS[[0, -1]]]),
            anywhere=True,
            step=1,
        ),
    )
    def cut_figure(rho: float, cut: np.ndarray) -> Shown:
        weight = cut[0]
        joint = Gaussian.from_std(fit.mean[::-1], fit.std[::-1], rho)  # in the order of the axes
        height_from_weight = LinearGaussian.from_joint(joint, [0])
        conditional = height_from_weight.likelihood(weight)
        slope = height_from_weight.A.item()
        run, rise = joint.principal_axes()[1][:, 0]
        for mark, gradient in ((mean_line, slope), (major_axis, rise / run)):
            mark.set_data(WEIGHTS, joint.mean[1] + gradient * (WEIGHTS - joint.mean[0]))
        ellipses.show(joint)
        radius = float(joint.mahalanobis([weight, *conditional.mean]))
        touching.set_data(*joint.ellipse(radius=radius).T)
        knife.set_data([weight, weight], HEIGHTS[[0, -1]])
        is_fit = abs(rho - fitted_rho) < 0.005
        cloud.set_visible(is_fit)
        remark = f"Fitted to these {len(people)} people." if is_fit else "An imagined population."
        return Shown(
            Number("Weight x₂", weight, ".1f", "kg"),
            *panels.show(weight, conditional),
            Number("Mean's slope", slope, unit="cm/kg", colour=CONDITIONAL),
            Number("Axis's slope", rise / run, unit="cm/kg", colour=EIGEN[0]),
            Note(remark, MUTED, lines=1),
            model=conditional,
        )

    return cut_figure
