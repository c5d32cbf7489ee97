"""The numbers and remarks beside a figure. They are HTML because changing mathtext is slow."""

from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

INK = "#22262b"


def _digits(value: float, fmt: str) -> str:
    text = format(value, fmt)
    if text.startswith("-") and not text.strip("-0.%"):
        text = format(0.0, fmt)
    return text.replace("-", "−").replace("inf", "∞").replace("nan", "–")


def _parse(text: str) -> float:
    symbols = str.maketrans({"−": "-", "∞": "inf", "–": "nan", ",": "", "%": ""})
    return float(text.translate(symbols))


def _span(kind: str, text: str, colour: str) -> str:
    return f'<span class="{kind}" style="color:{escape(colour)}">{escape(text)}</span>'


@dataclass(frozen=True)
class Number:
    """A labelled number, or a few on one line. `fmt` is a Python format; NaN shows as a dash."""

    label: str
    value: ArrayLike
    fmt: str = ".2f"
    unit: str = ""
    colour: str = INK

    def cells(self) -> list[list[str]]:
        rows = np.atleast_2d(np.asarray(self.value, dtype=float)).tolist()
        return [[_digits(value, self.fmt) for value in row] for row in rows]

    def displayed(self) -> Any:
        """The value as a reader sees it, rounding included."""
        numbers = [[_parse(cell) for cell in row] for row in self.cells()]
        return np.reshape(numbers, np.shape(self.value))[()]

    def text(self) -> str:
        gap = "" if self.unit in ("", "°", "%") else " "
        return ",  ".join(self.cells()[0]) + gap + self.unit

    def html(self) -> str:
        label, value = (
            _span("gl-label", self.label, self.colour),
            _span("gl-value", self.text(), INK),
        )
        return f'<div class="gl-row">{label}{value}</div>'


class Matrix(Number):
    """A labelled matrix, in brackets."""

    def html(self) -> str:
        cells = self.cells()
        grid = "".join(f"<span>{cell}</span>" for row in cells for cell in row)
        return (
            f'<div class="gl-row">{_span("gl-label", self.label, self.colour)}'
            f'<span class="gl-matrix" style="--columns:{len(cells[0])}">{grid}</span></div>'
        )


@dataclass(frozen=True)
class Note:
    """A remark in plain text. It keeps room for `lines` lines, so that nothing below it jumps."""

    text: str
    colour: str = INK
    lines: int = 2
    strong: bool = False

    def html(self) -> str:
        text = _span("gl-strong" if self.strong else "", self.text, self.colour)
        return f'<div class="gl-note" style="--lines:{self.lines}">{text}</div>'


class Shown:
    """What an update returns: the rows of the read-out, and the model that is on screen."""

    def __init__(self, *rows: Number | Note, model: Any = None) -> None:
        self.rows, self.model = rows, model

    def html(self) -> str:
        return "".join(row.html() for row in self.rows)
