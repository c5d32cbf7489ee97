"""The Gaussian (normal) distribution in any dimension."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ._checks import (
    Seed,
    as_array,
    as_generator,
    as_integer,
    as_number,
    as_points,
    as_vector,
    check_choice,
    check_columns_vary,
    factorise,
    frozen,
)
from .elliptical import Elliptical

LOG_2PI = float(np.log(2 * np.pi))
COVARIANCE_SHAPES = ("full", "diag", "spherical")
FLAT_DATA = "its points lie on a line or a plane, as when a column repeats or sums others."


class Gaussian(Elliptical):
    """N(μ, Σ), with `mean` of shape (d,) and `cov` of shape (d, d).

    In one dimension both may be plain numbers; the second is the variance, not σ.

    >>> Gaussian([1, 2], [[4, 3], [3, 9]]).condition({1: 5.0})
    Gaussian(mean=[2], cov=[[3]])
    """

    _parameters = ("mean", "cov")
    _symbol = r"\mathcal{N}"

    def __init__(self, mean: ArrayLike, cov: ArrayLike) -> None:
        mean = as_vector(mean, "mean")
        cov, A, whitener = factorise(cov, "cov", len(mean))
        self._store(_centre=mean, _matrix=cov, cholesky=A, _whitener=whitener)

    @classmethod
    def from_std(cls, mean: ArrayLike, std: ArrayLike, rho: float = 0.0) -> "Gaussian":
        """The 2-D Gaussian with standard deviations (σ₁, σ₂) and correlation ρ."""
        s1, s2 = as_vector(std, "std", 2)
        rho = as_number(rho, "rho")
        if min(s1, s2) <= 0:
            raise ValueError(f"std must be positive, but holds {min(s1, s2):g}.")
        if abs(rho) >= 1:
            raise ValueError(f"rho must lie strictly between -1 and 1, but is {rho:g}.")
        return cls(as_vector(mean, "mean", 2), [[s1**2, rho * s1 * s2], [rho * s1 * s2, s2**2]])

    @classmethod
    def from_precision(cls, mean: ArrayLike, precision: ArrayLike) -> "Gaussian":
        """N(μ, Λ⁻¹)."""
        mean = as_vector(mean, "mean")
        inverse_factor = factorise(precision, "precision", len(mean))[2]
        return cls(mean, inverse_factor.T @ inverse_factor)

    @classmethod
    def fit(cls, X: ArrayLike, covariance: str = "full") -> "Gaussian":
        """The maximum-likelihood Gaussian for the rows of X. It divides by N, not N − 1.

        `covariance` is "full", "diag" (no correlations) or "spherical" (one shared variance).
        """
        check_choice(covariance, "covariance", COVARIANCE_SHAPES)
        X = as_points(X)
        N, d = X.shape
        needed = d + 1 if covariance == "full" else 2
        if needed > N:
            raise ValueError(
                f"X has too few points: a {covariance} covariance in {d}-D is singular with "
                f"fewer than {needed}, and X has {N}."
            )
        if covariance != "spherical" or (X[0] == X).all():
            check_columns_vary(X)

        mean, scatter = mean_and_scatter(X)
        variances = scatter.diagonal() / N
        if covariance == "diag":
            return cls(mean, np.diag(variances))
        if covariance == "spherical":
            return cls(mean, variances.mean() * np.eye(d))
        try:
            return cls(mean, scatter / N)
        except ValueError as error:
            raise ValueError(f"X has a singular covariance: {FLAT_DATA}") from error

    @staticmethod
    def count_parameters(dim: int, covariance: str = "full") -> int:
        """How many free numbers a fit estimates: d for the mean, and the rest for Σ."""
        check_choice(covariance, "covariance", COVARIANCE_SHAPES)
        d = as_integer(dim, "dim", minimum=1)
        return d + {"full": d * (d + 1) // 2, "diag": d, "spherical": 1}[covariance]

    @property
    def mean(self) -> np.ndarray:
        return self._centre

    @property
    def cov(self) -> np.ndarray:
        return self._matrix

    @cached_property
    def std(self) -> np.ndarray:
        """Each coordinate's standard deviation, shape (d,)."""
        return frozen(np.sqrt(self.cov.diagonal()))

    @cached_property
    def precision(self) -> np.ndarray:
        """Λ = Σ⁻¹."""
        return frozen(self._whitener.T @ self._whitener)

    def sample(self, n: int, rng: Seed = 0) -> np.ndarray:
        """n points μ + Aw, with w standard normal noise: shape (n, d)."""
        return self._colour(as_generator(rng).standard_normal((as_integer(n, "n"), self.dim)))

    def marginal(self, indices: ArrayLike) -> "Gaussian":
        """p(x₁) = N(μ₁, Σ₁₁): the listed coordinates, in the order listed."""
        return Gaussian(*self._marginal_blocks(indices))

    def condition(self, observed: Mapping[int, float]) -> "Gaussian":
        """p(x₁ | x₂), given {coordinate: value}. The other coordinates keep their order.

        Its mean is μ₁ + Σ₁₂Σ₂₂⁻¹(x₂ − μ₂) and its covariance Σ₁₁ − Σ₁₂Σ₂₂⁻¹Σ₂₁.
        """
        mean, cov, _ = self._conditional_blocks(observed)
        return Gaussian(mean, cov)

    def transform(self, A: ArrayLike, b: ArrayLike = 0.0) -> "Gaussian":
        """The distribution of Ax + b, which is N(Aμ + b, AΣAᵀ). A has shape (m, d)."""
        A, b = as_affine_map(A, b, self.dim)
        factor = A @ self.cholesky
        try:
            return Gaussian(A @ self.mean + b, factor @ factor.T)
        except ValueError as error:
            raise ValueError(
                "A has dependent rows, so Ax + b has a singular covariance."
            ) from error

    def radius_at_density(self, density: float) -> float:
        """The Mahalanobis radius of the level set p(x) = `density`."""
        density, log_peak = as_number(density, "density"), self.logpdf(self.mean).item()
        if not 0 < density <= np.exp(log_peak):
            raise ValueError(
                f"density must be above 0 and at most the peak, {np.exp(log_peak):g}, "
                f"but is {density:g}."
            )
        return float(np.sqrt(2 * max(log_peak - np.log(density), 0)))

    def _log_density(self, r2: np.ndarray) -> np.ndarray:
        return -0.5 * (r2 + self.dim * LOG_2PI)

    # r² is χ² with d degrees of freedom, which in 2-D is an exponential distribution.
    def _mass_within(self, r2: np.ndarray) -> np.ndarray:
        if self.dim == 2:
            return -np.expm1(-r2 / 2)
        from scipy.special import gammainc

        return gammainc(self.dim / 2, r2 / 2)

    def _squared_radius_holding(self, mass: np.ndarray) -> np.ndarray:
        if self.dim == 2:
            return -2 * np.log1p(-mass)
        from scipy.special import gammaincinv

        return 2 * gammaincinv(self.dim / 2, mass)


def mean_and_scatter(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean x̄ of the rows of X, and their scatter Σₙ (xₙ − x̄)(xₙ − x̄)ᵀ."""
    # Measuring from the first point keeps the digits of data that sit far from the origin.
    centred = X - X[0]
    offset = centred.mean(axis=0)
    centred -= offset
    return X[0] + offset, centred.T @ centred


def as_affine_map(A: ArrayLike, b: ArrayLike, dim: int) -> tuple[np.ndarray, np.ndarray]:
    """A as (m, d) and b as (m,). A flat A is one row; a scalar b is added to every output."""
    A, b = np.atleast_2d(as_array(A, "A")), as_array(b, "b")
    if A.ndim != 2 or A.shape[1] != dim or len(A) == 0:
        raise ValueError(f"A must have shape (m, {dim}), but has shape {A.shape}.")
    return A, np.full(len(A), b) if b.ndim == 0 else as_vector(b, "b", len(A))
