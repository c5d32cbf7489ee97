"""The maths: numpy and scipy only, a module per distribution or algorithm."""

from .dirichlet import Dirichlet
from .em_fit import fit_mixture, m_step, select_mixture
from .em_result import MixtureFit
from .em_variants import fit_fixed_variance, fit_with_steps, gradient_ascent
from .gaussian import Gaussian
from .gaussian_process import observe_coordinates, smooth_curves
from .gaussian_wishart import GaussianWishart
from .grid import gaussian_log_likelihood, grid_posterior
from .kmeans import KMeansFit, kmeans, kmeans_cost
from .learning_curve import learning_curve
from .linear_gaussian import LinearGaussian
from .mean_prior import MeanPrior
from .mixture import Mixture
from .moments import correlation_of, covariance_of
from .multinomial import (
    dice_direct_ascent,
    dice_gradient,
    dice_gradient_ascent,
    dice_log_likelihood,
    dice_mle,
    dice_standard_error,
    roll_counts,
    roll_die,
    roll_frequency,
)
from .rand_index import adjusted_rand_index
from .student_t import StudentT
from .wishart import Wishart

__all__ = [
    "Dirichlet",
    "Gaussian",
    "GaussianWishart",
    "KMeansFit",
    "LinearGaussian",
    "MeanPrior",
    "Mixture",
    "MixtureFit",
    "StudentT",
    "Wishart",
    "adjusted_rand_index",
    "correlation_of",
    "covariance_of",
    "dice_direct_ascent",
    "dice_gradient",
    "dice_gradient_ascent",
    "dice_log_likelihood",
    "dice_mle",
    "dice_standard_error",
    "fit_fixed_variance",
    "fit_mixture",
    "fit_with_steps",
    "gaussian_log_likelihood",
    "gradient_ascent",
    "grid_posterior",
    "kmeans",
    "kmeans_cost",
    "learning_curve",
    "m_step",
    "observe_coordinates",
    "roll_counts",
    "roll_die",
    "roll_frequency",
    "select_mixture",
    "smooth_curves",
]
