"""How well two ways of grouping the same points agree."""

import numpy as np
from numpy.typing import ArrayLike


def adjusted_rand_index(labels: ArrayLike, other: ArrayLike) -> float:
    """1 for the same grouping under any names, and about 0 for agreement by chance.

    It counts the pairs of points that both groupings put together.

    >>> adjusted_rand_index([0, 0, 1, 1], ["b", "b", "a", "a"])
    1.0
    """
    a, b = _group_numbers(labels, "labels"), _group_numbers(other, "other")
    if len(a) != len(b):
        raise ValueError(f"labels has {len(a)} entries, but other has {len(b)}.")
    in_a, in_b, in_both = _pairs(a), _pairs(b), _pairs(a * len(a) + b)
    if in_a == in_b == in_both:
        return 1.0
    by_chance = in_a * in_b / (len(a) * (len(a) - 1) // 2)
    return (in_both - by_chance) / ((in_a + in_b) / 2 - by_chance)


def _group_numbers(labels: ArrayLike, name: str) -> np.ndarray:
    array = np.asarray(labels)
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} must be a flat list of labels, but has shape {array.shape}.")
    try:
        return np.unique(array, return_inverse=True)[1]
    except TypeError:
        raise ValueError(f"{name} mixes kinds of label, or has missing ones.") from None


def _pairs(groups: np.ndarray) -> int:
    sizes = np.unique(groups, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())
