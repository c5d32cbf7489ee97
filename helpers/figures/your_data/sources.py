"""Where the rows come from: a file or a DataFrame, a bundled set, or the canvas."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ...datasets import Measurements, bundled, measurement_columns, measurements, read_table
from ...datasets.cells import IDENTIFIER, marks_of
from ...datasets.limits import check_shape
from ...datasets.tables import tidy_path

if TYPE_CHECKING:
    import pandas as pd

BUNDLED = {
    "penguins": "Penguins",
    "faithful": "Old Faithful",
    "body": "Body measurements",
    "stars": "Stars",
    "newcomb": "Newcomb's timings",
}
FIRST_COLUMNS = 4  # how many are ticked when a table opens


def call(function: str, *arguments: str, **keywords: Any) -> str:
    """The source code of a call."""
    parts = [*arguments, *(f"{name}={value!r}" for name, value in keywords.items())]
    return f"{function}({', '.join(parts)})"


class Source(ABC):
    """Rows with a `name`, the `columns` that can be fitted, and `notes` on how they were read."""

    name: str
    columns: tuple[str, ...]
    notes: tuple[str, ...] = ()

    @property
    @abstractmethod
    def table(self) -> pd.DataFrame:
        """Every row and column, for saving."""

    @abstractmethod
    def measure(self, columns: Sequence[str], skip_words: bool) -> Measurements: ...

    @abstractmethod
    def code(self, columns: Sequence[str], skip_words: bool) -> tuple[list[str], list[str]]:
        """The names to import from `helpers`, and the lines that make `X`."""

    def suggest_columns(self) -> tuple[str, ...]:
        return self.columns[:FIRST_COLUMNS]

    def _positions(self, columns: Sequence[str]) -> list[int]:
        return [self.columns.index(name) for name in columns]


class Bundled(Source):
    """One of the course's data sets. Only saving it needs pandas."""

    def __init__(self, key: str) -> None:
        self.key, self.name = key, BUNDLED[key]
        self._dataset: bundled.Dataset = getattr(bundled, key)()
        self.columns = self._dataset.labels

    @cached_property
    def table(self) -> pd.DataFrame:
        return read_table(bundled.FOLDER / f"{self.key}.csv")

    def measure(self, columns: Sequence[str], skip_words: bool) -> Measurements:
        X = self._dataset.X[:, self._positions(columns)]
        return Measurements(X, tuple(columns), bundled.incomplete_rows(self.key))

    def code(self, columns: Sequence[str], skip_words: bool) -> tuple[list[str], list[str]]:
        names = [repr(self._dataset.names[i]) for i in self._positions(columns)]
        data = f"datasets.{self.key}()"
        if tuple(columns) != self.columns:
            data = call(f"{data}.select", *names)
        return ["datasets"], [f"X = {data}.X"]


class Canvas(Source):
    """Points that were clicked."""

    name = "Canvas"
    columns = ("x", "y")
    view = np.array([[0.0, 10.0], [0.0, 7.0]])  # the limits of each column

    def __init__(self, points: Any = ()) -> None:
        self.points = np.reshape(points, (-1, 2)).astype(float)

    @cached_property
    def table(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.points, columns=self.columns)

    def measure(self, columns: Sequence[str], skip_words: bool) -> Measurements:
        X = self.points[:, self._positions(columns)]
        return Measurements(X, tuple(columns), np.zeros(len(X), bool))

    def code(self, columns: Sequence[str], skip_words: bool) -> tuple[list[str], list[str]]:
        return [], ["X = workbench.X  # the points on the canvas"]


class Table(Source):
    """A user's table. `origin` is the code that gives it again."""

    def __init__(self, table: pd.DataFrame, name: str, origin: str) -> None:
        check_shape(*table.shape)
        self._table, self.name, self._origin = table, name, origin
        self.columns = tuple(measurement_columns(table))
        self.notes = tuple(table.attrs.get("notes", ()))
        others = [f"“{name}”" for name in table.columns if name not in self.columns]
        listed = ", ".join(others[:4]) + (f" and {len(others) - 4:,} more" if others[4:] else "")
        if not self.columns:
            raise ValueError(f"No column holds numbers or dates. The columns are: {listed}.")
        if others:
            self.notes += (f"Not numbers or dates, so not offered: {listed}.",)

    @classmethod
    def given(cls, rows: Any) -> Table:
        """From a DataFrame, or from an array with a row per point."""
        import pandas as pd

        table = pd.DataFrame(rows).copy()
        if isinstance(rows, np.ndarray | list | tuple):
            table.columns = [f"column {j + 1}" for j in range(table.shape[1])]
        return cls(table, "Your table", "workbench.table")

    @classmethod
    def from_path(cls, path: str | os.PathLike[str], **options: Any) -> Table:
        path = tidy_path(path)
        origin = call("datasets.read_table", repr(str(path)), **options)
        return cls(read_table(path, **options), path.name, origin)

    @classmethod
    def from_upload(cls, name: str, content: bytes, /, **options: Any) -> Table:
        origin = call("datasets.read_table", repr(name), **options) + "  # give its full path"
        return cls(read_table(content, **options), name, origin)

    @property
    def table(self) -> pd.DataFrame:
        return self._table

    def measure(self, columns: Sequence[str], skip_words: bool) -> Measurements:
        return measurements(self._table, columns, skip_words=skip_words)

    def code(self, columns: Sequence[str], skip_words: bool) -> tuple[list[str], list[str]]:
        options = {"skip_words": True} if skip_words else {}
        return ["datasets"], [
            f"table = {self._origin}",
            f"columns = {list(columns)!r}",
            "X, labels, left_out = " + call("datasets.measurements", "table", "columns", **options),
        ]

    def suggest_columns(self) -> tuple[str, ...]:
        """An id, a date, a row number or a constant is seldom wanted in a fit."""
        top = self._table.iloc[:1000]

        def is_measurement(name: str) -> bool:
            column = top[name]
            if column.ndim > 1:  # two columns share the name
                return False
            if column.dtype.kind not in "iuf":  # numbers stay text if a word is among them
                texts = list(map(str, column))
                return any(map(marks_of, texts)) and not any(map(IDENTIFIER.fullmatch, texts))
            steps = set(np.diff(column.dropna().to_numpy(float)))
            return steps not in ({0}, {1})

        return (tuple(filter(is_measurement, self.columns)) or self.columns)[:FIRST_COLUMNS]
