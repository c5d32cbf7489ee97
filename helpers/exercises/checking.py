"""Compares a student's answer with the right one, and with the classic wrong ones."""

import traceback
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

import numpy as np

HEADINGS = {"right": "Right.", "wrong": "Not yet.", "blank": "Not attempted yet."}
EDGES = {"right": "#00845f", "wrong": "#cc5200", "blank": "#9aa3ad"}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The reply to an answer. It is true if the answer is right."""

    status: Literal["right", "wrong", "blank"]
    message: str = ""

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{HEADINGS[self.status]} {self.message}".strip()

    def _repr_html_(self) -> str:
        style = f"border-left: 4px solid {EDGES[self.status]}; padding: 0.3em 0.8em"
        return f'<div style="{style}"><b>{HEADINGS[self.status]}</b> {escape(self.message)}</div>'


@dataclass(frozen=True)
class Mistake:
    """A classic error: its name, a hint that does not give the answer, and what it computes."""

    name: str
    hint: str
    answer: Callable[..., Any]


class _Unusable(Exception):
    """An answer that cannot be compared with anything. It carries the verdict."""


@dataclass(frozen=True)
class Exercise:
    """A number to work out or, with `cases`, a function to write.

    answer: computes the right result. For a number, it takes no arguments.
    hint: for a wrong result that matches none of `mistakes`.
    cases: the argument tuples on which a student's function runs.
    parts: the names of the results, if there are several.
    essence: reduces (result, *arguments) to what matters, where right results may differ.
    tolerance: relative. By default a typed number needs three significant digits.
    """

    answer: Callable[..., Any]
    hint: str
    mistakes: Sequence[Mistake] = ()
    cases: Sequence[tuple[Any, ...]] = ()
    parts: Sequence[str] = ()
    essence: Callable[..., Any] | None = None
    tolerance: float | None = None

    def check(self, answer: Any) -> Verdict:
        if answer is ...:
            return Verdict("blank")
        if callable(answer) != bool(self.cases):
            wanted = "the function itself, with no brackets" if self.cases else "a value"
            return Verdict("wrong", f"Give the check {wanted}.")
        try:
            results = self._results(answer if self.cases else lambda: answer)
        except _Unusable as unusable:
            return unusable.args[0]
        expected = self._results(self.answer)
        if self._agree(results, expected):
            return Verdict("right", f"It passes all {len(self.cases)} cases." if self.cases else "")
        for mistake in self.mistakes:
            if self._agree(results, self._results(mistake.answer)):
                return Verdict("wrong", f"This looks like {mistake.name}. {mistake.hint}")
        return Verdict("wrong", self._describe(results, expected))

    def _results(self, function: Callable[..., Any]) -> list[list[np.ndarray]]:
        return [self._run(function, case) for case in self.cases or [()]]

    def _run(self, function: Callable[..., Any], case: tuple[Any, ...]) -> list[np.ndarray]:
        def refuse(message: str) -> _Unusable:
            return _Unusable(Verdict("wrong", message))

        try:
            with np.errstate(all="ignore"):  # a NaN gets its own explanation
                result = function(*deepcopy(case))
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            where = f" at “{frames[0].line}”" if frames and frames[0].line else ""
            shapes = ", ".join(str(np.shape(argument)) for argument in case)
            raise refuse(
                f"Your function stopped{where} with {type(error).__name__}: {error}. "
                f"It was given arguments of shapes {shapes}."
            ) from error
        if result is ... or (isinstance(result, tuple) and all(part is ... for part in result)):
            raise _Unusable(Verdict("blank"))
        if result is None:
            raise refuse("The result is None." + " Is a return missing?" * bool(self.cases))
        if self.parts and not (np.iterable(result) and len(list(result)) == len(self.parts)):
            raise refuse(f"Give {len(self.parts)} results: {', '.join(self.parts)}.")
        try:
            parts = [np.asarray(part) for part in (result if self.parts else [result])]
        except ValueError:
            raise refuse(
                "The result has pieces of different shapes: it must be one array."
            ) from None
        if any(part.dtype.kind not in "biufO" for part in parts):
            raise refuse("The result must hold real numbers only.")
        try:
            return [part.astype(float) for part in parts]
        except (TypeError, ValueError):
            raise refuse("The result must hold real numbers only.") from None

    def _differences(
        self, results: list[list[np.ndarray]], expected: list[list[np.ndarray]]
    ) -> list[tuple[str, np.ndarray, np.ndarray]]:
        """The name, result and expectation of each part that differs, over all cases."""
        tolerance = self.tolerance or (1e-6 if self.cases else 5e-3)

        def same(got: np.ndarray, want: np.ndarray, case: tuple[Any, ...]) -> bool:
            if got.shape != want.shape and not got.size == want.size == 1:
                return False
            if self.essence and np.isfinite(got).all() and np.isfinite(want).all():
                got, want = self.essence(got, *case), self.essence(want, *case)
            return np.allclose(got, want, rtol=tolerance, atol=1e-9, equal_nan=True)

        return [
            (name, got, want)
            for case, *pair in zip(self.cases or [()], results, expected, strict=True)
            for name, got, want in zip(self.parts or ["the result"], *pair, strict=True)
            if not same(got, want, case)
        ]

    def _agree(self, results: list[list[np.ndarray]], other: list[list[np.ndarray]]) -> bool:
        return not self._differences(results, other)

    def _describe(self, results: list[list[np.ndarray]], expected: list[list[np.ndarray]]) -> str:
        name, got, want = self._differences(results, expected)[0]
        if got.shape != want.shape and not got.size == want.size == 1:
            return f"The shape of {name} is {got.shape}, and should be {want.shape}."
        if not np.isfinite(got).all() and np.isfinite(want).all():
            return f"There is a NaN or an infinity in {name}: look for log 0 or 0/0. {self.hint}"
        return f"The value of {name} is off. {self.hint}"
