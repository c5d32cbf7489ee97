"""Time the models against scikit-learn and scipy, and print Markdown tables of the ratios.

    python -m benchmarks.fitting [--cpu] [em] [default] [calls] [kmeans]

Each time is the best of two spells, in turn with its rival's. A ratio above 1 is in our favour.
"""

import argparse
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.stats import multivariate_normal
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from helpers import Gaussian, Mixture, fit_mixture, kmeans
from helpers.datasets import faithful, penguins

K = 5
RESTARTS = 18
FULL_SIZES = [(272, 2), (342, 4), (1000, 16), (5000, 1), (5000, 2), (5000, 3), (5000, 64)]
FULL_SIZES += [(100_000, 3), (100_000, 8), (100_000, 16), (30_000, 64), (1_000_000, 2)]
OTHER_SIZES = [(272, 2), (5000, 3), (100_000, 16), (30_000, 64), (1_000_000, 2)]

Job = Callable[[], object]
Clock = Callable[[], float]
Row = dict[str, str]


def race(ours: Job, theirs: Job, clock: Clock, seconds: float = 0.4) -> tuple[Row, list]:
    """Both times and their ratio, and both results."""
    best, results = [np.inf, np.inf], [None, None]
    # In spells, not call by call: one side's BLAS threads spin for a while and slow the other.
    for side, job in [(0, ours), (1, theirs)] * 2:
        deadline = clock() + seconds
        while clock() < deadline:
            began = clock()
            results[side] = job()
            best[side] = min(best[side], clock() - began)
    times = {"ours (ms)": f"{best[0] * 1e3:,.3f}", "theirs (ms)": f"{best[1] * 1e3:,.3f}"}
    return times | {"ratio": f"{best[1] / best[0]:.1f}"}, results


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def overlapping_clusters(d: int) -> Mixture:
    rng = np.random.default_rng(d)
    A = np.eye(d) + 0.5 * rng.normal(size=(K, d, d)) / d**0.5
    return Mixture(rng.dirichlet([20] * K), 4 * rng.normal(size=(K, d)) / d**0.25, A @ A.mT)


def rival_from(start: Mixture, shape: str, iterations: int) -> GaussianMixture:
    """scikit-learn from this start, whose covariances are I, spared its own k-means."""
    d = start.dim
    ones = {"full": start.covs.copy(), "tied": np.eye(d), "diag": np.ones((K, d))}
    return GaussianMixture(
        K,
        covariance_type=shape,
        tol=0,
        reg_covar=0,
        max_iter=iterations,
        init_params="random_from_data",
        weights_init=start.weights,
        means_init=start.means,
        precisions_init=ones.get(shape, np.ones(K)),
    )


def em(clock: Clock) -> Iterator[Row]:
    """EM against scikit-learn: K = 5, the same start, the same iterations"""
    for shape in ("full", "tied", "diag", "spherical"):
        for N, d in FULL_SIZES if shape == "full" else OTHER_SIZES:
            truth = overlapping_clusters(d)
            X, start = truth.sample(N), Mixture.around(truth.means + 0.3, np.eye(d))
            iterations = 20 if N <= 5000 else 8
            ours = partial(fit_mixture, X, K, shape, start, iterations, tol=0)
            theirs = partial(rival_from(start, shape, iterations).fit, X)
            times, (fit, rival) = race(ours, theirs, clock)
            np.testing.assert_allclose(fit.mixture.means, rival.means_, atol=1e-7)
            np.testing.assert_allclose(fit.log_likelihood, N * rival.score(X), rtol=1e-9)
            case = {"shape": shape, "N": f"{N:,}", "d": str(d), "iterations": str(iterations)}
            memory = peak_bytes(theirs) / peak_bytes(ours)
            yield case | times | {"peak memory ratio": f"{memory:.2f}"}


def default(clock: Clock) -> Iterator[Row]:
    """The default fit against scikit-learn's with as many restarts"""
    for name, X, k, shape in [
        ("Old Faithful", faithful().X, 2, "full"),
        ("Old Faithful", faithful().X, 3, "tied"),
        ("penguins", penguins().X, 3, "full"),
        ("penguins", penguins().X, 4, "tied"),
        ("100,000 × 3", overlapping_clusters(3).sample(100_000), K, "full"),
    ]:
        theirs = GaussianMixture(k, covariance_type=shape, n_init=RESTARTS, random_state=0)
        ours = partial(fit_mixture, X, k, shape, restarts=RESTARTS)
        times, (fit, rival) = race(ours, partial(theirs.fit, X), clock)
        yield (
            {"data": name, "K": str(k), "shape": shape}
            | times
            | {"our log L": f"{fit.log_likelihood:.3f}"}
            | {"their log L": f"{len(X) * rival.score(X):.3f}"}
        )


def calls(clock: Clock) -> Iterator[Row]:
    """Single calls in 3-D: a Gaussian against scipy, a mixture against scikit-learn"""
    truth = overlapping_clusters(3)
    rng = np.random.default_rng(0)
    rival = GaussianMixture(K, random_state=np.random.RandomState(0)).fit(truth.sample(2000))
    mixture = Mixture(rival.weights_, rival.means_, rival.covariances_)
    gaussian: Gaussian = truth.components[0]
    frozen = multivariate_normal(gaussian.mean, gaussian.cov, seed=rng)
    for n in (1, 1_000_000):
        X = truth.sample(n)
        for name, ours, theirs, argument in [
            ("Gaussian.logpdf", gaussian.logpdf, frozen.logpdf, X),
            ("Gaussian.sample", partial(gaussian.sample, rng=rng), frozen.rvs, n),
            ("Mixture.logpdf", mixture.logpdf, rival.score_samples, X),
            ("Mixture.responsibilities", mixture.responsibilities, rival.predict_proba, X),
            ("Mixture.sample", partial(mixture.sample, rng=rng), rival.sample, n),
        ]:
            times, _ = race(partial(ours, argument), partial(theirs, argument), clock)
            yield {"call": name, "points": f"{n:,}"} | times


def k_means(clock: Clock) -> Iterator[Row]:
    """k-means against scikit-learn's: K = 5, ten restarts"""
    for N, d in [(272, 2), (5000, 3), (100_000, 16), (1_000_000, 2)]:
        X = overlapping_clusters(d).sample(N)
        theirs = partial(KMeans(K, n_init=10, random_state=0).fit, X)
        times, (fit, rival) = race(partial(kmeans, X, K, restarts=10), theirs, clock)
        cost = {"their cost / ours": f"{rival.inertia_ / fit.cost:.4f}"}
        yield {"N": f"{N:,}", "d": str(d)} | times | cost


def main() -> None:
    tables = {"em": em, "default": default, "calls": calls, "kmeans": k_means}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; all by default")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(tables):
        parser.error(f"there is no table called {unknown.pop()}")
    # A fixed number of iterations is the point of the comparison.
    warnings.simplefilter("ignore", ConvergenceWarning)
    for table in map(tables.__getitem__, arguments.tables or tables):
        print(f"\n### {table.__doc__}\n")
        for index, row in enumerate(
            table(time.process_time if arguments.cpu else time.perf_counter)
        ):
            if index == 0:
                print(f"| {' | '.join(row)} |\n{'|---' * len(row)}|")
            print(f"| {' | '.join(row.values())} |", flush=True)


if __name__ == "__main__":
    main()
