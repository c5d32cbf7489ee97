"""The Dirichlet distribution: the conjugate prior for a die's probabilities θ."""

from math import lgamma

import numpy as np
from numpy.typing import ArrayLike

from ._checks import (
    Seed,
    as_array,
    as_counts,
    as_generator,
    as_indices,
    as_integer,
    as_mass,
    as_probabilities,
    as_vector,
)
from ._distribution import Distribution, as_text
from ._logspace import log_product, softmax


class Dirichlet(Distribution):
    """p(θ) ∝ ∏ₖ θₖ^(αₖ − 1). Each αₖ > 0 acts as rolls of face k seen beforehand.

    >>> Dirichlet([1, 1, 1]).update([4, 0, 1])
    Dirichlet(alpha=[5, 1, 2])
    """

    _parameters = ("alpha",)
    _symbol = r"\mathrm{Dir}"
    alpha: np.ndarray

    def __init__(self, alpha: ArrayLike) -> None:
        alpha = as_vector(alpha, "alpha")
        if len(alpha) < 2 or alpha.min() <= 0:
            raise ValueError(
                "alpha must hold a positive number for each of two or more faces, "
                f"but is {as_text(alpha)}."
            )
        self._store(alpha=alpha)

    def update(self, counts: ArrayLike) -> "Dirichlet":
        """The posterior after these counts: αₖ + nₖ."""
        return Dirichlet(self.alpha + as_counts(counts, "counts", len(self.alpha)))

    @property
    def mean(self) -> np.ndarray:
        return self.alpha / self.alpha.sum()

    @property
    def has_mode(self) -> bool:
        """Whether the density has a single peak inside the simplex."""
        return bool(self.alpha.min() > 1)

    @property
    def mode(self) -> np.ndarray:
        """The peak, (αₖ − 1) / Σⱼ (αⱼ − 1)."""
        if not self.has_mode:
            raise ValueError(
                f"{self!r} has no interior mode, which needs every alpha above 1. Use .mean."
            )
        return (self.alpha - 1) / (self.alpha - 1).sum()

    def predictive(self) -> np.ndarray:
        """The probability of each face on the next roll, averaged over θ. It equals the mean."""
        return self.mean

    def logpdf(self, theta: ArrayLike) -> np.ndarray:
        """log p(θ): a number for one θ of shape (K,), and shape (...) for a stack (..., K)."""
        theta = as_probabilities(theta, "theta", len(self.alpha))
        log_normaliser = lgamma(self.alpha.sum()) - sum(map(lgamma, self.alpha))
        return log_normaliser + log_product(theta, self.alpha - 1)

    def pdf(self, theta: ArrayLike) -> np.ndarray:
        return np.exp(self.logpdf(theta))

    def sample(self, n: int, rng: Seed = 0) -> np.ndarray:
        """n dice, shape (n, K). For one seed they move smoothly with α."""
        from scipy.special import gammaincinv

        # θ is K Gamma(αₖ) draws, normalised. Gamma(α) = Gamma(α + 1) × uniform^(1/α), and in
        # logs that form does not underflow when α is tiny.
        u, v = 1 - as_generator(rng).random((2, as_integer(n, "n"), len(self.alpha)))
        return softmax(np.log(gammaincinv(self.alpha + 1, u)) + np.log(v) / self.alpha)

    def face_pdf(self, face: int, p: ArrayLike) -> np.ndarray:
        """The density of one face's probability at p: a Beta distribution. Faces count from 0."""
        p = as_array(p, "p")
        if ((p < 0) | (p > 1)).any():
            raise ValueError("p must lie between 0 and 1.")
        return Dirichlet(self._against_the_rest(face)).pdf(np.stack([p, 1 - p], axis=-1))

    def face_interval(self, face: int, mass: float = 0.95) -> tuple[float, float]:
        """The central interval that holds one face's probability with probability `mass`."""
        from scipy.special import betaincinv

        tail = (1 - float(as_mass(mass))) / 2
        low, high = betaincinv(*self._against_the_rest(face), [tail, 1 - tail])
        return float(low), float(high)

    def _against_the_rest(self, face: int) -> tuple[float, float]:
        (k,) = as_indices(as_integer(face, "face"), "face", len(self.alpha))
        return self.alpha[k], np.delete(self.alpha, k).sum()
