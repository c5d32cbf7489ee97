"""Two pieces of log-space arithmetic that are easy to get wrong."""

import numpy as np
from numpy.typing import ArrayLike


def log_product(bases: np.ndarray, powers: ArrayLike) -> np.ndarray:
    """log ∏ₖ baseₖ^powerₖ along the last axis, where 0⁰ = 1 and a zero factor beats any other."""
    with np.errstate(divide="ignore"):
        terms = powers * np.log(np.where(np.equal(powers, 0), 1, bases))
    has_zero = np.any(terms == -np.inf, axis=-1, keepdims=True)
    return np.where(has_zero, -np.inf, terms).sum(axis=-1)


def softmax(scores: np.ndarray) -> np.ndarray:
    """exp(sₖ) / Σⱼ exp(sⱼ) along the last axis. Subtracting the largest score avoids overflow."""
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
