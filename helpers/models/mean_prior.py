"""The conjugate prior for a Gaussian's mean, when its covariance is known."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import Seed, as_covariance, as_points
from ._distribution import Distribution, as_latex
from .gaussian import Gaussian
from .linear_gaussian import LinearGaussian


class MeanPrior(Distribution):
    """μ ~ N(`mean`, `cov`), for data x ~ N(μ, `noise_cov`). `belief` is that Gaussian over μ.

    >>> MeanPrior(0, 1, noise_cov=2).update([3, 5]).belief
    Gaussian(mean=[2], cov=[[0.5]])
    """

    _parameters = ("mean", "cov", "noise_cov")
    belief: Gaussian
    mean: np.ndarray
    cov: np.ndarray
    noise_cov: np.ndarray
    dim: int

    def __init__(self, mean: ArrayLike, cov: ArrayLike, noise_cov: ArrayLike) -> None:
        belief = Gaussian(mean, cov)
        self._store(belief=belief, mean=belief.mean, cov=belief.cov, dim=belief.dim)
        self._store(noise_cov=as_covariance(noise_cov, "noise_cov", belief.dim))

    def update(self, X: ArrayLike) -> "MeanPrior":
        """The posterior. N points say as much as one reading x̄ with covariance Σ / N."""
        X = as_points(X, dim=self.dim, allow_empty=True)
        if len(X) == 0:
            return self
        reading = LinearGaussian(self.belief, np.eye(self.dim), 0, self.noise_cov / len(X))
        posterior = reading.posterior(X.mean(axis=0))
        return MeanPrior(posterior.mean, posterior.cov, self.noise_cov)

    def predictive(self) -> Gaussian:
        """The next point: our doubt about μ and the noise add their covariances."""
        return Gaussian(self.mean, self.cov + self.noise_cov)

    def logpdf(self, mu: ArrayLike) -> np.ndarray:
        return self.belief.logpdf(mu)

    def pdf(self, mu: ArrayLike) -> np.ndarray:
        return self.belief.pdf(mu)

    def sample(self, n: int, rng: Seed = 0) -> np.ndarray:
        """n means, shape (n, d)."""
        return self.belief.sample(n, rng)

    def _latex(self) -> str:
        return (
            rf"\mu \sim {as_latex(self.belief)}, \quad "
            rf"x \mid \mu \sim \mathcal{{N}}\left(\mu, {as_latex(self.noise_cov)}\right)"
        )
