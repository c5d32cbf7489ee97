"""Figure 3a: one Σ, seen as sliders, as matrices and as an ellipse with its axes."""

import numpy as np
from ipywidgets import Checkbox

from ...live import Handle, LiveFigure, Matrix, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ..marks import Arrow, Ellipses, dots, label, line
from ..style import EIGEN, MEAN, MODEL, MUTED, figure, slider

VIEW = np.array([7.2, 4.8])
STD_RANGE = (0.3, 2.2)
LARGEST_RHO = 0.99
PRESETS: dict[str, list[list[float]]] = {
    "Σ = I": [[1, 0], [0, 1]],
    "diag(1, 1.8)": [[1, 0], [0, 1.8]],
    "[2 1; 1 3]": [[2, 1], [1, 3]],
    "[2 −1; −1 3]": [[2, -1], [-1, 3]],
}
QUARTER_TURN = np.array([[0, -1], [1, 0]])
UNIT_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])


def _sliders_for(g: Gaussian) -> Values:
    sigma1, sigma2 = g.std.clip(*STD_RANGE)
    return {
        "sigma1": sigma1,
        "sigma2": sigma2,
        "rho": g.correlation[0, 1].clip(-LARGEST_RHO, LARGEST_RHO),
    }


def _arrows_like(previous: np.ndarray | None, g: Gaussian) -> np.ndarray:
    """The semi-axes as rows, in the order and with the signs that stay nearest to `previous`."""
    lengths, directions = g.principal_axes()
    arrows = (directions * lengths).T
    if previous is None:
        return np.array([arrows[0], QUARTER_TURN @ directions[:, 0] * lengths[1]])
    before = previous / np.linalg.norm(previous, axis=1, keepdims=True)
    if np.isclose(*lengths):  # every direction is an axis of a circle
        return before * lengths[0]
    if abs(before[0] @ directions[:, 0]) < abs(before[0] @ directions[:, 1]):
        arrows = arrows[::-1]
    return arrows * np.where((arrows * before).sum(axis=1) < 0, -1, 1)[:, None]


def _arrows_after_drag(arrows: np.ndarray, moved: int, target: np.ndarray) -> np.ndarray:
    """The dragged arrow reaches for `target`. The other keeps its length and its right angle."""
    length = np.linalg.norm(target)
    direction = target / length if length else arrows[moved] / np.linalg.norm(arrows[moved])
    across = QUARTER_TURN @ direction * np.sign(np.linalg.det(arrows)) * (1 - 2 * moved)
    pair = [direction * max(length, 0.1), across * np.linalg.norm(arrows[1 - moved])]
    return np.array(pair[::-1] if moved else pair)


def covariance_explorer() -> LiveFigure:
    """Controls: sigma1, sigma2, rho, mean, tips, samples. Its model is the Gaussian on screen."""
    fig, ax = figure(
        xlim=(-VIEW[0], VIEW[0]), ylim=(-VIEW[1], VIEW[1]), aspect="equal", xlabel="x₁", ylabel="x₂"
    )
    ax.set(xticks=range(-6, 7, 2), yticks=range(-4, 5, 2))
    ax.grid()
    noise = np.random.default_rng(3).standard_normal((400, 2))
    cloud = dots(ax, alpha=0.45, size=4)
    box = line(ax, MUTED, linewidth=1.3, linestyle="--")
    ellipses = Ellipses(ax, tint=0.13)
    axes_arrows = [Arrow(ax, colour, width=3.2) for colour in EIGEN]
    names = [
        label(ax, f"√λ{i}", c, weight="bold", size=15) for i, c in zip("₁₂", EIGEN, strict=True)
    ]
    ax.plot([], [], color=MODEL, label="r = 1 and r = 2")
    ax.plot([], [], color=MUTED, linewidth=1.3, linestyle="--", label="μ ± σ")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0.2, borderpad=0)
    centre = Handle(ax, (0, 0), "Mean", colour=MEAN, size=11)
    tips = Handle(ax, np.eye(2), "Axis tip", colour=EIGEN, size=10)
    arrows = np.eye(2)

    def link(values: Values, changed: set[str]) -> Values:
        nonlocal arrows
        mean, sliders = values["mean"], {}
        if centre.moved is not None:  # a drag stops where the outer ellipse meets the edge
            room = VIEW - 2 * np.array([values["sigma1"], values["sigma2"]])
            mean = mean.clip(-room, room)
        if "tips" in changed:
            targets = values["tips"] - mean
            moved = int(np.linalg.norm(targets - arrows, axis=1).argmax())
            arrows = _arrows_after_drag(arrows, moved, targets[moved])
            sliders = _sliders_for(Gaussian(mean, np.eye(2)).transform(arrows.T))
        v = values | sliders
        afresh = not changed or {"sigma1", "sigma2", "rho"} <= changed
        g = Gaussian.from_std(mean, (v["sigma1"], v["sigma2"]), v["rho"])
        arrows = _arrows_like(None if afresh else arrows, g)
        return {**sliders, "mean": mean, "tips": mean + arrows}

    @live(
        fig,
        hint="Drag the centre or the tip of an axis, or move the sliders: each follows the other.",
        description="Samples of a two-dimensional Gaussian, with its ellipses and their two axes.",
        presets={name: _sliders_for(Gaussian([0, 0], cov)) for name, cov in PRESETS.items()},
        link=link,
        sigma1=slider("σ₁", 1.9, *STD_RANGE),
        sigma2=slider("σ₂", 1.6, *STD_RANGE),
        rho=slider("ρ", 0.6, -LARGEST_RHO, LARGEST_RHO),
        samples=Checkbox(True, description="Show samples"),
        mean=centre,
        tips=tips,
    )
    def explorer(
        sigma1: float, sigma2: float, rho: float, samples: bool, mean: np.ndarray, tips: np.ndarray
    ) -> Shown:
        g = Gaussian.from_std(mean, (sigma1, sigma2), rho)
        cloud.set_data(*g.from_noise(noise).T)
        cloud.set_visible(samples)
        box.set_data(*(mean + UNIT_SQUARE * g.std).T)
        ellipses.show(g)
        lengths = np.linalg.norm(tips - mean, axis=1)
        for arrow, name, tip, length in zip(axes_arrows, names, tips, lengths, strict=True):
            direction = (tip - mean) / length
            arrow.show(mean, tip - 0.1 * direction)
            name.set_position(tip + direction * [0.95, 0.7])
        dx, dy = (tips - mean)[lengths.argmax()]
        angle = np.nan if np.isclose(*lengths) else round(np.degrees(np.arctan2(dy, dx)), 1) % 180
        return Shown(
            Matrix("Σ", g.cov, colour=MODEL),
            Matrix("Λ = Σ⁻¹", g.precision),
            Number("λ₁", lengths[0] ** 2, colour=EIGEN[0]),
            Number("λ₂", lengths[1] ** 2, colour=EIGEN[1]),
            Number("Major axis", angle, ".1f", "°" if np.isfinite(angle) else ""),
            model=g,
        )

    return explorer
