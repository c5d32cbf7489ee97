"""What the figures of notebook 05 share: the people who arrive, and a key above the axes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...datasets import body

DOT = {"marker": "o", "linestyle": ""}


def arrivals() -> np.ndarray:
    """The 507 adults' heights and weights, in the notebook's shuffled order."""
    return np.random.default_rng(0).permutation(body().select("height", "weight").X)


def key_above(ax: Axes, columns: int, entries: dict[str, Any]) -> None:
    """A legend with an entry for each name, drawn in that style of line."""
    for name, style in entries.items():
        ax.plot([], [], label=name, **style)
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, borderpad=0, columnspacing=1)
