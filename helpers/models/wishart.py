"""The conjugate prior for a Gaussian's precision Λ, when its mean is known."""

from math import lgamma, log, pi

import numpy as np
from numpy.typing import ArrayLike

from ._checks import (
    Seed,
    as_generator,
    as_integer,
    as_number,
    as_points,
    as_symmetric_stack,
    as_vector,
    factorise,
)
from ._distribution import Distribution
from ._logspace import log_product
from .student_t import StudentT


class Wishart(Distribution):
    """p(Λ) ∝ |Λ|^((ν − d − 1)/2) exp(−tr(W⁻¹Λ)/2), with `scale` W and `dof` ν > d − 1.

    In one dimension it is the Gamma distribution with shape ν/2 and rate 1/(2W).

    >>> Wishart.from_gamma(shape=1, rate=1).update([1, -3], mean=0)
    Wishart(scale=[[0.0833333]], dof=4)
    """

    _parameters = ("scale", "dof")
    _symbol = r"\mathcal{W}"
    scale: np.ndarray
    inverse_scale: np.ndarray
    dof: float
    dim: int
    _cholesky: np.ndarray
    _whitener: np.ndarray

    def __init__(self, scale: ArrayLike, dof: float) -> None:
        W, A, whitener = factorise(scale, "scale")
        self._store(scale=W, dof=as_number(dof, "dof", above=len(W) - 1), dim=len(W))
        self._store(inverse_scale=whitener.T @ whitener, _cholesky=A, _whitener=whitener)

    @classmethod
    def from_gamma(cls, shape: float, rate: float) -> "Wishart":
        """The Gamma distribution p(Λ) ∝ Λ^(a − 1) exp(−bΛ), with shape a and rate b."""
        return cls(0.5 / as_number(rate, "rate", above=0), 2 * as_number(shape, "shape", above=0))

    @property
    def shape(self) -> float:
        """In one dimension, the Gamma's a = ν/2."""
        self._require_line()
        return self.dof / 2

    @property
    def rate(self) -> float:
        """In one dimension, the Gamma's b = 1/(2W)."""
        self._require_line()
        return 0.5 / self.scale.item()

    @property
    def mean(self) -> np.ndarray:
        """The expected precision, νW."""
        return self.dof * self.scale

    def update(self, X: ArrayLike, mean: ArrayLike) -> "Wishart":
        """The posterior after points X from a Gaussian with this known mean."""
        X = as_points(X, dim=self.dim, allow_empty=True)
        centred = X - as_vector(mean, "mean", self.dim)
        return self.add_scatter(centred.T @ centred, len(X)) if len(X) else self

    def add_scatter(self, scatter: np.ndarray, count: int) -> "Wishart":
        """The update itself: the scatter adds to W⁻¹ (not to W), and the count to ν."""
        whitener = factorise(self.inverse_scale + scatter, "W⁻¹ plus the scatter of X")[2]
        return Wishart(whitener.T @ whitener, self.dof + count)

    def predictive(self, mean: ArrayLike) -> StudentT:
        """The next point, given the known mean: a t with ν − d + 1 degrees of freedom."""
        dof = self.dof - self.dim + 1
        return StudentT(as_vector(mean, "mean", self.dim), self.inverse_scale / dof, dof)

    def logpdf(self, precision: ArrayLike) -> np.ndarray:
        """log p(Λ) for matrices (..., d, d); in 1-D, for numbers. −inf outside the support."""
        return self.log_tilted(as_symmetric_stack(precision, "precision", self.dim), 0)

    def pdf(self, precision: ArrayLike) -> np.ndarray:
        return np.exp(self.logpdf(precision))

    def log_tilted(self, precision: np.ndarray, power: float) -> np.ndarray:
        """log(p(Λ) |Λ|^power). Merging the powers of |Λ| gives the right limit at |Λ| = 0."""
        d, nu = self.dim, self.dof
        log_det_W = 2 * np.log(self._cholesky.diagonal()).sum()
        log_gamma_d = d * (d - 1) / 4 * log(pi) + sum(lgamma((nu - i) / 2) for i in range(d))
        # The eigenvalues of W⁻¹Λ have no units. Their sum is the trace; their product, |Λ|/|W|.
        ratios = np.linalg.eigvalsh(self._whitener @ precision @ self._whitener.T)
        log_p = (
            log_product(np.abs(ratios), (nu - d - 1) / 2 + power)
            - ratios.sum(axis=-1) / 2
            + (power - (d + 1) / 2) * log_det_W
            - nu * d / 2 * log(2)
            - log_gamma_d
        )
        return np.where(ratios[..., 0] < 0, -np.inf, log_p)[()]

    def sample(self, n: int, rng: Seed = 0) -> np.ndarray:
        """n precision matrices, shape (n, d, d). For one seed they move smoothly with W and ν."""
        F = self.sample_factors(n, rng)
        return F @ F.mT

    def sample_factors(self, n: int, rng: Seed = 0) -> np.ndarray:
        """The Cholesky factors F of `sample`'s matrices Λ = FFᵀ, by Bartlett's construction."""
        from scipy.special import gammaincinv

        n, d, generator = as_integer(n, "n"), self.dim, as_generator(rng)
        i = np.arange(d)
        T = np.tril(generator.standard_normal((n, d, d)))
        # An inverse CDF turns the same uniforms into χ² draws for any ν.
        chi_squared = 2 * gammaincinv((self.dof - i) / 2, generator.random((n, d)))
        T[:, i, i] = np.sqrt(np.maximum(chi_squared, np.finfo(float).tiny))
        return self._cholesky @ T

    def _require_line(self) -> None:
        if self.dim != 1:
            raise ValueError(f"Only a 1-D prior has a shape and a rate; this one is {self.dim}-D.")
