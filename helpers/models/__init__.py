"""The maths: numpy and scipy only, a module per distribution or algorithm."""

from .dirichlet import Dirichlet
from .gaussian import Gaussian
from .gaussian_wishart import GaussianWishart
from .linear_gaussian import LinearGaussian
from .mean_prior import MeanPrior
from .multinomial import (
    dice_gradient,
    dice_gradient_ascent,
    dice_log_likelihood,
    dice_mle,
    roll_counts,
    roll_die,
)
from .student_t import StudentT
from .wishart import Wishart

__all__ = [
    "Dirichlet",
    "Gaussian",
    "GaussianWishart",
    "LinearGaussian",
    "MeanPrior",
    "StudentT",
    "Wishart",
    "dice_gradient",
    "dice_gradient_ascent",
    "dice_log_likelihood",
    "dice_mle",
    "roll_counts",
    "roll_die",
]
