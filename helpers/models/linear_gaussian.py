"""Bayes' rule for a Gaussian x seen through a noisy linear measurement y."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import as_covariance, as_indices, as_vector
from ._distribution import Distribution, as_latex
from .gaussian import Gaussian, as_affine_map


class LinearGaussian(Distribution):
    """p(x) = N(μ, Λ⁻¹) and p(y | x) = N(Ax + b, L⁻¹), where `noise_cov` is L⁻¹.

    A has shape (m, d). For a single reading, A may be flat and b, `noise_cov` and y numbers.

    >>> LinearGaussian(Gaussian(0, 4), A=1, b=0, noise_cov=1).posterior(5)
    Gaussian(mean=[4], cov=[[0.8]])
    """

    _parameters = ("prior", "A", "b", "noise_cov")
    prior: Gaussian
    A: np.ndarray
    b: np.ndarray
    noise_cov: np.ndarray

    def __init__(self, prior: Gaussian, A: ArrayLike, b: ArrayLike, noise_cov: ArrayLike) -> None:
        if not isinstance(prior, Gaussian):
            raise ValueError(f"prior must be a Gaussian, not a {type(prior).__name__}.")
        A, b = as_affine_map(A, b, prior.dim)
        self._store(prior=prior, A=A, b=b, noise_cov=as_covariance(noise_cov, "noise_cov", len(A)))

    @classmethod
    def from_joint(cls, joint: Gaussian, given: ArrayLike) -> "LinearGaussian":
        """Split a Gaussian into p(x) p(y | x), where x is the `given` coordinates and y the rest.

        A is then the slope Σ₁₂Σ₂₂⁻¹ of the conditional mean.
        """
        known = as_indices(given, "given", joint.dim)
        free = [i for i in range(joint.dim) if i not in known]
        if not free:
            raise ValueError("given lists every coordinate. Leave at least one for y.")
        prior = joint.marginal(known)
        A = joint.cov[np.ix_(free, known)] @ prior.precision
        typical = joint.condition(dict(zip(known, prior.mean, strict=True)))
        return cls(prior, A, typical.mean - A @ prior.mean, typical.cov)

    def likelihood(self, x: ArrayLike) -> Gaussian:
        """p(y | x) = N(Ax + b, L⁻¹)."""
        return Gaussian(self.A @ as_vector(x, "x", self.prior.dim) + self.b, self.noise_cov)

    def evidence(self) -> Gaussian:
        """p(y) = N(Aμ + b, L⁻¹ + AΛ⁻¹Aᵀ)."""
        A, prior = self.A, self.prior
        return Gaussian(A @ prior.mean + self.b, self.noise_cov + A @ prior.cov @ A.T)

    def posterior(self, y: ArrayLike) -> Gaussian:
        """p(x | y) = N(S[AᵀL(y − b) + Λμ], S), where S = (Λ + AᵀLA)⁻¹."""
        A, prior = self.A, self.prior
        expected = self.likelihood(prior.mean)
        L = expected.precision
        S = Gaussian.from_precision(prior.mean, prior.precision + A.T @ L @ A).cov
        # The same mean, written as a correction to μ, keeps its digits far from the origin.
        surprise = as_vector(y, "y", len(A)) - expected.mean
        return Gaussian(prior.mean + S @ A.T @ L @ surprise, S)

    def joint(self) -> Gaussian:
        """p(x, y), with x's coordinates first."""
        x, y = self.prior, self.evidence()
        cross = self.A @ x.cov
        return Gaussian(np.r_[x.mean, y.mean], np.block([[x.cov, cross.T], [cross, y.cov]]))

    def _latex(self) -> str:
        A, b, noise = map(as_latex, (self.A, self.b, self.noise_cov))
        return (
            rf"x \sim {as_latex(self.prior)}, \quad "
            rf"y \mid x \sim \mathcal{{N}}\left({A} x + {b}, {noise}\right)"
        ).replace("+ -", "- ")
