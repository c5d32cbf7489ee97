"""Checks of the notebooks' exercises. Each module here holds one notebook's `EXERCISES`."""

from importlib import import_module
from typing import Any

from .checking import Exercise, Verdict

__all__ = ["check"]

CHAPTERS = {
    "1": "dice",
    "2": "covariance",
    "3": "ellipses",
    "4": "conditionals",
    "5": "priors",
    "6": "limits",
    "7": "mixtures",
    "8": "em",
}


def find(number: str) -> Exercise:
    chapter = CHAPTERS.get(str(number).partition(".")[0])
    exercises = import_module(f".{chapter}", __name__).EXERCISES if chapter else {}
    if str(number) not in exercises:
        raise ValueError(f'There is no exercise {number!r}. Give its number, such as "3.1".')
    return exercises[str(number)]


def check(number: str, answer: Any) -> Verdict:
    """Say whether `answer` solves the exercise, and give a hint if not: `check("3.1", 2.5)`."""
    return find(number).check(answer)
