"""The workbench: five steps and a line of status round one live figure."""

from __future__ import annotations

import os
import warnings
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from ipywidgets import HTML, ToggleButtons

from ...live import LiveFigure
from ...live.lifetime import close_when_cell_reruns
from ...live.scene import LOCK
from .fitting import Choice, code_for
from .look import Look
from .opening import DataStep
from .parts import box, button, counted, paragraph, text
from .session import STOPPED, Session, State, finished, save
from .sources import Bundled, Source, Table
from .steps import ColumnsStep, ModelStep, SaveStep

if TYPE_CHECKING:
    import pandas as pd

STEPS = ("Data", "Columns", "Model", "Look", "Save")


def status_of(state: State) -> str:
    """What went wrong, how many rows were used, and how the file was read, as HTML."""
    trouble = state.problem or (state.fit.caution if state.fit else "")
    facts = []
    if state.source and state.data:
        (N, d), left_out = state.data.X.shape, int(state.data.left_out.sum())
        why = "a gap, a word or a total" if state.choice.skip_words else "a gap or a total"
        columns = f"{d:,} of {counted(len(state.source.columns), 'column')}"
        facts.append(f"{state.source.name}: {counted(N, 'row')}, {columns}.")
        if left_out:
            facts.append(f"{counted(left_out, 'row')} left out for {why}, but kept when you save.")
    notes = state.source.notes if state.source else ()
    return paragraph(trouble, "gl-problem") + paragraph(" ".join([*facts, *notes]))


class Workbench:
    """Make one with `workbench`. `model`, `X`, `table`, `code` and `save` wait for the fit."""

    def __init__(self, source: Source, choice: Choice) -> None:
        self.session = session = Session(choice)
        session.open(lambda: source)
        session.wait()
        self._look = look = Look(session)
        self.figure = look.figure
        steps = [step(session) for step in (DataStep, ColumnsStep, ModelStep, SaveStep)]  # type: ignore[abstract]
        self.steps: dict[str, Any] = {step.title: step for step in steps}
        self._tabs = ToggleButtons(options=[(f"{i}  {s}", s) for i, s in enumerate(STEPS, 1)])
        self._activity, self._status = text(), text().add_class("gl-status")
        self._listing = HTML().add_class("gl-listing")
        self._again = button("Fit again", session.choose)
        self._progress = box("gl-progress", self._activity, button("Stop", session.stop))
        self._bar = box("gl-controls gl-steps", self._tabs, self._progress, self._again)
        self.figure.attach(self._bar, *(step.panel for step in steps), self._listing, self._status)
        self._tabs.observe(lambda _: self._turn(), "value")
        self._turn()
        self._closed = False
        session.on_change = self._show
        self._show()
        close_when_cell_reruns(self.close)

    @property
    def model(self) -> Any:
        """The fitted `Gaussian`, `StudentT` or `Mixture`, over all the chosen columns."""
        return finished(self.wait())[2].model

    @property
    def X(self) -> np.ndarray:
        """The rows that were fitted, shape (N, d)."""
        return finished(self.wait())[1].X.copy()

    @property
    def table(self) -> pd.DataFrame:
        """Every row and column of the source."""
        return finished(self.wait())[0].table.copy()

    @property
    def code(self) -> str:
        """The lines that repeat the fit."""
        state = self.wait()
        return code_for(finished(state)[0], state.choice)

    def choose(self, **changes: Any) -> None:
        """Set any of columns, skip_words, model, k, covariance and dof, as steps 2 and 3 do."""
        if "columns" in changes:
            names = changes["columns"]
            changes["columns"] = (names,) if isinstance(names, str) else tuple(names)
        if "k" in changes or "dof" in changes:
            changes.setdefault("model", "mixture" if "k" in changes else "t")
        self.session.choose(**changes)
        self.wait()

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write the table, with the fit's results added, as .csv, .tsv or .xlsx."""
        return save(self.wait(), path, overwrite)

    def wait(self) -> State:
        """Wait until the reading and the fit are done, and shown."""
        if self._closed:
            raise ValueError("This workbench was closed when its cell ran again. Use the new one.")
        state = self.session.wait()
        self._show()
        return state

    def close(self) -> None:
        """Stop its work, take it off the page and free its rows."""
        with LOCK:
            if not self._closed:
                self._closed = True
                self.session.stop()
                self.session.state = State()
                self.figure.close()
                del self._look, self.steps

    def __repr__(self) -> str:
        return "<Workbench: open a table, fit a model to it, look at the fit and save it.>"

    _ipython_display_ = LiveFigure._ipython_display_

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        with warnings.catch_warnings():
            # The browser sets the live figure's text. Only the still needs a font installed here.
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
            data, metadata = self.figure._repr_mimebundle_(**kwargs)
        return {**data, "text/plain": repr(self)}, metadata

    def _turn(self) -> None:
        self._bar._dom_classes = ("gl-controls", "gl-steps", f"gl-at-{self._tabs.value.lower()}")

    def _show(self) -> None:
        with LOCK:
            if self._closed:
                return
            state = self.session.state
            for step in self.steps.values():
                with step.unwatched():
                    step.show(state)
            self._activity.value = paragraph(state.activity)
            self._progress.layout.display = None if state.activity else "none"
            stopped = state.source and state.problem == STOPPED and not state.activity
            self._again.layout.display = None if stopped else "none"
            self._status.value = status_of(state)
            code = code_for(state.source, state.choice) if state.source and state.data else ""
            self._listing.value = paragraph("The same fit in code") + f"<pre>{escape(code)}</pre>"
            self._look.refresh()


def workbench(data: Any = None, **options: Any) -> Workbench:
    """The workbench, on the penguins or on `data`: a path, a DataFrame or an array.

    With a path, `options` go to `read_table`, as in `workbench("birds.csv", decimal=",")`.
    """
    if isinstance(data, str | os.PathLike):
        return Workbench(Table.from_path(data, **options), Choice(model="gaussian"))
    if options:
        raise ValueError(f"{next(iter(options))}= says how to read a file, so data must be a path.")
    if data is None:
        return Workbench(Bundled("penguins"), Choice(model="mixture", k=3))
    return Workbench(Table.given(data), Choice(model="gaussian"))
