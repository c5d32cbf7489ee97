"""The exercises of notebook 07."""

from collections.abc import Callable

import numpy as np

from ..models.gaussian import Gaussian
from ..models.kmeans import kmeans
from ..models.mixture import Mixture
from .checking import Exercise, Mistake

Array = np.ndarray

COMMUTE = Mixture([0.8, 0.2], [20, 30], [4, 25])
JOURNEY = 25.0


def _case(n: int, d: int, k: int) -> tuple[Array, Array, Array, Array]:
    """Points, and an overlapping mixture with unequal weights and correlated covariances."""
    rng = np.random.default_rng([7, n, d, k])
    factors = rng.normal(size=(k, d, d))
    covs = factors @ factors.mT + np.eye(d)
    mixture = Mixture(rng.dirichlet(np.full(k, 3)), rng.normal(0, 2, (k, d)), covs)
    return mixture.sample(n, rng), mixture.weights.copy(), mixture.means.copy(), covs


def _iteration(
    norm: int = 2, choose: Callable[..., Array] = np.argmin, divide_by_all: bool = False
) -> Callable[[Array, Array], Array]:
    """One iteration of k-means, with one of its choices made wrongly."""

    def iteration(X: Array, centres: Array) -> Array:
        labels = choose(np.linalg.norm(X[:, None] - centres, norm, axis=2), axis=1)
        members = np.eye(len(centres))[labels].T
        return members @ X / (len(X) if divide_by_all else members.sum(axis=1, keepdims=True))

    return iteration


def _jam_share(weights: Array) -> float:
    return float(
        Mixture(weights / weights.sum(), COMMUTE.means, COMMUTE.covs).responsibilities(JOURNEY)[1]
    )


def _log_densities(X: Array, means: Array, covs: Array) -> Array:
    return np.column_stack([g.logpdf(X) for g in map(Gaussian, means, covs)])


CASES = [_case(60, 2, 3), _case(50, 3, 2), _case(80, 2, 4)]
VARIANCES, MEANS = COMMUTE.covs.ravel(), COMMUTE.means.ravel()
WITHIN = COMMUTE.weights @ VARIANCES
BETWEEN = COMMUTE.weights @ (MEANS - COMMUTE.weights @ MEANS) ** 2

EXERCISES = {
    "7.1": Exercise(
        lambda X, centres: kmeans(X, len(centres), start=centres, max_iter=1).centres,
        "Find the (N, K) squared distances, each row's smallest, and then each cluster's mean.",
        [
            Mistake(
                "a sum divided by N",
                "A centre is the mean of its own points. How many of them are there?",
                _iteration(divide_by_all=True),
            ),
            Mistake(
                "a sum of absolute differences",
                "k-means measures distance in a straight line: square before you add.",
                _iteration(norm=1),
            ),
        ],
        cases=[(X, X[: len(means)]) for X, _, means, _ in CASES],
    ),
    "7.2": Exercise(
        lambda X, weights, means, covs: Mixture(weights, means, covs).log_likelihood(X),
        "Add the weighted densities over components, take the log, then add over points.",
        [
            Mistake(
                "the logarithm moved inside the sum",
                "The log of a sum is not a sum of logs. Mix the densities first.",
                lambda X, w, means, covs: (_log_densities(X, means, covs) @ w).sum(),
            ),
            Mistake(
                "each point scored by its best component alone",
                "That treats the label as known. Every component adds to p(x).",
                lambda X, w, means, covs: (_log_densities(X, means, covs) + np.log(w)).max(1).sum(),
            ),
            Mistake(
                "a sum of densities without the weights",
                "That would integrate to K, not to 1.",
                lambda X, w, means, covs: np.logaddexp.reduce(
                    _log_densities(X, means, covs), 1
                ).sum(),
            ),
        ],
        cases=CASES,
    ),
    "7.3": Exercise(
        lambda: _jam_share(COMMUTE.weights),
        "Multiply each weight by that component's density at 25, then divide by the total.",
        [
            Mistake(
                "Bayes' rule without the prior",
                "Jams are rarer than clear roads. Where do the weights come in?",
                lambda: _jam_share(np.ones(2)),
            ),
            Mistake(
                "densities without their normalisers",
                "The factor 1/σ differs between the components, so it does not cancel.",
                lambda: _jam_share(COMMUTE.weights * np.sqrt(VARIANCES)),
            ),
            Mistake(
                "the joint density p(z, x)",
                "Responsibilities sum to 1 over the components. What must you divide by?",
                lambda: _jam_share(COMMUTE.weights) * COMMUTE.pdf(JOURNEY),
            ),
        ],
    ),
    "7.4": Exercise(
        lambda: WITHIN + BETWEEN,
        "Find E[X] and E[X²], each as a weighted average over the two components.",
        [
            Mistake(
                "the average of the two variances",
                "That is the spread within the components. Their means differ too.",
                lambda: WITHIN,
            ),
            Mistake(
                "the variance of a weighted sum of two Gaussian variables",
                "A journey is one kind or the other, not a blend of both.",
                lambda: COMMUTE.weights**2 @ VARIANCES,
            ),
        ],
    ),
}
