"""Figure 3c: round noise is stretched, rotated and shifted into any Gaussian."""

import numpy as np
from ipywidgets import ToggleButtons
from matplotlib.axes import Axes

from ...live import Clock, Handle, LiveFigure, Matrix, Note, Shown, Values, live
from ...models.gaussian import Gaussian
from ..marks import Arrow, Ellipses, dots, label, line
from ..motion import eased
from ..style import EIGEN, FAINT, MEAN, MODEL, MUTED, figure, slider

STAGES = ("noise w", "stretched", "rotated", "shifted: x")
STEPS = {
    "Sample": ("Stretch by √λ₁ and √λ₂", "Rotate by U", "Shift by μ"),
    "Whiten": ("Divide by √λ₁ and √λ₂", "Rotate back by Uᵀ", "Subtract μ"),
}
SPOTS = np.column_stack([np.arange(4) * 17.0, np.zeros(4)])  # the centres of the thumbnails
NOISE = Gaussian((0, 0), np.eye(2))
LOW, HIGH = np.array([-7.5, -4.5]), np.array([11.5, 4.6])  # the corners of the main view


def _map_at(
    time: float, semi_axes: np.ndarray, angle: float, mean: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A and b of w → Aw + b, part of the way through the three steps."""
    progress = np.clip(time - np.arange(3), 0, 1)
    stretched, rotated, shifted = eased(progress)
    cos, sin = np.cos(rotated * np.radians(angle)), np.sin(rotated * np.radians(angle))
    return np.array([[cos, -sin], [sin, cos]]) * semi_axes**stretched, shifted * mean


def _keep_goal_in_view(values: Values, changed: set[str]) -> Values:
    """The mean gives way where the outer ellipse would cross the edge."""
    roots = np.array([values["root1"], values["root2"]])
    reach = 2 * NOISE.transform(*_map_at(3, roots, values["angle"], values["mean"])).std
    return {"mean": values["mean"].clip(LOW + reach, HIGH - reach)}


def _lay_out_strip(strip: Axes) -> None:
    strip.set(xlim=(-8, 60), ylim=(-7, 4.6), aspect="equal")
    strip.set_axis_off()
    for (x, _), name in zip(SPOTS, STAGES, strict=True):
        strip.plot([x - 5, x + 5, np.nan, x, x], [0, 0, np.nan, -3.4, 3.4], color=FAINT, lw=1)
        label(strip, name, MUTED, animated=False).set_position((x, -5))
    strip.plot(SPOTS[:, 0], SPOTS[:, 1] - 7, "o-", color=FAINT, lw=3, clip_on=False)


def stretch_rotate_shift() -> LiveFigure:
    """Controls: time, direction, root1, root2, angle, mean. Its model is the moving Gaussian."""
    fig, (strip, ax) = figure(2, 1, grid={"height_ratios": [1, 3.2]})
    _lay_out_strip(strip)
    ax.set(xlim=(LOW[0], HIGH[0]), ylim=(LOW[1], HIGH[1]), aspect="equal", xlabel="x₁", ylabel="x₂")
    ax.set(xticks=range(-6, 11, 2), yticks=range(-4, 5, 2))
    ax.grid()
    thumbnails = Ellipses(strip, tint=0.2, linewidths=1.5, clip_on=False)
    now = dots(strip, MODEL, size=11, alpha=1, clip_on=False)
    noise, circle = NOISE.sample(300, rng=3), NOISE.ellipse(radius=2)
    cloud = dots(ax, alpha=0.6, size=4)
    goal = line(ax, MUTED, linewidth=1.3, linestyle="--")
    ellipses = Ellipses(ax, tint=0.13)
    arrows = [Arrow(ax, colour, width=2.8) for colour in EIGEN]
    mean_name = label(ax, "μ", MEAN, size=15)

    @live(
        fig,
        hint="Press Play or Step. Drag μ, or reshape the dashed goal with the sliders.",
        description="A round cloud is stretched, rotated and shifted into a tilted ellipse.",
        link=_keep_goal_in_view,
        direction=ToggleButtons(options=list(STEPS)),
        time=Clock(3, speed=0.6),
        root1=slider("√λ₁", 2.1, 0.3, 2.2, colour=EIGEN[0]),
        root2=slider("√λ₂", 0.6, 0.3, 1.4, colour=EIGEN[1]),
        angle=slider("Angle", 35, -90, 90, 1),
        mean=Handle(ax, (5.5, 1.5), "Mean", colour=MEAN, size=11, bounds=((-3, 7), (-2, 2))),
    )
    def sampling(
        direction: str, time: float, root1: float, root2: float, angle: int, mean: np.ndarray
    ) -> Shown:
        recipe = np.array([root1, root2]), angle, mean
        stage = time if direction == "Sample" else 3 - time
        A, b = _map_at(stage, *recipe)
        g = NOISE.transform(A, b)
        cloud.set_data(*(noise @ A.T + b).T)
        ellipses.show(g)
        for arrow, column in zip(arrows, A.T, strict=True):
            arrow.show(b, b + column)
        maps = (_map_at(whole, *recipe) for whole in range(4))
        outlines = np.array([circle @ M.T + shift for M, shift in maps])
        thumbnails.artist.set_verts(0.8 * outlines + SPOTS[:, None])
        goal.set_data(*outlines[-1 if direction == "Sample" else 0].T)
        now.set_data([stage * SPOTS[1, 0]], [-7])
        mean_name.set_position(mean + np.array([0.45, -0.5]))
        step = int(np.ceil(time))
        steps = STEPS[direction][:: 1 if direction == "Sample" else -1]
        start = "Round noise, N(0, I)" if direction == "Sample" else "Points from N(μ, Σ)"
        return Shown(
            Note(f"{step}. {steps[step - 1]}" if step else start, lines=1, strong=True),
            Matrix("A so far", A),
            Matrix("AAᵀ", g.cov, colour=MODEL),
            model=g,
        )

    return sampling
