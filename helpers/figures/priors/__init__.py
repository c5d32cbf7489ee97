"""The figures of notebook 05."""

from .die import dirichlet_die
from .mean import unknown_mean
from .precision import unknown_precision
from .wishart import plausible_ellipses

__all__ = ["dirichlet_die", "plausible_ellipses", "unknown_mean", "unknown_precision"]
