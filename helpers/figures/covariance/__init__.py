"""The figures of notebook 02."""

from .dependence import hidden_dependence
from .effects import many_small_effects
from .heights import fit_by_hand
from .rectangles import signed_rectangles
from .rotation import rotate_the_cloud

__all__ = [
    "fit_by_hand",
    "hidden_dependence",
    "many_small_effects",
    "rotate_the_cloud",
    "signed_rectangles",
]
