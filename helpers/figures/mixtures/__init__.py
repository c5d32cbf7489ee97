"""The figures of notebook 07, on k-means and mixtures."""

from .by_hand import mixture_by_hand
from .generation import roll_and_draw
from .probe import responsibility_probe
from .stepping import kmeans_steps

__all__ = ["kmeans_steps", "mixture_by_hand", "responsibility_probe", "roll_and_draw"]
