"""A mixture of Gaussians."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ._checks import (
    ROUNDING,
    SINGULAR,
    Seed,
    as_array,
    as_covariance,
    as_generator,
    as_integer,
    as_points,
    as_probabilities,
    as_stack,
    as_vector,
    check_choice,
    factorise,
)
from ._distribution import LONGEST_SHOWN, Distribution, as_latex
from ._kernels import exact_radii, log_peaks, posterior, unbuffered
from .covariance_shapes import MIXTURE_SHAPES, whiteners_above
from .gaussian import Gaussian


class Mixture(Distribution):
    """p(x) = Σₖ πₖ N(x | μₖ, Σₖ), with `weights` (K,), `means` (K, d) and `covs` (K, d, d).

    In one dimension `means` and `covs` may be flat lists; `covs` then holds variances, not σ.

    >>> Mixture([0.5, 0.5], [0, 4], [1, 1]).responsibilities(2.0)
    array([0.5, 0.5])
    """

    _parameters = ("weights", "means", "covs")
    weights: np.ndarray
    means: np.ndarray
    covs: np.ndarray
    _whiteners: np.ndarray

    def __init__(self, weights: ArrayLike, means: ArrayLike, covs: ArrayLike) -> None:
        weights = as_probabilities(as_vector(weights, "weights"), "weights")
        K = len(weights)
        means = as_points(means, "means")
        if len(means) != K:
            raise ValueError(f"means must have a row per weight, {K}, but has {len(means)}.")
        d = means.shape[1]
        covs = as_array(covs, "covs")
        if covs.shape != (K, d, d) and not (d == 1 and covs.size == K):
            raise ValueError(f"covs must have shape {(K, d, d)}, but has shape {covs.shape}.")
        covs = covs.reshape(K, d, d)
        whiteners = _checked_whiteners(covs)
        self._store(weights=weights, means=means, covs=(covs + covs.mT) / 2, _whiteners=whiteners)

    @classmethod
    def from_components(cls, weights: ArrayLike, components: Sequence[Gaussian]) -> "Mixture":
        """The mixture of these Gaussians."""
        if not all(isinstance(g, Gaussian) for g in components):
            raise ValueError("components must be a list of Gaussians.")
        return cls(weights, [g.mean for g in components], [g.cov for g in components])

    @classmethod
    def around(cls, means: ArrayLike, cov: ArrayLike) -> "Mixture":
        """Equal weights and the same (d, d) `cov` at every mean: a handy start for EM."""
        means = as_points(means, "means")
        K, d = means.shape
        return cls(np.full(K, 1 / K), means, [as_covariance(cov, "cov", d)] * K)

    @staticmethod
    def count_parameters(k: int, dim: int, covariance: str = "full") -> int:
        """How many free numbers a fit estimates: weights, means and covariances."""
        check_choice(covariance, "covariance", MIXTURE_SHAPES)
        k = as_integer(k, "k", minimum=1)
        if covariance == "tied":
            return Gaussian.count_parameters(dim) + (k - 1) * (dim + 1)
        return k * Gaussian.count_parameters(dim, covariance) + k - 1

    @property
    def k(self) -> int:
        return len(self.weights)

    @property
    def dim(self) -> int:
        return self.means.shape[1]

    @cached_property
    def components(self) -> tuple[Gaussian, ...]:
        return tuple(map(Gaussian, self.means, self.covs))

    def logpdf(self, x: ArrayLike) -> np.ndarray:
        """log p(x): a number for one point (d,), and shape (...) for points (..., d)."""
        points, shape = as_stack(x, "x", self.dim)
        return self._posterior(points)[1].reshape(shape)[()]

    def pdf(self, x: ArrayLike) -> np.ndarray:
        """The density p(x), shaped as in `logpdf`."""
        return np.exp(self.logpdf(x))

    def log_likelihood(self, X: ArrayLike) -> float:
        """Σₙ log p(xₙ) over the rows of X."""
        return float(self._posterior(as_points(X, dim=self.dim))[1].sum())

    def responsibilities(self, x: ArrayLike) -> np.ndarray:
        """γₖ = p(z = k | x): shape (K,) for one point, and (..., K) for points (..., d)."""
        points, shape = as_stack(x, "x", self.dim)
        return self._posterior(points)[0].T.reshape(*shape, self.k)

    def labels(self, x: ArrayLike) -> np.ndarray:
        """The most responsible component for each point."""
        return self.responsibilities(x).argmax(axis=-1)

    def lower_bound(self, X: ArrayLike, responsibilities: ArrayLike) -> float:
        """Jensen's bound Σₙₖ qₙₖ log(πₖ N(xₙ | μₖ, Σₖ) / qₙₖ), for any q of shape (N, K).

        It never exceeds `log_likelihood(X)`, and equals it when q is `responsibilities(X)`.
        """
        X = as_points(X, dim=self.dim)
        q = as_responsibilities(responsibilities, "responsibilities", len(X), self.k)
        radii, _ = exact_radii(self.means, self._whiteners)
        log_joint = self._peaks - radii(X.T) / 2
        used = q > 0  # 0 log 0 = 0
        return float(q[used] @ (log_joint[used] - np.log(q[used])))

    def sample(self, n: int, rng: Seed = 0) -> np.ndarray:
        """n independent points, shape (n, d)."""
        return self.sample_with_labels(n, rng)[0]

    def sample_with_labels(self, n: int, rng: Seed = 0) -> tuple[np.ndarray, np.ndarray]:
        """Roll the K-sided die n times, and draw from each roll's Gaussian: (n, d) and (n,)."""
        n, generator = as_integer(n, "n"), as_generator(rng)
        rolls = generator.random(n)
        labels = np.zeros(n, dtype=int)
        for edge in self.weights.cumsum()[:-1]:
            labels += rolls >= edge
        points = generator.standard_normal((n, self.dim))
        # Seen as one item, a row is copied much faster than number by number.
        rows = points.view(f"V{points.itemsize * self.dim}")[:, 0]
        for k, component in enumerate(self.components):
            chosen = np.flatnonzero(labels == k)
            if chosen.size:
                drawn = component._colour(points.take(chosen, axis=0))
                rows[chosen] = drawn.view(rows.dtype)[:, 0]
        return points, labels

    def marginal(self, indices: ArrayLike) -> "Mixture":
        """The listed coordinates: the same weights, on each component's marginal."""
        return Mixture.from_components(self.weights, [g.marginal(indices) for g in self.components])

    def condition(self, observed: Mapping[int, float]) -> "Mixture":
        """The other coordinates, given {coordinate: value}.

        Each component is conditioned, and its weight becomes its responsibility for what was seen.
        """
        components = [g.condition(observed) for g in self.components]
        if not observed:
            return self
        weights = self.marginal(list(observed)).responsibilities(list(observed.values()))
        return Mixture.from_components(weights.ravel(), components)

    @unbuffered()
    def _posterior(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        points = np.ascontiguousarray(X.T)
        return posterior(points, self._peaks, *exact_radii(self.means, self._whiteners))

    @cached_property
    def _peaks(self) -> np.ndarray:
        with np.errstate(divide="ignore"):  # a weight may be 0
            return log_peaks(self.weights, self._whiteners, self.dim)

    def _latex(self) -> str:
        shown = zip(self.weights[:LONGEST_SHOWN], self.components, strict=False)
        terms = [rf"{as_latex(weight)}\,{as_latex(g)}" for weight, g in shown]
        if self.k > LONGEST_SHOWN:
            terms.append(r"\cdots")
        return r"\begin{aligned} p(x) = {} & " + r" \cr {} + {} & ".join(terms) + r" \end{aligned}"


def _checked_whiteners(covs: np.ndarray) -> np.ndarray:
    """Plainly valid matrices are factorised together; any doubt gets the full check of each."""
    variances = covs.diagonal(axis1=1, axis2=2)
    std = np.sqrt(np.abs(variances))[:, None]
    if (np.abs(covs - covs.mT) <= ROUNDING * std * std.mT).all():
        whiteners = whiteners_above((covs + covs.mT) / 2, SINGULAR * variances)
        if whiteners is not None:
            return whiteners
    return np.array([factorise(cov, f"covs[{k}]")[2] for k, cov in enumerate(covs)])


def as_responsibilities(value: ArrayLike, name: str, n: int, k: int | None = None) -> np.ndarray:
    """A checked (N, K) array whose rows sum to 1, returned with a column per point: (K, N)."""
    gamma = as_array(value, name)
    if gamma.ndim != 2 or len(gamma) != n or k not in (None, gamma.shape[1]):
        raise ValueError(f"{name} must have shape ({n}, {k or 'K'}), but has shape {gamma.shape}.")
    return np.ascontiguousarray(as_probabilities(gamma, f"Each row of {name}").T)
