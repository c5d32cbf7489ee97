"""One look for every figure. A quantity keeps its colour through the whole course."""

from typing import Any

import matplotlib as mpl
from cycler import cycler
from ipywidgets import FloatSlider, IntSlider
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names

from ..live.readout import INK

# Hues after Okabe and Ito, which stay apart under colour blindness, dark enough to set text in.
BLUE, VERMILION, GREEN = "#0068a5", "#cc5200", "#00845f"
PURPLE, GOLD, SKY = "#b0468c", "#a87900", "#3d9fd6"
MUTED, FAINT = "#565d66", "#d9dde2"

DATA = "#78838f"  # points and counts
MODEL = BLUE  # a density, its ellipses, its marginals and its parameters
MEAN = TRUTH = INK  # the truth is dashed
EIGEN = (VERMILION, GREEN)  # the first and second principal axes
LIKELIHOOD = VERMILION  # also the MLE, and an observed value
PRIOR = CONSTRAINT = GREEN
POSTERIOR = CONDITIONAL = PURPLE
RIVAL = GOLD  # a second model or method, shown for comparison
COMPONENTS = (BLUE, VERMILION, GREEN, PURPLE, GOLD, SKY, INK, "#6b4fbb")

SIZE = (7.6, 5.0)  # inches
SMALLEST_TEXT = 13  # points: at this size, 1/45 of the height of a 4:3 slide

_CHINESE_FONTS = {
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "PingFang SC",
    "Microsoft YaHei",
    "SimHei",
}

# Set on import, so that a student's own plots look like the course's.
mpl.rcParams.update(
    {
        "figure.figsize": SIZE,
        "figure.dpi": 100,
        "figure.facecolor": "white",
        "font.family": ["DejaVu Sans", *sorted(_CHINESE_FONTS.intersection(get_font_names()))],
        "font.size": SMALLEST_TEXT,
        "text.color": INK,
        "text.hinting": "no_hinting",  # as in the browser, and quicker
        "axes.titlesize": 14,
        "axes.titlelocation": "left",
        "axes.titley": 1.0,  # or every draw measures the ticks to place it
        "axes.labelsize": 14,
        "axes.labelcolor": INK,
        "axes.edgecolor": "#9aa3ad",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.formatter.useoffset": False,
        "axes.prop_cycle": cycler(color=COMPONENTS),
        "xtick.color": "#9aa3ad",
        "ytick.color": "#9aa3ad",
        "xtick.labelcolor": MUTED,
        "ytick.labelcolor": MUTED,
        "grid.color": "#eceef1",
        "lines.linewidth": 2.2,
        "lines.solid_capstyle": "round",
        "legend.frameon": False,
        "legend.handlelength": 1.4,
        "svg.hashsalt": "gaussian-lectures",
    }
)


def figure(
    rows: int = 1, columns: int = 1, *, grid: dict[str, Any] | None = None, **settings: Any
) -> tuple[Figure, Any]:
    """A figure of the course's size and its axes, as from `plt.subplots`.

    `settings` go to every axes, as in `xlim=(0, 1)`; `grid` goes to `Figure.subplots`.
    """
    fig = Figure(figsize=SIZE, dpi=100, layout="constrained")
    return fig, fig.subplots(rows, columns, subplot_kw=settings, **(grid or {}))


def shades(colour: str) -> LinearSegmentedColormap:
    """A colour map from white to `colour`."""
    return LinearSegmentedColormap.from_list(colour, ["white", colour])


def slider(
    label: str, value: float, low: float, high: float, step: float = 0.01, colour: str = INK
) -> FloatSlider | IntSlider:
    """A slider that shows as many decimals as its step has. An `int` step gives whole numbers."""
    kind = IntSlider if isinstance(step, int) else FloatSlider
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return kind(
        value=value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=f".{decimals}f",
        style={"handle_color": colour},
    )
