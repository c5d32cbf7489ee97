"""Turns the chosen columns of a table into the matrix that a fit takes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .cells import MISSING, filled, marks_of, to_float

if TYPE_CHECKING:
    import pandas as pd

YEAR_FIRST = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?([ T].*)?")
YEAR_LAST = re.compile(r"(\d\d?|[A-Za-z]{3,9})[-/. ](\d\d?|[A-Za-z]{3,9})[-/., ]+\d\d(\d\d)?( .*)?")
DATE_FORMATS = (
    *("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"),
)
SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average|合计|总计|平均值?):?", re.I)


class Measurements(NamedTuple):
    """`X` is (N, d) and finite; `left_out` marks each row of the table that is not in it."""

    X: np.ndarray
    labels: tuple[str, ...]
    left_out: np.ndarray


def measurement_columns(table: pd.DataFrame) -> list[str]:
    """The columns that hold mostly numbers, dates or durations."""
    return [name for name, column in table.items() if _kind(_cells(table, column))]


def measurements(
    table: pd.DataFrame, columns: Sequence[str], *, skip_words: bool = False
) -> Measurements:
    """The named columns as floats, without the rows where one is missing or infinite.

    A last row labelled "Total" or the like is left out too. Dates become days since the earliest,
    and their label says so. A word among numbers is a ValueError unless `skip_words` is true.
    """
    names = [columns] if isinstance(columns, str) else list(columns)
    if not names:
        raise ValueError("columns is empty. Choose at least one column.")
    for name in names:
        if list(table.columns).count(name) != 1:
            usable = ", ".join(map(str, measurement_columns(table))) or "none holds numbers"
            raise ValueError(f"There is no single column {name!r}. Choose from: {usable}.")
    rows = table.iloc[:-1] if _ends_in_summary(table) else table
    X = np.full((len(table), len(names)), np.nan)
    labels = []
    for j, name in enumerate(names):
        cells = _cells(table, rows[name])
        values, unit = _convert(cells, table.attrs.get("decimal", "."))
        words = cells[np.isnan(values)]
        if len(words) and not skip_words:
            raise ValueError(
                f"Column {name!r} has {words.iloc[0]!r} in data row {words.index[0] + 1:,}, which "
                f"is not a {'date' if unit else 'number'} ({len(words):,} in all). "
                "Correct it, or pass skip_words=True to leave such rows out."
            )
        X[cells.index, j] = values
        labels.append(f"{name} ({unit})" if unit else str(name))
    left_out = ~np.isfinite(X).all(axis=1)
    if left_out.all():
        raise ValueError(f"No row has a number in all of: {', '.join(labels)}.")
    return Measurements(X[~left_out], tuple(labels), left_out)


def _cells(table: pd.DataFrame, column: pd.Series) -> pd.Series:
    """The filled cells, indexed by position."""
    column = column.reset_index(drop=True)
    if column.dtype.kind != "O":
        return column.dropna()
    return filled(column.astype(object), frozenset(table.attrs.get("missing", MISSING)))


def _kind(cells: pd.Series) -> str | None:
    if cells.empty:
        return None
    if cells.dtype.kind != "O":
        return {"M": "date", "m": "duration", "c": None}.get(cells.dtype.kind, "number")
    sample = [str(cell) for cell in cells.iloc[:: len(cells) // 1000 + 1]]
    for kind, test in (
        ("number", marks_of),
        ("date", YEAR_FIRST.fullmatch),
        ("local date", YEAR_LAST.fullmatch),
    ):
        if 2 * sum(bool(test(text)) for text in sample) >= len(sample):
            return kind
    return None


def _convert(cells: pd.Series, decimal: str) -> tuple[np.ndarray, str]:
    """A float per cell, NaN where it holds a word, and the unit if one was chosen."""
    import pandas as pd

    kind = _kind(cells)
    if kind is None:
        example = f"text such as {str(cells.iloc[0])!r}" if len(cells) else "nothing"
        raise ValueError(
            f"Column {cells.name!r} holds {example}. A fit needs numbers without units, "
            "or dates with the year first, like 2024-01-31."
        )
    if kind == "duration":
        return cells.dt.total_seconds().to_numpy(), "seconds"
    if kind != "number":
        spelling = "ISO8601" if kind == "date" else _date_format(cells)
        times = pd.to_datetime(cells, format=spelling, errors="coerce", utc=True)
        if times.isna().all():
            return np.full(len(cells), np.nan), "days"
        first = times.min()
        origin = f"{first:%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")
        return (
            (times - first.floor("s")) / pd.Timedelta(days=1)
        ).to_numpy(), f"days since {origin}"
    if cells.dtype.kind != "O":
        return cells.to_numpy(float), ""
    # A column with a word in it stayed text, so the reader has not settled its decimal mark.
    texts = [cell for cell in cells.tolist() if isinstance(cell, str)]
    found = [marks_of(text) for text in texts]
    shown = set(found) - {"", ".,"}
    if not shown and decimal == ".":
        for text, marks in zip(texts, found, strict=True):
            if marks and "," in text:
                raise ValueError(
                    f"Column {cells.name!r} has {text!r}, whose comma could mark decimals or "
                    "thousands. Read the file with decimal=, and its words listed in missing=."
                )
    if len(shown) == 1:
        decimal = shown.pop()
    return np.array([to_float(cell, decimal) for cell in cells.tolist()]), ""


def _date_format(cells: pd.Series) -> str:
    """The one order of day, month and year that fits the whole column."""
    import pandas as pd

    example = next(str(cell) for cell in cells if YEAR_LAST.fullmatch(str(cell)))
    clock = ("", " %H:%M", " %H:%M:%S")[min(example.count(":"), 2)]
    fitting = [
        spelling + clock
        for spelling in DATE_FORMATS
        if pd.notna(pd.to_datetime(example, format=spelling + clock, errors="coerce"))
        and pd.to_datetime(cells, format=spelling + clock, errors="coerce").notna().all()
    ]
    # "May" is both a month's name and its abbreviation.
    if len({spelling.replace("%B", "%b") for spelling in fitting}) != 1:
        raise ValueError(
            f"Column {cells.name!r} holds dates such as {example!r}, and no single order of day, "
            "month and year is certain. Write them with the year first, like 2024-01-31."
        )
    return fitting[0]


def _ends_in_summary(table: pd.DataFrame) -> bool:
    return len(table) > 2 and any(
        isinstance(cell, str) and SUMMARY.fullmatch(cell) and (table.iloc[:, j] == cell).sum() == 1
        for j, cell in enumerate(table.iloc[-1])
    )
