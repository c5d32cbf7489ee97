"""Finds a table's decimal mark, and turns its columns of numerals into numbers."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from .cells import IDENTIFIER, NUMBER, filled, to_float

if TYPE_CHECKING:
    import pandas as pd


def marks_shown(columns: Iterable[Iterable[object]], gaps: frozenset[str]) -> str:
    """The decimal marks that some column needs: "1,5" needs a comma, and "1,234" neither."""
    fits = {_fitting([cell for cell in column if cell not in gaps]) for column in columns}
    return "".join(mark for mark in ".," if mark in fits)


def convert_numbers(
    table: pd.DataFrame, lines: Iterable[int], marks: str, sep: str | None, gaps: frozenset[str]
) -> None:
    """Converts the columns of numbers and gaps in place. `lines` has each row's line."""
    # 1.234 is an ordinary decimal, unless semicolons or other columns suggest otherwise.
    doubtful = set(",." if sep == ";" or marks else ",")
    for j in table.columns[table.dtypes == "object"]:
        if not _fitting(filled(table[j].head(), gaps).tolist()):
            continue  # Most columns of text end here.
        cells = filled(table[j], gaps)
        texts = [cell for cell in cells.tolist() if isinstance(cell, str)]
        fit = _fitting(cells.tolist())
        if cells.empty or not fit or any(map(IDENTIFIER.fullmatch, texts)):
            continue
        mark = fit if len(fit) == 1 else marks
        if len(mark) != 1 and (value := next((t for t in texts if doubtful & set(t)), None)):
            line = next(islice(lines, cells.index[cells == value][0], None))
            raise ValueError(
                f"Line {line}: {value!r} could be {to_float(value, '.'):g} or "
                f"{to_float(value, ','):g}. "
                "Pass decimal='.' for the first or decimal=',' for the second."
            )
        values = cells.apply(to_float, args=(mark[:1] or ".",))
        whole = len(values) == len(table) and ((values % 1 == 0) & (values.abs() < 1e15)).all()
        table[j] = values.astype("int64" if whole else float)


def _fitting(cells: list[object]) -> str:
    """The decimal marks under which every cell is a number."""
    texts = [str(cell) for cell in cells if type(cell) not in (int, float)]
    return "".join(mark for mark in ".," if all(map(NUMBER[mark].fullmatch, texts)))
