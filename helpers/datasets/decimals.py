"""Settles a table's decimal mark, and turns its columns of numerals into numbers."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from .cells import IDENTIFIER, NUMBER, filled, to_float

if TYPE_CHECKING:
    import pandas as pd


def marks_shown(columns: Iterable[Iterable[str]], gaps: frozenset[str]) -> set[str]:
    """The decimal marks that some column needs: "1,5" needs a comma, and "1,234" neither."""
    return {fit for column in columns if len(fit := _fitting(set(column) - gaps, ".,")) == 1}


def convert_numbers(
    table: pd.DataFrame,
    lines: Iterable[int],
    decimal: str | None,
    shown: set[str],
    sep: str | None,
    gaps: frozenset[str],
) -> str:
    """Converts, in place, the columns that hold only numbers and gaps. Returns the decimal mark.

    `lines` gives each row's line in the file, and `shown` the marks that are already proved.
    """
    found = {}
    for j in table.columns[table.dtypes == "object"]:
        if not _fitting(map(str, filled(table[j].head(), gaps)), ".,"):
            continue  # Most columns of text end here.
        cells = filled(table[j], gaps)
        texts = [cell for cell in cells.tolist() if isinstance(cell, str)]
        is_plain = len(cells) and set(map(type, cells.tolist())) <= {str, int, float}
        if is_plain and (fit := _fitting(texts, decimal or ".,")):
            found[j] = cells, texts, fit
    shown = shown | {fit for _, _, fit in found.values() if len(fit) == 1}
    usual = decimal or (min(shown) if len(shown) == 1 else "")
    # 1.234 is an ordinary decimal, unless semicolons or other columns suggest otherwise.
    doubtful = set(",." if sep == ";" or shown else ",")
    for j, (cells, texts, fit) in found.items():
        if any(map(IDENTIFIER.fullmatch, texts)):
            continue
        mark = fit if len(fit) == 1 else usual
        if not mark and (value := next((text for text in texts if doubtful & set(text)), None)):
            line = next(islice(lines, cells.index[cells == value][0], None))
            raise ValueError(
                f"Line {line}: {value!r} could be {to_float(value, '.'):g} or "
                f"{to_float(value, ','):g}. "
                "Pass decimal='.' for the first or decimal=',' for the second."
            )
        values = cells.apply(to_float, args=(mark or ".",))
        whole = len(values) == len(table) and ((values % 1 == 0) & (values.abs() < 1e15)).all()
        table[j] = values.astype("int64" if whole else float)
    return usual or "."


def _fitting(texts: Iterable[str], marks: str) -> str:
    """Those of `marks` under which every text is a number."""
    texts = list(texts)
    return "".join(mark for mark in marks if all(map(NUMBER[mark].fullmatch, texts)))
