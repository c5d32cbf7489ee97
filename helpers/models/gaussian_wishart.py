"""The conjugate prior for a Gaussian whose mean and precision are both unknown."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import (
    Seed,
    as_generator,
    as_number,
    as_points,
    as_stack,
    as_symmetric_stack,
    as_vector,
)
from ._distribution import Distribution
from .gaussian import LOG_2PI, mean_and_scatter
from .student_t import StudentT
from .wishart import Wishart


class GaussianWishart(Distribution):
    """p(μ, Λ) = N(μ | m, (βΛ)⁻¹) Wishart(Λ | W, ν), with `mean` m, `scale` W and `dof` ν.

    The prior counts as β earlier points for the mean, and ν for the precision. `wishart` is the
    marginal p(Λ). In one dimension this is the Gaussian-Gamma distribution.

    >>> GaussianWishart([0, 0], 1, np.eye(2) / 2, 4).update([[1, 0], [3, 2]]).dof
    6.0
    """

    _parameters = ("mean", "beta", "scale", "dof")
    _symbol = r"\mathcal{NW}"
    mean: np.ndarray
    beta: float
    scale: np.ndarray
    dof: float
    dim: int
    wishart: Wishart

    def __init__(self, mean: ArrayLike, beta: float, scale: ArrayLike, dof: float) -> None:
        wishart = Wishart(scale, dof)
        mean, beta = as_vector(mean, "mean", wishart.dim), as_number(beta, "beta", above=0)
        self._store(mean=mean, beta=beta, scale=wishart.scale, dof=wishart.dof)
        self._store(wishart=wishart, dim=wishart.dim)

    @classmethod
    def from_gamma(cls, mean: float, beta: float, shape: float, rate: float) -> "GaussianWishart":
        """The Gaussian-Gamma distribution N(μ | m, (βΛ)⁻¹) Gamma(Λ | shape, rate)."""
        gamma = Wishart.from_gamma(shape, rate)
        return cls(mean, beta, gamma.scale, gamma.dof)

    @property
    def shape(self) -> float:
        return self.wishart.shape

    @property
    def rate(self) -> float:
        return self.wishart.rate

    def update(self, X: ArrayLike) -> "GaussianWishart":
        """The posterior. W⁻¹ gains the scatter about x̄, and a term for x̄'s distance from m."""
        X = as_points(X, dim=self.dim, allow_empty=True)
        N = len(X)
        if N == 0:
            return self
        x_bar, scatter = mean_and_scatter(X)
        beta, gap = self.beta + N, x_bar - self.mean
        wishart = self.wishart.add_scatter(scatter + self.beta * N / beta * np.outer(gap, gap), N)
        return GaussianWishart(self.mean + N / beta * gap, beta, wishart.scale, wishart.dof)

    def predictive(self) -> StudentT:
        """The next point: the t for a known mean, widened by our doubt about μ."""
        return self._scaled_t(1 + 1 / self.beta)

    def mean_marginal(self) -> StudentT:
        """p(μ), with the precision integrated out."""
        return self._scaled_t(1 / self.beta)

    def logpdf(self, mu: ArrayLike, precision: ArrayLike) -> np.ndarray:
        """log p(μ, Λ) for means (..., d) and matrices (..., d, d), which broadcast together.

        In one dimension both are arrays of numbers, such as the two halves of a meshgrid.
        """
        d = self.dim
        rows, shape = as_stack(mu, "mu", d)
        if d == 1 and np.ndim(precision) < 3:
            shape = np.shape(mu) if np.ndim(precision) else shape  # a column of a sparse grid
        gap = rows.reshape(*shape, d) - self.mean
        precision = as_symmetric_stack(precision, "precision", d)
        try:
            np.broadcast_shapes(shape, precision.shape[:-2])
        except ValueError:
            raise ValueError(
                f"mu and precision do not pair up: {shape} means, {precision.shape[:-2]} matrices."
            ) from None
        r2 = self.beta * np.einsum("...i,...ij,...j->...", gap, precision, gap)
        # The Gaussian's normaliser contributes √|Λ|.
        return (
            self.wishart.log_tilted(precision, 0.5) + (d * (np.log(self.beta) - LOG_2PI) - r2) / 2
        )

    def pdf(self, mu: ArrayLike, precision: ArrayLike) -> np.ndarray:
        return np.exp(self.logpdf(mu, precision))

    def sample(self, n: int, rng: Seed = 0) -> tuple[np.ndarray, np.ndarray]:
        """n means (n, d) and their precisions (n, d, d). For one seed they move smoothly."""
        generator = as_generator(rng)
        F = self.wishart.sample_factors(n, generator)
        w = generator.standard_normal((len(F), self.dim, 1))
        # Λ = FFᵀ, so F⁻ᵀw has covariance Λ⁻¹.
        return self.mean + np.linalg.solve(F.mT, w)[..., 0] / np.sqrt(self.beta), F @ F.mT

    def _scaled_t(self, factor: float) -> StudentT:
        t = self.wishart.predictive(self.mean)
        return StudentT(t.loc, factor * t.scale, t.dof)
