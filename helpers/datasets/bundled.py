"""The course's six data sets. README.md beside this file credits them."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Measurements `X` of shape (N, d), an axis label per column, and each row's known group."""

    X: np.ndarray
    labels: tuple[str, ...]
    groups: np.ndarray | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """The labels without their units."""
        return tuple(label.partition(" (")[0] for label in self.labels)

    def select(self, *names: str) -> "Dataset":
        """The named columns, in that order: `body().select("height", "weight")`."""
        columns = [self._index(name) for name in names]
        return Dataset(self.X[:, columns], tuple(self.labels[i] for i in columns), self.groups)

    def __getitem__(self, name: str) -> np.ndarray:
        return self.X[:, self._index(name)]

    def __repr__(self) -> str:
        return f"Dataset of {len(self.X)} rows: {', '.join(self.labels)}"

    def _index(self, name: str) -> int:
        if name not in self.names:
            raise ValueError(f"There is no column {name!r}. Choose from: {', '.join(self.names)}.")
        return self.names.index(name)


@cache
def _cells(name: str) -> np.ndarray:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return np.array(list(csv.reader(file)))


def incomplete_rows(name: str) -> np.ndarray:
    """Marks each row of a bundled file that has a gap, and so is not in its `Dataset`."""
    return (_cells(name)[1:] == "").any(axis=1)


def _load(name: str, grouped: bool = False) -> Dataset:
    table = _cells(name)[np.r_[True, ~incomplete_rows(name)]]
    measured = table[:, :-1] if grouped else table
    groups = table[1:, -1].astype(object) if grouped else None
    return Dataset(measured[1:].astype(float), tuple(measured[0].tolist()), groups)


def wolf_die() -> np.ndarray:
    """How often faces 1 to 6 came up in Rudolf Wolf's 20,000 rolls of his white die."""
    return _load("wolf")["rolls"].astype(int)


def body() -> Dataset:
    """Fourteen measurements of 507 adults, height and weight first; the groups are the sexes."""
    return _load("body", grouped=True)


def faithful() -> Dataset:
    """The length of 272 eruptions of Old Faithful, and the wait for the next one."""
    return _load("faithful")


def penguins() -> Dataset:
    """Four measurements of the 342 measured birds among 344; the groups are the species."""
    return _load("penguins", grouped=True)


def newcomb() -> Dataset:
    """Simon Newcomb's 66 timings of light."""
    return _load("newcomb")


def stars() -> Dataset:
    """Surface temperature and luminosity of the 47 stars of the cluster CYG OB1."""
    return _load("stars")
