"""Fit a mixture to a table by EM."""

from collections.abc import Callable, Iterable
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from ._checks import Seed, as_generator, as_integer, as_number, as_points, check_choice
from ._units import Units
from .covariance_shapes import MIXTURE_SHAPES, restrict
from .em import Parameters, Run, default_tol, maximise
from .em_result import MixtureFit
from .em_starts import best_run
from .kmeans import as_cluster_count, count_distinct
from .mixture import Mixture, as_responsibilities

MAX_ITER = 1000
Progress = Callable[[int], object]


def fit_mixture(
    X: ArrayLike,
    k: int,
    covariance: str = "full",
    start: Mixture | None = None,
    max_iter: int = MAX_ITER,
    tol: float | None = None,
    restarts: int = 18,
    rng: Seed = 0,
    progress: Progress | None = None,
) -> MixtureFit:
    """Fit k Gaussians to the rows of X: one run from `start`, or the best of `restarts`.

    `covariance` is "full", "tied" (one shared Σ), "diag" or "spherical". A run stops once less than
    `tol` of log-likelihood is left to gain; `tol=0` makes exactly `max_iter` iterations.
    `progress` is called with the number of iterations so far, over all restarts.

    >>> fit_mixture([-1, 1, 9, 11], 2).mixture.means.round(6) + 0
    array([[ 0.],
           [10.]])
    """
    check_choice(covariance, "covariance", MIXTURE_SHAPES)
    X = as_points(X)
    N, d = X.shape
    k = as_cluster_count(k, X)
    max_iter, tol = as_stopping_rule(max_iter, tol, N)
    restarts = as_integer(restarts, "restarts", minimum=1)
    if covariance in ("full", "tied") and d >= N:
        raise ValueError(
            f"X has too few points: a {covariance} covariance in {d}-D needs more than {d}, and X "
            f'has {N}. Use fewer columns, or covariance="diag".'
        )
    units = Units.of(X, common=covariance == "spherical")
    points = units.points(X)
    report = _counting(progress)

    def begin(points: np.ndarray, start: Parameters) -> Run:
        def update(_: Parameters, gamma: np.ndarray) -> Parameters:
            report()
            return maximise(points, gamma, covariance)

        return Run(points, start, update, tol)

    if start is None:
        run = best_run(points, k, covariance, begin, restarts, max_iter, as_generator(rng))
    else:
        run = begin(points, as_start(start, units, covariance, k)).advance(max_iter)
    if run.theta.at_floor and covariance in ("full", "tied"):
        _check_not_flat(points)
    n_parameters = Mixture.count_parameters(k, d, covariance)
    return MixtureFit.of(run, units, covariance, n_parameters, sort=start is None)


def m_step(X: ArrayLike, responsibilities: ArrayLike, covariance: str = "full") -> Mixture:
    """One M step, from responsibilities (N, K). The E step is `mixture.responsibilities(X)`."""
    check_choice(covariance, "covariance", MIXTURE_SHAPES)
    X = as_points(X)
    gamma = as_responsibilities(responsibilities, "responsibilities", len(X))
    units = Units.of(X, common=covariance == "spherical")
    return units.restore(*maximise(units.points(X), gamma, covariance)[:3])


def select_mixture(
    X: ArrayLike,
    ks: Iterable[int] = range(1, 7),
    covariance: str | Iterable[str] = "full",
    rng: Seed = 0,
    progress: Progress | None = None,
) -> list[MixtureFit]:
    """A fit for each K and each shape listed, lowest BIC first and collapsed fits last.

    A K beyond the number of distinct points is left out, unless all are.
    """
    X = as_points(X)
    shapes = [covariance] if isinstance(covariance, str) else list(covariance)
    if not isinstance(ks, Iterable) or not (ks := list(ks)) or not shapes:
        raise ValueError("ks and covariance must each list at least one choice.")
    ks = sorted(as_integer(k, "Each of ks", minimum=1) for k in ks)
    ks = [k for k in ks if k <= count_distinct(X, k)] or ks
    report = _counting(progress)
    fits = [
        fit_mixture(X, k, shape, rng=rng, progress=lambda _: report())
        for shape in shapes
        for k in ks
    ]
    return sorted(fits, key=lambda fit: (fit.collapsed, round(fit.bic, 6)))


def as_stopping_rule(max_iter: object, tol: float | None, n: int) -> tuple[int, float]:
    tol = default_tol(n) if tol is None else as_number(tol, "tol")
    if tol < 0:
        raise ValueError(f"tol must not be negative, but is {tol:g}.")
    return as_integer(max_iter, "max_iter"), tol


def as_start(start: object, units: Units, shape: str, k: int | None = None) -> Parameters:
    """A checked start in standard units. It takes the shape first, or EM could fall from it."""
    if not isinstance(start, Mixture):
        raise ValueError("start must be a Mixture, such as Mixture.around(means, cov).")
    if start.dim != len(units.centre):
        raise ValueError(f"start is {start.dim}-D, but X is {len(units.centre)}-D.")
    if k not in (None, start.k):
        raise ValueError(f"start must have k = {k} components, but has {start.k}.")
    weights, means, covs = units.standardise(start)
    return Parameters.floored(weights, means, restrict(covs, weights, shape))


def _counting(progress: Progress | None) -> Callable[[], object]:
    if progress is None:
        return lambda: None
    if not callable(progress):
        raise ValueError(f"progress must be a function of one number, not {progress!r}.")
    iterations = count(1)
    return lambda: progress(next(iterations))


def _check_not_flat(points: np.ndarray) -> None:
    if maximise(points, np.ones_like(points[:1]), "full").at_floor:
        raise ValueError(
            "X has a singular covariance: one column repeats another or is a sum of others, or an "
            "outlier is so far away that all the points look like a line. Leave that column or "
            'row out, or use covariance="diag".'
        )
