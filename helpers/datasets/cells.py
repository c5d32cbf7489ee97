"""What the text in a cell means: a number, a gap or a word."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

# Case matters: "Na" is sodium.
MISSING = frozenset(
    {"", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "NULL", "null", "None"}
    | {"#N/A", "<NA>", "-", "--", "–", "—", ".", "?"}
)
SPACERS = " '’\u00a0\u202f\u2009"


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands}{SPACERS}][0-9]{{3}})+"
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if decimal == "." else ""
    digits = rf"(?:[0-9]+|{grouped}{lakhs})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+"
    return re.compile(rf"[-+−]?(?:(?:{digits})(?:e[-+]?[0-9]+)?|inf|infinity)", re.IGNORECASE)


# Both are keyed by the decimal mark.
NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {
    ".": str.maketrans("−", "-", "," + SPACERS),
    ",": str.maketrans("−,", "-.", "." + SPACERS),
}
# Digits that a float would not give back: 007, a telephone number, or more than fifteen of them.
IDENTIFIER = re.compile(r"0[0-9]+|\+[0-9]{7,}|[-+]?[0-9]{16,}")


def marks_of(text: str) -> str:
    """The decimal marks under which `text` is a number: "", ".", "," or ".,"."""
    return "".join(mark for mark, pattern in NUMBER.items() if pattern.fullmatch(text))


def to_float(cell: object, decimal: str) -> float:
    """The number in a cell, or NaN if it holds none."""
    if isinstance(cell, str):
        is_number = NUMBER[decimal].fullmatch(cell)
        return float(cell.translate(_TO_PYTHON[decimal])) if is_number else float("nan")
    return float(cell) if isinstance(cell, int | float) else float("nan")


def filled(column: pd.Series, missing: frozenset[str] = MISSING) -> pd.Series:
    """The cells that are not gaps."""
    return column[column.notna() & ~column.isin(missing)]


def unused_name(name: str, taken: set[str]) -> str:
    """`name`, or else the first of "name (2)", "name (3)", … that is free. It joins `taken`."""
    candidate, count = name, 1
    while candidate in taken:
        count += 1
        candidate = f"{name} ({count})"
    taken.add(candidate)
    return candidate
