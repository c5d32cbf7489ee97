"""The workbench without its widgets: what is chosen, and the work that follows from it."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...datasets import Measurements, save_table
from .fitting import Choice, Fit, fit
from .sources import Canvas, Source

MOST_DRAWN = 1500
REPORT_EVERY = 0.25  # seconds
READING, FITTING, STOPPED = "Reading…", "Fitting…", "Stopped."


@dataclass(frozen=True, eq=False)
class State:
    """One consistent moment. `sample` holds the rows of `data.X` that are drawn.

    While there is an `activity`, `fit` is the previous one or None.
    """

    choice: Choice = field(default_factory=Choice)
    source: Source | None = None
    data: Measurements | None = None
    sample: np.ndarray | None = None
    fit: Fit | None = None
    activity: str = ""
    problem: str = ""


class _Superseded(Exception):
    """A job's result is no longer wanted."""


def in_words(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "This computer ran out of memory. Use fewer rows or columns."
    expected = isinstance(error, ValueError | OSError)
    return str(error) if expected else f"{type(error).__name__}: {error}"


class Session:
    """Reads and fits on a thread of its own. Only the newest request may change `state`.

    `on_change` is called after each change, from any thread, with none of this class's locks held.
    """

    def __init__(self, choice: Choice) -> None:
        self.state = State(choice)
        self.on_change: Callable[[], None] = lambda: None
        self._changed = threading.Condition()
        self._job = 0

    def open(self, read: Callable[[], Source]) -> None:
        """Start afresh on the source that `read` returns, however long it takes."""
        self._start(lambda state: State(state.choice), read)

    def draw(self, points: np.ndarray) -> None:
        """Replace the points on the canvas."""
        self._start(lambda state: replace(state, source=Canvas(points)))

    def choose(self, **changes: Any) -> None:
        """Change some fields of the `Choice`, and fit again."""

        def edit(state: State) -> State:
            choice = replace(state.choice, **changes)
            if "columns" not in changes and "skip_words" not in changes:
                return replace(state, choice=choice)
            for name in choice.columns:
                if state.source and name not in state.source.columns:
                    usable = ", ".join(map(repr, state.source.columns))
                    raise ValueError(f"There is no column {name!r} to fit. Choose from: {usable}.")
            return State(choice, state.source, activity=state.activity, problem=state.problem)

        self._start(edit)

    def stop(self) -> None:
        with self._changed:
            if self.state.activity:
                self._job += 1
                self.state = replace(self.state, fit=None, activity="", problem=STOPPED)
                self._changed.notify_all()
        self.on_change()

    def wait(self) -> State:
        """The state once the work is done. An interrupt stops the work too."""
        try:
            with self._changed:
                self._changed.wait_for(lambda: not self.state.activity)
                return self.state
        except KeyboardInterrupt:
            self.stop()
            raise

    def _start(
        self, edit: Callable[[State], State], read: Callable[[], Source] | None = None
    ) -> None:
        with self._changed:
            self.state = edit(self.state)
            # A file that is being read will be fitted to the choice as it stands by then.
            if read or self.state.source:
                self._job += 1
                # During a drag on the canvas, a sentence that came and went would flicker.
                problem = self.state.problem if isinstance(self.state.source, Canvas) else ""
                activity = READING if read else FITTING
                self.state = replace(self.state, activity=activity, problem=problem)
                threading.Thread(target=self._work, args=(self._job, read), daemon=True).start()
        self.on_change()

    def _publish(self, job: int, edit: Callable[[State], State]) -> State:
        with self._changed:
            if job != self._job:
                raise _Superseded
            self.state = state = edit(self.state)
            self._changed.notify_all()
        self.on_change()
        return state

    def _work(self, job: int, read: Callable[[], Source] | None) -> None:
        with suppress(_Superseded):
            try:
                result, problem = self._read_and_fit(job, read), ""
            except _Superseded:
                raise
            except Exception as error:  # nobody would see a traceback from this thread
                result, problem = None, in_words(error)
            self._publish(job, lambda s: replace(s, fit=result, activity="", problem=problem))

    def _read_and_fit(self, job: int, read: Callable[[], Source] | None) -> Fit | None:
        state = self.state
        if read:
            opened = read()
            first: dict[str, Any] = {"columns": opened.suggest_columns(), "skip_words": False}
            state = self._publish(
                job, lambda s: State(replace(s.choice, **first), opened, activity=FITTING)
            )
        source, choice, data = state.source, state.choice, state.data
        if source is None or not choice.columns:
            raise ValueError("Choose at least one column.")
        if data is None or isinstance(source, Canvas):
            data = source.measure(choice.columns, choice.skip_words)
            sample = _sample(data.X)
            self._publish(job, lambda s: replace(s, data=data, sample=sample))
        if not len(data.X):
            return None
        reported = time.monotonic()

        def progress(iteration: int) -> None:
            nonlocal reported
            if job != self._job or time.monotonic() > reported + REPORT_EVERY:
                self._publish(job, lambda s: replace(s, activity=f"{FITTING} step {iteration:,}"))
                reported = time.monotonic()

        return fit(data, choice, progress)


def _sample(X: np.ndarray) -> np.ndarray:
    if len(X) <= MOST_DRAWN:
        return X
    return X[np.random.default_rng(0).choice(len(X), MOST_DRAWN, replace=False)]


def finished(state: State) -> tuple[Source, Measurements, Fit]:
    """The parts of a state whose fit is done, or a ValueError that says why it is not."""
    if state.activity or not (state.source and state.data and state.fit):
        cause = "It is still running." if state.activity else state.problem
        raise ValueError(f"There is no fit yet. {cause}".strip())
    return state.source, state.data, state.fit


def save(state: State, path: str | os.PathLike[str], overwrite: bool = False) -> Path:
    """Write every row of the table, with what the fit says about it."""
    source, data, result = finished(state)
    added = result.added_columns(data.X)
    return save_table(source.table, path, added, left_out=data.left_out, overwrite=overwrite)
