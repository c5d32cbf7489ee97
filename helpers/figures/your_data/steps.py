"""Steps 2, 3 and 5 of the workbench: the columns, the model, and saving."""

import threading
from functools import partial
from pathlib import PurePath
from typing import Any

from ipywidgets import Checkbox, Dropdown, SelectMultiple, Text, ToggleButtons

from ...models.covariance_shapes import MIXTURE_SHAPES
from .fitting import DOFS, KS, MODELS, Choice
from .parts import Step, box, button, paragraph, text
from .session import State, in_words, save


class ChoiceStep(Step):
    """A step with a widget in `fields` for each of some fields of the `Choice`."""

    fields: dict[str, Any]
    _choice: Choice | None = None

    def bind(self, **fields: Any) -> None:
        self.fields = fields
        for name, widget in fields.items():
            self.watch(widget, partial(self._choose, name))

    def _choose(self, name: str, value: Any) -> None:
        self.session.choose(**{name: value})

    def show(self, state: State) -> None:
        # Only what changed is written, so a report of progress cannot undo a click on its way.
        for name, widget in self.fields.items():
            value = getattr(state.choice, name)
            if self._choice is None or value != getattr(self._choice, name):
                widget.value = 0 if value is None else value
        self._choice = state.choice


class ColumnsStep(ChoiceStep):
    title = "Columns"

    def build(self) -> list[Any]:
        self._offered: tuple[str, ...] = ()
        self.bind(
            columns=SelectMultiple(rows=8, tooltip="The columns to fit"),
            skip_words=Checkbox(description="Leave out rows with words", tooltip="skip_words"),
        )
        every = button("All", lambda: self.session.choose(columns=self._offered))
        none = button("None", lambda: self.session.choose(columns=()))
        return [self.fields["columns"], box("gl-line", every, none), self.fields["skip_words"]]

    def show(self, state: State) -> None:
        offered = state.source.columns if state.source else ()
        if offered != self._offered:
            self._offered, self._choice = offered, None
            self.fields["columns"].value = ()  # or the browser would tick options that are gone
            self.fields["columns"].options = [(str(name), name) for name in offered]
        if offered:
            super().show(state)


class ModelStep(ChoiceStep):
    title = "Model"

    def build(self) -> list[Any]:
        self.bind(
            model=ToggleButtons(options=[(name, key) for key, name in MODELS.items()]),
            k=Dropdown(description="K", options=[("by BIC", 0), *((str(k), k) for k in KS)]),
            covariance=Dropdown(description="covariance", options=MIXTURE_SHAPES),
            dof=Dropdown(
                description="dof ν", options=[("fitted", 0), *((str(n), n) for n in DOFS)]
            ),
        )
        self.scores = text()
        return [*self.fields.values(), self.scores]

    def _choose(self, name: str, value: Any) -> None:
        # To a menu None means that nothing is selected, so 0 stands for it.
        super()._choose(name, value or None)

    def show(self, state: State) -> None:
        super().show(state)
        model = state.choice.model
        used = {"k": model == "mixture", "covariance": model != "t", "dof": model == "t"}
        for name, is_used in used.items():
            self.fields[name].layout.display = None if is_used else "none"
        runs = state.fit.runs if state.fit and not state.activity else ()
        cells = "".join(
            paragraph(
                f"K = {run.mixture.k}: " + ("collapsed" if run.collapsed else f"{run.bic:,.0f}"),
                "gl-strong" if run is runs[0] else "",
            )
            for run in sorted(runs, key=lambda run: run.mixture.k)
        )
        table = paragraph("BIC, the lower the better") + f'<div class="gl-scores">{cells}</div>'
        self.scores.value = table if len(runs) > 1 else ""


class SaveStep(Step):
    title = "Save"

    def build(self) -> list[Any]:
        self._source_name = self._refused = ""
        self.path = Text(placeholder="results.csv", continuous_update=False)
        self.save = button("Save", lambda: self._start(self.path.value, overwrite=False))
        self.replace = button("Replace it", lambda: self._start(self._refused, overwrite=True))
        self.outcome = text()
        self.writer: threading.Thread | None = None
        self.path.observe(lambda _: self._report(""), "value")
        self._report("")
        about = text("Every row and column, with the fit's results added, as .csv, .tsv or .xlsx.")
        return [about, box("gl-line", self.path, self.save), self.outcome, self.replace]

    def show(self, state: State) -> None:
        if state.source and state.source.name != self._source_name:
            self._source_name = state.source.name
            file = PurePath(self._source_name)
            self.path.value = f"{file.stem}-fit{'.xlsx' if file.suffix == '.xlsx' else '.csv'}"

    def _start(self, path: str, overwrite: bool) -> None:
        if not (self.writer and self.writer.is_alive()):
            self._report("Saving…")
            job = partial(self._write, self.session.state, path, overwrite)
            self.writer = threading.Thread(target=job)
            self.writer.start()

    def _write(self, state: State, path: str, overwrite: bool) -> None:
        try:
            self._report(f"Saved as {save(state, path, overwrite)}")
        except FileExistsError:
            self._report(f"{path} exists. Change the name, or replace it.", "gl-problem", path)
        except Exception as error:
            self._report(in_words(error), "gl-problem")

    def _report(self, words: str, kind: str = "gl-aside", refused: str = "") -> None:
        self.outcome.value, self._refused = paragraph(words, kind), refused
        self.replace.layout.display = None if refused else "none"
