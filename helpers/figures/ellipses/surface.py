"""Figure 3b: the density as a hill, cut by a level plane."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.patches import Polygon

from ...live import Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ..marks import Ellipses, label, line
from ..style import GOLD, INK, MODEL, MUTED, SKY, figure, slider

EDGE = 3.6  # half the side of the floor
FLOOR = EDGE * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
RULER = -5.5  # where the vertical axis stands
HEIGHTS = (0.02, 0.23)
RINGS = np.r_[np.linspace(0, 2.4, 17), 2.6, 2.85, 3.15, 3.6]
SECTORS = 56
RELIEF = 23  # floor units per unit of density
TILT = 0.4  # how far up the screen a step away from the viewer goes
EYE = np.array([0, -1, TILT])
LIGHT = np.array([-0.62, -0.5, 0.6])
TINTS = LinearSegmentedColormap.from_list(
    "hill", [(0, "#f1f5f9"), (0.1, "#c4e0f2"), (0.45, "#6bb8e6"), (1, SKY)]
)


def _turned(ground: np.ndarray, turn: float) -> np.ndarray:
    """Floor points as (to the right, away from the viewer)."""
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    return ground @ np.array([[cos, sin], [-sin, cos]])


def _on_screen(ground: np.ndarray, height: np.ndarray | float, turn: float) -> np.ndarray:
    screen = _turned(ground, turn) * [1, TILT / RELIEF]
    screen[..., 1] += height
    return screen


def _show_tiles(tiles: PolyCollection, g: Gaussian, radii: np.ndarray, turn: float) -> None:
    """Shade the surface between these level sets, outermost first.

    Seen from above, the higher of two points on a line of sight is the nearer. So rings painted
    from the bottom up hide each other correctly, with no sorting.
    """
    spokes = g.ellipse(radius=1, points=SECTORS + 1)
    ground = np.minimum(radii[:, None], EDGE / abs(spokes).max(axis=1))[..., None] * spokes
    heights = g.pdf(ground)
    mesh = np.dstack([_turned(ground, turn), RELIEF * heights, _on_screen(ground, heights, turn)])
    quads = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2)
    quads = quads.reshape(-1, 4, 5)
    normals = np.cross(quads[:, 2, :3] - quads[:, 0, :3], quads[:, 3, :3] - quads[:, 1, :3])
    facing = normals @ EYE > 1e-9
    quads, normals = quads[facing], normals[facing]
    lit = (normals @ LIGHT / np.linalg.norm(normals, axis=1))[:, None]
    colours = TINTS(quads[..., 2].mean(axis=1) / (RELIEF * g.pdf(g.mean)))
    # Against the light that falls on level ground, a slope is either shaded or gleaming.
    colours += (LIGHT[2] - lit).clip(0) * 0.72 * (to_rgba("#03406b") - colours)
    colours += (lit - LIGHT[2]).clip(0) * 0.9 * (1 - colours)
    colours = colours.clip(0, 1)
    tiles.set_verts(quads[..., 3:])
    tiles.set_facecolor(colours)  # type: ignore[arg-type]
    tiles.set_edgecolor(colours * [0.84, 0.89, 0.93, 1])  # type: ignore[arg-type]


def _sheet(ax: Axes, face: str, tint: float, edge: str, zorder: float) -> Polygon:
    sheet = Polygon(FLOOR, fc=to_rgba(face, tint), ec=edge, lw=1, zorder=zorder, animated=True)
    ax.add_artist(sheet)
    return sheet


def sliced_surface() -> LiveFigure:
    """Controls: sigma1, sigma2, rho, turn, plane, knob. Its model is the Gaussian on screen.

    `plane` is a point whose second coordinate is the height of the cut.
    """
    fig, (ax, top) = figure(1, 2, grid={"width_ratios": [2.15, 1]})
    ax.set(xlim=(RULER, 5.3), ylim=(-0.1, 0.325), xticks=[], yticks=[0, 0.1, 0.2, 0.3])
    ax.set_ylabel("density p(x)", y=0.56)
    ax.spines["bottom"].set_visible(False)
    ax.spines["left"].set_bounds(0, 0.3)
    top.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), aspect="equal", title="From above")
    top.set(xlabel="x₁", xticks=[-2, 0, 2], yticks=[-2, 0, 2], facecolor=TINTS(0))
    top.set_ylabel("x₂", labelpad=-6)

    floor, glass = _sheet(ax, "#f1f5f9", 1, "#b9c1ca", 1), _sheet(ax, "#f2c14e", 0.3, GOLD, 4)
    foot, cap = (PolyCollection([], linewidths=0.6, zorder=z, animated=True) for z in (2, 6))
    for tiles in (foot, cap):
        ax.add_collection(tiles, autolim=False)
    cut = line(ax, GOLD, linewidth=6, zorder=5)  # the cap covers its inner half, and its far side
    far_side = line(ax, GOLD, linewidth=1.5, linestyle=(0, (2, 2)), zorder=7)
    pointer = line(ax, GOLD, linewidth=1, linestyle=":", zorder=3)
    names = [label(ax, name, MUTED, size=14, zorder=1.5) for name in ("x₁", "x₂")]
    contours = Ellipses(top, MODEL, radii=np.arange(0.5, 3.1, 0.5).tolist(), linewidths=0.4)
    cut_from_above = line(top, GOLD, linewidth=3.2, zorder=5)
    knob = Handle(ax, (0, 0), "Corner of the floor", colour=INK, size=11, step=0.3)
    plane = Handle(
        ax, (RULER, 0.06), "Plane", colour=GOLD, axis="y", bounds=((RULER, RULER), HEIGHTS)
    )

    def link(values: Values, changed: set[str]) -> Values:
        turn = values["turn"]
        if "knob" in changed:
            right, away = values["knob"] / [1, TILT / RELIEF]
            turn = round((np.degrees(np.arctan2(away, right)) + 45 + 180) % 360 - 180)
        return {"turn": turn, "knob": _on_screen(FLOOR[1], 0, turn)}

    @live(
        fig,
        hint="Drag the gold dot to raise the plane, and the black dot to turn the hill.",
        description="A Gaussian hill cut by a level plane. From above, the cut is an ellipse.",
        presets={
            "ρ = 0": {"sigma1": 1, "sigma2": 1, "rho": 0},
            "ρ = 0.8": {"sigma1": 1, "sigma2": 1, "rho": 0.8},
            "Wider": {"sigma1": 1.5, "sigma2": 1.5, "rho": 0},
        },
        link=link,
        sigma1=slider("σ₁", 1.1, 1, 1.5),
        sigma2=slider("σ₂", 1, 1, 1.5),
        rho=slider("ρ", 0.75, -0.85, 0.85),
        turn=slider("Turn", -25, -180, 180, 1),
        plane=plane,
        knob=knob,
    )
    def surface(
        sigma1: float, sigma2: float, rho: float, turn: int, plane: np.ndarray, knob: np.ndarray
    ) -> Shown:
        g = Gaussian.from_std((0, 0), (sigma1, sigma2), rho)
        height, peak = plane[1], g.pdf(g.mean)
        r = g.radius_at_density(height) if height < peak else 0.0
        _show_tiles(foot, g, np.r_[r, RINGS[r < RINGS]][::-1], turn)
        _show_tiles(cap, g, np.r_[RINGS[r > RINGS], r][::-1], turn)
        outline = g.ellipse(radius=r) if r else np.empty((0, 2))
        rim = _on_screen(outline, height, turn)
        cut.set_data(*rim.T)
        behind = np.diff(rim[:, :1], axis=0) < 0  # going anticlockwise, the far side runs leftwards
        far_side.set_data(*np.where(behind, rim[1:], np.nan).T)
        floor.set_xy(_on_screen(FLOOR, 0, turn))
        glass.set_xy(_on_screen(FLOOR, height, turn))
        reach = EDGE / abs(_turned(np.eye(2), turn)[0]).max()
        pointer.set_data([RULER, -reach], [height, height])
        for name, side in zip(names, np.array([[0, 1.27 * EDGE], [1.27 * EDGE, 0]]), strict=True):
            spots = _on_screen(np.array([side, -side]), 0, turn)
            name.set_position(spots[spots[:, 1].argmin()])  # along the nearer edge
        contours.show(g)
        cut_from_above.set_data(*outline.T)
        return Shown(
            Number("Peak p(μ)", peak, ".3f", colour=MODEL),
            Number("Plane", height, ".3f", colour=GOLD),
            Number("Radius r of the cut", r or np.nan, colour=GOLD),
            Number("Mass inside", 100 * g.mass_within(r), ".1f", "%"),
            Note("" if r else "The plane misses the hill.", lines=1),
            model=g,
        )

    return surface
