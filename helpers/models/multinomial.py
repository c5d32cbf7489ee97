"""A die with K faces: θₖ is the probability of face k, and nₖ how often it came up."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import (
    Seed,
    as_array,
    as_counts,
    as_generator,
    as_indices,
    as_integer,
    as_number,
    as_probabilities,
    as_stack,
    as_vector,
)
from ._logspace import log_product, softmax


def dice_mle(counts: ArrayLike) -> np.ndarray:
    """The maximum-likelihood estimate θ̂ₖ = nₖ / N, shape (K,).

    >>> dice_mle([4, 0, 1])
    array([0.8, 0. , 0.2])
    """
    n = _observed(counts)
    return n / n.sum()


def dice_log_likelihood(
    theta: ArrayLike, counts: ArrayLike, *, constrained: bool = True
) -> np.ndarray:
    """Σₖ nₖ log θₖ: the log-probability of the rolls in the order in which they came.

    A number for one θ of shape (K,), and shape (...) for a stack (..., K). With
    `constrained=False`, θ need not sum to 1: this is the surface that the constraint cuts.
    """
    n = _observed(counts)
    theta = as_probabilities(theta, "theta", len(n)) if constrained else _free(theta, len(n))
    return log_product(theta, n)


def dice_gradient(theta: ArrayLike, counts: ArrayLike) -> np.ndarray:
    """The log-likelihood's partial derivatives nₖ / θₖ, shape (..., K). θ need not sum to 1."""
    n = _observed(counts)
    with np.errstate(divide="ignore"):
        return n / np.where(n == 0, 1, _free(theta, len(n)))


def dice_gradient_ascent(
    counts: ArrayLike, step_size: float = 1.0, steps: int = 100, start: ArrayLike | None = None
) -> np.ndarray:
    """Climb the log-likelihood per roll over scores s, where θ = softmax(s).

    Returns every θ on the way, shape (steps + 1, K), from `start` (by default a fair die).
    """
    frequencies = dice_mle(counts)
    step_size = as_number(step_size, "step_size", above=0)
    scores = np.zeros_like(frequencies)
    if start is not None:
        start = as_probabilities(as_vector(start, "start", len(scores)), "start")
        if start.min() == 0:
            raise ValueError("start must give every face some probability: softmax never gives 0.")
        scores = np.log(start)

    path = [softmax(scores)]
    for _ in range(as_integer(steps, "steps")):
        scores += step_size * (frequencies - path[-1])  # the gradient is nₖ/N − θₖ
        path.append(softmax(scores))
    return np.array(path)


def dice_direct_ascent(
    counts: ArrayLike, start: ArrayLike, steps: int = 100, *, constrained: bool = True
) -> np.ndarray:
    """Climb the log-likelihood over θ itself, in short steps. Returns (steps + 1, K).

    The constraint keeps the sum of θ as it starts, by removing the gradient's part along
    (1, …, 1). Without it, θ grows for ever. Every count and every entry of `start` is positive.
    """
    frequencies = dice_mle(counts)
    path = [as_vector(start, "start", len(frequencies))]
    if min(frequencies.min(), path[0].min()) <= 0:
        raise ValueError("counts and start must be positive: this climb keeps off the boundary.")
    for _ in range(as_integer(steps, "steps")):
        gradient = frequencies / path[-1]
        if constrained:
            gradient -= gradient.sum() / len(gradient)
        # Shorter steps near an edge, where the surface curves sharply.
        path.append(path[-1] + min(path[-1].min() / 4, 0.05) * gradient)
    return np.array(path)


def dice_standard_error(theta: ArrayLike, n: ArrayLike) -> np.ndarray:
    """√(θ(1 − θ)/n): the standard deviation of each θ̂ₖ after n rolls, shape (*n.shape, K)."""
    theta, n = as_probabilities(as_vector(theta, "theta"), "theta"), as_array(n, "n")
    if (n <= 0).any():
        raise ValueError(f"n must be positive, but holds {n.min():g}.")
    return np.sqrt(theta * (1 - theta) / n[..., None])


def roll_die(theta: ArrayLike, n: int, rng: Seed = 0) -> np.ndarray:
    """n rolls, as faces 0 … K − 1.

    Each roll is a uniform number, and the faces share [0, 1) in proportion to θ. So with one
    seed, a longer run begins with the shorter one, and a small change in θ changes few rolls.
    """
    edges = np.cumsum(as_probabilities(as_vector(theta, "theta"), "theta"))
    uniforms = as_generator(rng).random(as_integer(n, "n"))
    return np.searchsorted(edges / edges[-1], uniforms, side="right")


def roll_counts(theta: ArrayLike, n: int, rng: Seed = 0) -> np.ndarray:
    """How often each face comes up in `roll_die(theta, n, rng)`, shape (K,)."""
    return np.bincount(roll_die(theta, n, rng), minlength=np.size(theta))


def roll_frequency(theta: ArrayLike, n: int, face: int, rng: Seed = 0) -> np.ndarray:
    """One face's θ̂ after each roll of `roll_die(theta, n, rng)`, shape (n,)."""
    (face,) = as_indices(as_integer(face, "face"), "face", np.size(theta))
    return np.cumsum(roll_die(theta, n, rng) == face) / np.arange(1, n + 1)


def _observed(counts: ArrayLike) -> np.ndarray:
    n = as_counts(counts, "counts")
    if not n.any():
        raise ValueError("counts are all zero: with no rolls, every θ is equally good.")
    return n


def _free(theta: ArrayLike, faces: int) -> np.ndarray:
    rows, shape = as_stack(theta, "theta", faces)
    if (rows < 0).any():
        raise ValueError(f"theta must not be negative, but holds {rows.min():g}.")
    return rows.reshape(*shape, faces)
