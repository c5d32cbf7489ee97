"""Student's t in any dimension: a Gaussian's ellipses, with heavy tails."""

from collections.abc import Callable, Mapping
from math import exp, lgamma, log, log1p

import numpy as np
from numpy.typing import ArrayLike

from ._checks import (
    Seed,
    as_generator,
    as_integer,
    as_number,
    as_points,
    as_vector,
    check_columns_vary,
    factorise,
)
from .elliptical import Elliptical
from .gaussian import FLAT_DATA, LOG_2PI

FITTED_DOF_RANGE = (0.25, 1e6)
MAX_ITERATIONS = 2000
TOLERANCE = 1e-12  # in log-likelihood per point
COLLAPSED = 1e-6  # a width, as a fraction of the column's spread


class StudentT(Elliptical):
    """p(x) ∝ (1 + r²/ν)^(−(ν + d)/2), with centre `loc`, `scale` matrix Σ and `dof` ν > 0.

    Σ is not the covariance, and in one dimension it is a squared width, as a variance is.

    >>> StudentT(0, 1, dof=4).cov
    array([[2.]])
    """

    _parameters = ("loc", "scale", "dof")
    _symbol = r"\mathrm{St}"
    dof: float

    def __init__(self, loc: ArrayLike, scale: ArrayLike, dof: float) -> None:
        loc = as_vector(loc, "loc")
        scale, A, whitener = factorise(scale, "scale", len(loc))
        self._store(_centre=loc, _matrix=scale, cholesky=A, _whitener=whitener)
        self._store(dof=as_number(dof, "dof", above=0))

    @classmethod
    def fit(
        cls, X: ArrayLike, dof: float | None = None, progress: Callable[[int], object] | None = None
    ) -> "StudentT":
        """The maximum-likelihood t for the rows of X. With `dof=None`, ν is fitted too.

        A fitted ν of a million means that the tails are no heavier than a Gaussian's.
        `progress` is called with each iteration's number; an exception from it ends the fit.
        """
        X = as_points(X)
        N, d = X.shape
        dof = None if dof is None else as_number(dof, "dof", above=0)
        if d >= N:
            raise ValueError(f"X has too few points: a t in {d}-D needs {d + 1}, and X has {N}.")
        check_columns_vary(X)
        # Medians give an origin and a unit for each column that no outlier can spoil.
        origin = np.median(X, axis=0)
        columns = np.ascontiguousarray((X - origin).T)
        unit = np.array([np.median(gaps[gaps > 0]) for gaps in np.abs(columns)])
        loc, scale, dof = _reweight(columns / unit[:, None], dof, progress)
        return cls(origin + unit * loc, scale * np.outer(unit, unit), dof)

    @property
    def loc(self) -> np.ndarray:
        return self._centre

    @property
    def scale(self) -> np.ndarray:
        return self._matrix

    @property
    def cov(self) -> np.ndarray:
        """ν / (ν − 2) times the scale matrix."""
        if self.dof <= 2:
            raise ValueError(f"A t has a finite covariance only if dof > 2; dof is {self.dof:g}.")
        return self.dof / (self.dof - 2) * self.scale

    def weights(self, x: ArrayLike) -> np.ndarray:
        """(ν + d) / (ν + r²): how much each point counts in a fit. In a Gaussian's, all count 1."""
        return _weights(self.mahalanobis(x) ** 2, self.dof, self.dim)

    def sample(self, n: int, rng: Seed = 0) -> np.ndarray:
        """n points, shape (n, d): Gaussian noise, each row stretched by its own √(ν/χ²)."""
        n, generator = as_integer(n, "n"), as_generator(rng)
        w = generator.standard_normal((n, self.dim))
        chi_squared = np.maximum(generator.chisquare(self.dof, (n, 1)), np.finfo(float).tiny)
        return self._colour(w * np.sqrt(self.dof / chi_squared))

    def marginal(self, indices: ArrayLike) -> "StudentT":
        """The listed coordinates, in the order listed. ν stays the same."""
        return StudentT(*self._marginal_blocks(indices), self.dof)

    def condition(self, observed: Mapping[int, float]) -> "StudentT":
        """p(x₁ | x₂), given {coordinate: value}. Unlike a Gaussian's, it widens as x₂ moves out."""
        loc, scale, r2 = self._conditional_blocks(observed)
        dof = self.dof + len(observed)
        return StudentT(loc, (self.dof + r2) / dof * scale, dof)

    def _log_density(self, r2: np.ndarray) -> np.ndarray:
        return _standard_log_density(r2, self.dof, self.dim)

    # r²/d has the F distribution with (d, ν) degrees of freedom, not the Gaussian's χ².
    def _mass_within(self, r2: np.ndarray) -> np.ndarray:
        if self.dim == 2:
            return -np.expm1(-self.dof / 2 * np.log1p(r2 / self.dof))
        from scipy.special import fdtr

        return fdtr(self.dim, self.dof, r2 / self.dim)

    def _squared_radius_holding(self, mass: np.ndarray) -> np.ndarray:
        if self.dim == 2:
            return self.dof * np.expm1(-2 / self.dof * np.log1p(-mass))
        from scipy.special import betainccinv, betaincinv

        # r²/(r² + ν) is Beta(a, b). Finding its complement separately avoids 1 − (almost 1).
        a, b = self.dim / 2, self.dof / 2
        return self.dof * betaincinv(a, b, mass) / betainccinv(b, a, mass)


def _weights(r2: np.ndarray, nu: float, d: int) -> np.ndarray:
    return (nu + d) / (nu + r2)


def _standard_log_density(r2: np.ndarray, nu: float, d: int) -> np.ndarray:
    return _log_gamma_ratio(nu / 2, d / 2) - d / 2 * LOG_2PI - (nu + d) / 2 * np.log1p(r2 / nu)


def _log_gamma_ratio(a: float, h: float) -> float:
    """log(Γ(a + h) / (Γ(a) aʰ)), which tends to 0 as a grows."""
    if a < 50:
        return lgamma(a + h) - lgamma(a) - h * log(a)

    # For large a, the difference above loses every digit. Stirling's series keeps them.
    def series(x: float) -> float:
        return x**-1 / 12 - x**-3 / 360 + x**-5 / 1260

    return (a + h - 0.5) * log1p(h / a) - h + series(a + h) - series(a)


def _reweight(
    columns: np.ndarray, dof: float | None, progress: Callable[[int], object] | None
) -> tuple[np.ndarray, np.ndarray, float]:
    """EM for a t on standardised data (d, N): a Gaussian fit in which far points count less."""
    d, N = columns.shape
    nu = dof or 4.0 * d
    # Below ν = d/(N − 1), a spike on any single point has unbounded likelihood. Stay clear.
    lowest = max(FITTED_DOF_RANGE[0], 2 * d / (N - 1))
    r2, previous = (columns**2).sum(axis=0), -np.inf
    for iteration in range(MAX_ITERATIONS):
        if progress:
            progress(iteration + 1)
        # Dividing by the weights' sum, not by N, reaches the same answer in fewer steps.
        weights = _weights(r2, nu, d)
        weights /= weights.sum()
        loc = columns @ weights
        centred = columns - loc[:, None]
        scale = (centred * weights) @ centred.T

        try:
            A = np.linalg.cholesky(scale)
        except np.linalg.LinAlgError:
            A = np.zeros((d, d))
        if A.diagonal().min() < COLLAPSED:
            if iteration == 0:
                raise ValueError(f"X has a singular scale matrix: {FLAT_DATA}")
            break
        r2 = ((np.linalg.inv(A) @ centred) ** 2).sum(axis=0)
        if dof is None:
            nu = _improve_dof(r2, nu, d, lowest)

        score = _standard_log_density(r2, nu, d).sum() / N - np.log(A.diagonal()).sum()
        if abs(score - previous) < TOLERANCE:
            return loc, scale, nu
        previous = score
    raise ValueError(
        f"X has too many points that are tied, or lie on one line or plane, for dof = {nu:.3g}: "
        "the t collapses onto them. Give a larger dof."
    )


def _improve_dof(r2: np.ndarray, nu: float, d: int, lowest: float) -> float:
    """One Newton step on log ν, halved until the likelihood does not fall."""

    def score(candidate: float) -> float:
        return float(_standard_log_density(r2, candidate, d).mean())

    h = 1e-3
    below, here, above = score(nu * exp(-h)), score(nu), score(nu * exp(h))
    slope, curvature = (above - below) / (2 * h), (above - 2 * here + below) / h**2
    step = -slope / curvature if -curvature > abs(slope) else np.sign(slope)
    while True:
        candidate = min(max(nu * exp(step), lowest), FITTED_DOF_RANGE[1])
        if abs(step) < h or score(candidate) >= here:
            return candidate
        step /= 2
