"""The figures of notebook 08, on expectation-maximisation."""

from .animation import em_animation
from .bound import lower_bound
from .failures import em_failures
from .hardening import kmeans_limit
from .selection import model_selection

__all__ = ["em_animation", "em_failures", "kmeans_limit", "lower_bound", "model_selection"]
