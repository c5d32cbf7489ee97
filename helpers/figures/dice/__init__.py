"""The figures of notebook 01."""

from .ascent import gradient_ascent
from .challenge import beat_the_mle
from .lagrange import lagrange_multiplier
from .loaded import loaded_die
from .three_faces import three_faces

__all__ = ["beat_the_mle", "gradient_ascent", "lagrange_multiplier", "loaded_die", "three_faces"]
