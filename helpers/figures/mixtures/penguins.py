"""The mixture that Figures 7c and 7d share."""

from functools import cache

from matplotlib.axes import Axes

from ...models.em_fit import fit_mixture
from ...models.mixture import Mixture
from ..marks import label
from ..style import COMPONENTS
from ..views import PENGUINS

COLOURS = COMPONENTS[:3]
FACES = [1, 2, 3]


@cache
def penguin_mixture() -> Mixture:
    """Three components on flipper and bill length, numbered by flipper length."""
    return fit_mixture(PENGUINS.X, 3, restarts=4).mixture  # enough to reach the best fit


def frame(ax: Axes) -> None:
    """The penguins' axes, with each component's number beside it."""
    PENGUINS.frame(ax)
    for face, colour, place in zip(FACES, COLOURS, [(173, 31), (192, 58), (228, 42)], strict=True):
        label(ax, f"z = {face}", colour, weight="bold", size=15, animated=False).set_position(place)
