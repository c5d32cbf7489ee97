"""The geometry that the Gaussian and Student's t share.

Both have a centre μ and a positive definite matrix Σ = AAᵀ, and a density that depends on x only
through the Mahalanobis radius r, where r² = (x − μ)ᵀ Σ⁻¹ (x − μ).
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike

from ._checks import (
    as_array,
    as_indices,
    as_integer,
    as_mass,
    as_number,
    as_stack,
    as_vector,
    frozen,
)
from ._distribution import Distribution

BLOCK = 32_000  # numbers at a time, so that the work stays in the processor's cache


class Elliptical(Distribution, ABC):
    """A distribution whose level sets are ellipses. `cholesky` is the lower-triangular A."""

    _centre: np.ndarray
    _matrix: np.ndarray
    cholesky: np.ndarray
    _whitener: np.ndarray  # A⁻¹

    @abstractmethod
    def _log_density(self, r2: np.ndarray) -> np.ndarray:
        """The log density at squared radius r2, if Σ had determinant 1."""

    @abstractmethod
    def _mass_within(self, r2: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _squared_radius_holding(self, mass: np.ndarray) -> np.ndarray: ...

    @property
    def dim(self) -> int:
        return len(self._centre)

    @cached_property
    def log_det(self) -> float:
        """log |Σ|. The determinant of a triangular matrix is the product of its diagonal."""
        return 2 * float(np.log(self.cholesky.diagonal()).sum())

    @cached_property
    def correlation(self) -> np.ndarray:
        """Σᵢⱼ / √(Σᵢᵢ Σⱼⱼ), shape (d, d)."""
        std = np.sqrt(self._matrix.diagonal())
        correlation = self._matrix / np.outer(std, std)
        np.fill_diagonal(correlation, 1)
        return frozen(correlation)

    def logpdf(self, x: ArrayLike) -> np.ndarray:
        """log p(x): a number for one point (d,), and shape (...) for points (..., d)."""
        return self._log_density(self._squared_radius(x)) - self.log_det / 2

    def pdf(self, x: ArrayLike) -> np.ndarray:
        """The density p(x), shaped as in `logpdf`."""
        return np.exp(self.logpdf(x))

    def mahalanobis(self, x: ArrayLike) -> np.ndarray:
        """The radius r of each point (not its square), shaped as in `logpdf`."""
        return np.sqrt(self._squared_radius(x))

    def whiten(self, x: ArrayLike) -> np.ndarray:
        """w = A⁻¹(x − μ), in the shape of x. It undoes `from_noise`."""
        points, _ = as_stack(x, "x", self.dim)
        return self._white_columns(points).T.reshape(np.shape(x))

    def from_noise(self, w: ArrayLike) -> np.ndarray:
        """x = μ + Aw, in the shape of w. For fixed w, x moves smoothly with μ and Σ."""
        noise, _ = as_stack(w, "w", self.dim)
        return self._colour(noise).reshape(np.shape(w))

    def mass_within(self, r: ArrayLike) -> np.ndarray:
        """The probability of falling inside Mahalanobis radius r."""
        r = as_array(r, "r")
        if (r < 0).any():
            raise ValueError(f"r must not be negative, but holds {r.min():g}.")
        return self._mass_within(r**2)

    def radius_holding(self, mass: ArrayLike) -> np.ndarray:
        """The Mahalanobis radius whose ellipse holds this much probability."""
        return np.sqrt(self._squared_radius_holding(as_mass(mass)))

    def principal_axes(self) -> tuple[np.ndarray, np.ndarray]:
        """The semi-axes √λᵢ at r = 1, longest first, and their directions as columns of U.

        Each direction's last non-zero entry is positive, except that the final direction takes
        the sign that makes U a rotation. In 2-D the major axis points into the upper half-plane,
        and the minor axis is a quarter turn anticlockwise from it.
        """
        # A = U diag(√λ) Vᵀ gives Σ = U diag(λ) Uᵀ, and rounding cannot make a λ negative.
        U, semi_axes, _ = np.linalg.svd(self.cholesky)
        for direction in U.T:
            direction *= np.sign(direction[np.abs(direction) > 1e-12][-1])
        U[:, -1] *= np.sign(np.linalg.det(U))
        return semi_axes, U + 0.0  # adding 0.0 turns −0 into 0

    @property
    def angle(self) -> float:
        """In 2-D, the major axis's angle from the first coordinate axis: 0 to 180 degrees."""
        self._require_plane("An angle")
        x, y = self.principal_axes()[1][:, 0]
        return float(np.degrees(np.arctan2(abs(y), x)))

    def ellipse(
        self, mass: float | None = None, *, radius: float | None = None, points: int = 129
    ) -> np.ndarray:
        """A closed outline, shape (points, 2), that holds `mass` or lies at r = `radius`.

        With neither, it holds 95%. Draw it with `ax.plot(*g.ellipse().T)`.
        """
        self._require_plane("An ellipse")
        if radius is None:
            radius = float(self.radius_holding(0.95 if mass is None else as_number(mass, "mass")))
        elif mass is not None:
            raise ValueError("Give mass or radius, not both.")
        elif (radius := as_number(radius, "radius")) < 0:
            raise ValueError(f"radius must not be negative, but is {radius:g}.")
        return self._colour(radius * _unit_circle(as_integer(points, "points", minimum=4)))

    def _require_plane(self, what: str) -> None:
        if self.dim != 2:
            advice = " Choose two with .marginal([i, j])." if self.dim > 2 else ""
            raise ValueError(f"{what} needs 2 dimensions, but this has {self.dim}.{advice}")

    def _colour(self, noise: np.ndarray) -> np.ndarray:
        points = np.dot(noise, self.cholesky.T)
        points += self._centre
        return points

    def _white_columns(self, points: np.ndarray) -> np.ndarray:
        # With a column per point, numpy's loops run along the long axis, which is much faster.
        return np.dot(self._whitener, np.subtract(points.T, self._centre[:, None], order="C"))

    def _squared_radius(self, x: ArrayLike) -> np.ndarray:
        points, shape = as_stack(x, "x", self.dim)
        r2, rows = np.empty(len(points)), max(BLOCK // self.dim, 500)
        for start in range(0, len(points), rows):
            w = self._white_columns(points[start : start + rows])
            r2[start : start + rows] = np.einsum("dn,dn->n", w, w)
        return r2.reshape(shape)

    def _marginal_blocks(self, indices: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """μ₁ and Σ₁₁, where block 1 is `indices`."""
        kept = as_indices(indices, "indices", self.dim)
        return self._centre[kept], self._matrix[np.ix_(kept, kept)]

    def _conditional_blocks(
        self, observed: Mapping[int, float]
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """μ₁ + Σ₁₂Σ₂₂⁻¹(x₂ − μ₂), Σ₁₁ − Σ₁₂Σ₂₂⁻¹Σ₂₁ and the r² of x₂, where x₂ is observed."""
        if not isinstance(observed, Mapping):
            raise ValueError("observed must map coordinates to values, such as {1: 5.0}.")
        if not observed:
            return self._centre, self._matrix, 0.0
        known = as_indices(list(observed), "observed", self.dim)
        x2 = as_vector(list(observed.values()), "observed", len(known))
        free = [i for i in range(self.dim) if i not in observed]
        if not free:
            raise ValueError("observed fixes every coordinate. Leave at least one free.")

        # With the known block first, x = μ + Aw reads x₂ = μ₂ + A₂₂w₂ and x₁ = μ₁ + A₁₂w₂ + A₁₁w₁.
        # Seeing x₂ fixes w₂ and leaves w₁ random. Unlike the subtraction above, A₁₁A₁₁ᵀ cannot
        # round to a negative variance.
        m, order = len(known), known + free
        A = np.linalg.cholesky(self._matrix[np.ix_(order, order)])
        A22, A12, A11 = A[:m, :m], A[m:, :m], A[m:, m:]
        units = A22.diagonal()
        w2 = np.linalg.solve(A22 / units[:, None], (x2 - self._centre[known]) / units)
        return self._centre[free] + A12 @ w2, A11 @ A11.T, float(w2 @ w2)


@cache
def _unit_circle(points: int) -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, points) % (2 * np.pi)
    return frozen(np.column_stack([np.cos(turn), np.sin(turn)]))
