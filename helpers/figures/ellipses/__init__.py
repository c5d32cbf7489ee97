"""The figures of notebook 03."""

from .explorer import covariance_explorer
from .pairs import body_pairs
from .sampling import stretch_rotate_shift
from .shell import mass_inside
from .surface import sliced_surface

__all__ = [
    "body_pairs",
    "covariance_explorer",
    "mass_inside",
    "sliced_surface",
    "stretch_rotate_shift",
]
