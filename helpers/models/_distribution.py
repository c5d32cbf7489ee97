"""What every distribution shares: it cannot be changed, and it shows its parameters."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ._checks import frozen

LONGEST_SHOWN = 6


class Distribution:
    """A subclass lists its constructor's arguments, and keeps each under the same name."""

    _parameters: ClassVar[tuple[str, ...]]
    _symbol: ClassVar[str]

    def _store(self, **values: object) -> None:
        for name, value in values.items():
            self.__dict__[name] = frozen(value) if isinstance(value, np.ndarray) else value

    def _arguments(self) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in self._parameters)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed. Build a new one.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        # Copies go through the constructor, so that their arrays are read-only too.
        return type(self), self._arguments()

    def __repr__(self) -> str:
        shown = (f"{name}={as_text(getattr(self, name))}" for name in self._parameters)
        return f"{type(self).__name__}({', '.join(shown)})"

    def _latex(self) -> str:
        return rf"{self._symbol}\left({', '.join(map(as_latex, self._arguments()))}\right)"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self._latex()}$"


def _abbreviated(items: np.ndarray) -> list[Any]:
    """The items, with None standing for the middle of a long list."""
    return list(items) if len(items) <= LONGEST_SHOWN else [*items[:3], None, items[-1]]


def as_text(value: ArrayLike | Distribution) -> str:
    """A number or an array on one line."""
    if isinstance(value, Distribution):
        return repr(value)
    array = np.asarray(value)
    if array.ndim == 0:
        return f"{array + 0.0:.6g}"  # adding 0.0 turns −0 into 0
    items = ("..." if item is None else as_text(item) for item in _abbreviated(array))
    return f"[{', '.join(items)}]"


def as_latex(value: ArrayLike | Distribution) -> str:
    """A number, a column vector or a matrix."""
    if isinstance(value, Distribution):
        return value._latex()
    array = np.asarray(value)
    if array.size == 1:
        digits, _, exponent = f"{array.item() + 0.0:.5g}".partition("e")
        return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
    matrix = array.reshape(len(array), -1)
    rows = [
        [r"\ddots" if entry is None else r"\vdots" for entry in _abbreviated(matrix[0])]
        if row is None
        else [r"\cdots" if entry is None else as_latex(entry) for entry in _abbreviated(row)]
        for row in _abbreviated(matrix)
    ]
    # \cr ends a row as a double backslash does, and survives Markdown's escaping.
    body = r" \cr ".join(" & ".join(row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
