"""k-means: assign each point to its nearest centre, move each centre to its points' mean."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ._checks import Seed, as_generator, as_integer, as_points, frozen
from ._distribution import as_text
from ._kernels import blocks, squared_lengths, unbuffered
from ._units import check_size

# Restarts are compared on about this many points; the winner then runs on them all.
SAMPLE = 4000


@dataclass(frozen=True, eq=False)
class KMeansStep:
    """`centres` (K, d), and the `labels` and `cost` once each point has taken its nearest one."""

    centres: np.ndarray
    cost: float
    _points: np.ndarray = field(repr=False)
    _centres: np.ndarray = field(repr=False)  # measured, like `_points`, from the first row

    @cached_property
    def labels(self) -> np.ndarray:
        return frozen(assign(self._points, self._centres)[0])


@dataclass(frozen=True, eq=False, repr=False)
class KMeansFit:
    """The last step's `centres`, `labels` and `cost`. `trace[0]` holds the starting centres."""

    trace: tuple[KMeansStep, ...]
    converged: bool

    @property
    def centres(self) -> np.ndarray:
        return self.trace[-1].centres

    @property
    def labels(self) -> np.ndarray:
        return self.trace[-1].labels

    @property
    def cost(self) -> float:
        """The sum of squared distances from each point to its centre."""
        return self.trace[-1].cost

    def __repr__(self) -> str:
        return f"KMeansFit(centres={as_text(self.centres)}, cost={self.cost:.7g})"


@unbuffered()
def kmeans(
    X: ArrayLike,
    k: int,
    start: ArrayLike | None = None,
    rng: Seed = 0,
    *,
    restarts: int = 50,
    max_iter: int = 300,
) -> KMeansFit:
    """Cluster the rows of X: one run from the centres `start` (K, d), or the best of `restarts`.

    >>> kmeans([0, 1, 10, 11], 2)
    KMeansFit(centres=[[0.5], [10.5]], cost=1)
    """
    X = as_points(X)
    k = as_cluster_count(k, X)
    restarts, max_iter = as_integer(restarts, "restarts", 1), as_integer(max_iter, "max_iter")
    check_size(X)
    origin = X[0].copy()  # measuring from a point keeps the digits of data far from zero
    points = np.subtract(X.T, origin[:, None], order="C")
    if start is None:
        centres = _best_start(points, k, restarts, max_iter, as_generator(rng))
    else:
        centres = as_points(start, "start", X.shape[1]) - origin
        if len(centres) != k:
            raise ValueError(f"start must hold k = {k} centres, but holds {len(centres)}.")
    run = lloyd(points, centres)
    steps = [(centres, cost) for centres, _, cost in islice(run, max_iter + 1)]
    order = np.lexsort(steps[-1][0].T[::-1]) if start is None else np.arange(k)
    trace = (KMeansStep(frozen(c[order] + origin), cost, points, c[order]) for c, cost in steps)
    return KMeansFit(tuple(trace), converged=next(run, None) is None)


def kmeans_cost(X: ArrayLike, centres: ArrayLike, labels: ArrayLike) -> float:
    """Σₙ ‖xₙ − centres[labelsₙ]‖², for any labels: a point's centre need not be its nearest."""
    X = as_points(X)
    centres, labels = as_points(centres, "centres", X.shape[1]), np.asarray(labels)
    if labels.shape != (len(X),) or not np.isin(labels, np.arange(len(centres))).all():
        raise ValueError(f"labels must be {len(X)} whole numbers from 0 to {len(centres) - 1}.")
    return float(((X - centres[labels.astype(int)]) ** 2).sum())


def lloyd(
    points: np.ndarray, centres: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Centres, labels and cost, until the labels settle. `points` is (d, N)."""
    k, N = len(centres), points.shape[1]
    previous = np.full(N, -1)
    while True:
        labels, distances = assign(points, centres)
        yield centres, labels, float(distances.sum())
        counts = np.bincount(labels, minlength=k)
        # In a large table, a last few border points can go on changing sides to no effect.
        settled = np.count_nonzero(labels != previous) <= N // 10_000
        if settled and (counts.all() or not distances.any()):
            return
        previous = labels
        sums = np.array([np.bincount(labels, row, minlength=k) for row in points]).T
        centres = sums / np.maximum(counts, 1)[:, None]
        for empty in np.flatnonzero(counts == 0):  # it takes over the worst-served point
            centres[empty] = points[:, distances.argmax()]
            distances = np.minimum(distances, assign(points, centres[[empty]])[1])


def assign(points: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each point's nearest centre, and its squared distance from it."""
    N = points.shape[1]
    labels, nearest = np.empty(N, dtype=int), np.empty(N)
    for block in blocks(N, centres.size):
        distances = squared_lengths(points[:, block] - centres[:, :, None])
        labels[block], nearest[block] = distances.argmin(axis=0), distances.min(axis=0)
    return labels, nearest


def spread_centres(points: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """k-means++: draw a few points in proportion to their cost so far, and keep the most useful."""
    centres = [points[:, rng.integers(points.shape[1])]]
    distances = assign(points, centres[0][None])[1]
    for _ in range(k - 1):
        cumulative = distances.cumsum()
        drawn = points[:, cumulative.searchsorted(rng.random(3) * cumulative[-1])].T
        after = [np.minimum(distances, squared_lengths(points - c[:, None])) for c in drawn]
        best = int(np.argmin([option.sum() for option in after]))
        centres.append(drawn[best])
        distances = after[best]
    return np.array(centres)


def settle(
    points: np.ndarray, centres: np.ndarray, max_iter: int
) -> tuple[np.ndarray, np.ndarray, float]:
    """Only the last step of `lloyd`."""
    for step in islice(lloyd(points, centres), max_iter + 1):
        last = step
    return last


def subsample(points: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """Enough random points to compare starts on, or `points` itself if they are not many more."""
    d, N = points.shape
    size = max(SAMPLE, 20 * k * d)
    return points if 2 * size >= N else points.take(rng.choice(N, size, replace=False), axis=1)


def _best_start(
    points: np.ndarray, k: int, restarts: int, max_iter: int, rng: np.random.Generator
) -> np.ndarray:
    sample = subsample(points, k, rng)
    starts = [spread_centres(sample, k, rng) for _ in range(restarts)]
    ends = [settle(sample, start, max_iter) for start in starts]
    best = int(np.argmin([cost for _, _, cost in ends]))
    if sample is points:
        return starts[best]
    # A sample can miss a small, distant cluster, so a start drawn from every point competes too.
    rivals = ends[best][0], spread_centres(points, k, rng)
    return min(rivals, key=lambda centres: settle(points, centres, 2)[2])


def as_cluster_count(k: object, X: np.ndarray) -> int:
    """A checked k: no more clusters than X has distinct points."""
    k = as_integer(k, "k", minimum=1)
    if (distinct := count_distinct(X, k)) < k:
        plural = "s" * (distinct > 1)
        raise ValueError(f"k is {k}, but X has only {distinct} distinct point{plural}.")
    return k


def count_distinct(X: np.ndarray, enough: int) -> int:
    """How many different rows X has, counting no further than `enough`."""
    seen = set()
    for row in X:
        seen.add(tuple(row.tolist()))
        if len(seen) == enough:
            break
    return len(seen)
