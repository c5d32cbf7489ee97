"""Where EM starts, and which start wins.

EM climbs to the nearest summit, and starts of one kind tend to share their mistakes: k-means cuts
across long, thin clusters whatever its seed. So the starts here differ in kind.
"""

from collections.abc import Callable, Iterator
from itertools import cycle, islice

import numpy as np

from ._kernels import squared_lengths
from .em import Parameters, Run, maximise
from .kmeans import assign, settle, spread_centres, subsample

KMEANS_ITERATIONS = 8
# Every start gets the first number of iterations, and the better third gets the second.
HEATS = (12, 50)
FINALISTS = 2


def best_run(
    points: np.ndarray,
    k: int,
    shape: str,
    begin: Callable[[np.ndarray, Parameters], Run],
    restarts: int,
    max_iter: int,
    rng: np.random.Generator,
) -> Run:
    """The best of many runs, most of which are dropped early. `begin` makes a run from a start."""
    if k == 1:
        return begin(points, maximise(points, np.ones_like(points[:1]), shape)).advance(max_iter)
    sample = subsample(points, k, rng)
    labellings = islice(_labellings(sample, k, rng), restarts)
    runs = [begin(sample, _start(sample, labels, k, shape)) for labels in labellings]
    runs = _race(runs, restarts, min(HEATS[0], max_iter))
    runs = _race(runs, max(restarts // 3, FINALISTS), min(HEATS[1], max_iter))
    best = _race(runs, FINALISTS, max_iter)[0]
    if sample is points:
        return best
    # A sample can miss a small, distant cluster, so a start drawn from every point competes too.
    labels = assign(points, spread_centres(points, k, rng))[0]
    runs = [begin(points, start) for start in (best.theta, _start(points, labels, k, shape))]
    return _race(_race(runs, 2, min(3, max_iter)), 1, max_iter)[0]


def _race(runs: list[Run], wanted: int, max_iter: int) -> list[Run]:
    """Advance runs in order until `wanted` have stayed sound, and rank them all again."""
    sound: list[Run] = []
    collapsed, waiting = [], list(runs)
    while waiting and len(sound) < wanted:
        run = waiting.pop(0)
        if not (sound and run.theta.at_floor):
            run.advance(max_iter)
        if run.collapsed:
            collapsed.append(run)
        else:
            sound.append(run)
    return _ranked(sound) + waiting + _ranked(collapsed)


def _ranked(runs: list[Run]) -> list[Run]:
    # Runs that reach the same summit keep their order, so rounding does not pick the winner.
    return sorted(runs, key=lambda run: -round(run.log_likelihoods[-1], 6))


def _start(points: np.ndarray, labels: np.ndarray, k: int, shape: str) -> Parameters:
    """Each group's own fit, widened by one point's worth of the average Σ so that it can grow."""
    gamma = (labels == np.arange(k)[:, None]).astype(float)
    theta = maximise(points, gamma, shape)
    if shape == "tied":
        return theta
    weights = theta.weights.reshape(k, *[1] * (theta.covs.ndim - 1))
    counts, average = weights * len(labels), (weights * theta.covs).sum(axis=0)
    covs = (counts * theta.covs + average) / (counts + 1)
    return Parameters.floored(theta.weights, theta.means, covs)


def _labellings(points: np.ndarray, k: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """An endless supply of ways to split the points into k groups."""
    d, N = points.shape
    # Rounded data is full of equal distances. A speck of noise settles them alike in any units.
    plain = points + 1e-7 * rng.standard_normal((d, N))
    ordered = np.sort(plain)
    trimmed = np.clip(plain, ordered[:, [N // 50]], ordered[:, [-1 - N // 50]])
    whole = maximise(trimmed, np.ones((1, N)), "full")
    white = whole.whiteners[0] @ (trimmed - whole.means.T)
    # Clusters show along directions with light tails, which fourth moments reveal.
    directions = np.linalg.eigh((white * squared_lengths(white)) @ white.T)[1].T
    lines = cycle([line for pair in zip(directions @ white, trimmed, strict=True) for line in pair])

    def clustered(view: np.ndarray) -> np.ndarray:
        return settle(view, spread_centres(view, k, rng), KMEANS_ITERATIONS)[1]

    def scattered(view: np.ndarray) -> np.ndarray:
        return assign(view, view.T[rng.choice(N, k, replace=False)])[0]

    while True:
        yield clustered(plain)
        yield clustered(white)
        yield clustered(next(lines)[None])
        yield scattered(trimmed)
        yield clustered(trimmed)
        yield scattered(white)
