"""The figures of notebook 06."""

from .geyser import real_and_simulated
from .outliers import giant_stars, stray_timing
from .shapes import covariance_shapes

__all__ = ["covariance_shapes", "giant_stars", "real_and_simulated", "stray_timing"]
