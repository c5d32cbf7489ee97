"""How an animation gets from one state to the next."""

import math
from typing import TypeVar

import numpy as np

Progress = TypeVar("Progress", float, np.ndarray)


def eased(progress: Progress) -> Progress:
    """Progress from 0 to 1, slowed at both ends so that each step settles."""
    return progress**2 * (3 - 2 * progress)


def half_step(time: float) -> tuple[int, float]:
    """The half-step under way, counting from 0, and its eased progress."""
    index = max(math.ceil(time) - 1, 0)
    return index, eased(time - index)


def between(before: np.ndarray, after: np.ndarray, progress: float) -> np.ndarray:
    return (1 - progress) * before + progress * after
