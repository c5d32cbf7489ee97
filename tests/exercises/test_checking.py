import numpy as np
import pytest

from helpers.exercises import check
from helpers.exercises.checking import Exercise, Mistake

VARIANCE = Exercise(
    answer=np.var,
    hint="Average the squares.",
    mistakes=[Mistake("N − 1 for N", "Count again.", lambda x: np.var(x, ddof=1))],
    cases=[(np.array([1.0, 2, 6]),), (np.array([0.0, 5]),)],
)
THIRD = Exercise(answer=lambda: 1 / 3, hint="Divide.")
RANGE = Exercise(lambda x: (min(x), max(x)), "Sort.", cases=VARIANCE.cases, parts=("low", "high"))


def crashes(x):
    return x[7]


@pytest.mark.parametrize(
    ("exercise", "answer", "reply"),
    [
        (VARIANCE, lambda x: np.mean(x**2) - np.mean(x) ** 2, "Right. It passes all 2 cases."),
        (VARIANCE, lambda x: ..., "Not attempted yet."),
        (VARIANCE, lambda x: None, "return missing"),
        (VARIANCE, lambda x: np.var(x, ddof=1), "N − 1 for N. Count again."),
        (VARIANCE, lambda x: 14 / 3, "Average the squares."),
        (VARIANCE, lambda x: x, "shape of the result is (3,), and should be ()"),
        (VARIANCE, lambda x: np.log(-x).sum(), "NaN"),
        (VARIANCE, crashes, "“return x[7]” with IndexError"),
        (VARIANCE, lambda: 1, "TypeError"),
        (VARIANCE, 4.0, "the function itself"),
        (THIRD, 0.333, "Right."),
        (THIRD, 0.3, "Divide."),
        (THIRD, ..., "Not attempted yet."),
        (THIRD, "a third", "real numbers"),
        (THIRD, [1, [2]], "different shapes"),
        (THIRD, [..., 1], "real numbers"),
        (RANGE, lambda x: (..., ...), "Not attempted yet."),
        (RANGE, min, "2 results: low, high"),
        (RANGE, lambda x: (min(x), 0), "The value of high is off."),
    ],
)
def test_replies(exercise, answer, reply):
    verdict = exercise.check(answer)
    assert reply in repr(verdict)
    assert bool(verdict) == reply.startswith("Right")


def test_a_function_that_edits_its_input_spoils_no_later_check():
    VARIANCE.check(lambda x: x.fill(0))
    assert not VARIANCE.check(lambda x: 0)


def test_a_students_error_stays_text():
    assert "<i>" not in VARIANCE.check(lambda x: {}["<i>"])._repr_html_()


def test_unknown_exercise():
    with pytest.raises(ValueError, match="no exercise"):
        check("12.1", 0)
