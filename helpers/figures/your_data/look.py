"""The live figure, which follows a session: any pair of columns, EM's replay and the cut."""

from typing import Any

import numpy as np
from ipywidgets import Checkbox, Dropdown

from ...live import Clock, Handle, Note, Number, Shown, Values, live
from ..style import CONDITIONAL, MODEL, MUTED
from .parts import counted
from .plot import BINS, MASS, Plot, centre_of, limits_of
from .replay import Moment, Replay
from .session import Session, State
from .sources import Canvas

MOST_CLICKED = 500


class Look:
    """Controls: x and y (positions among the chosen columns), iteration, condition, cut, points."""

    def __init__(self, session: Session) -> None:
        self._session, self._state = session, State()
        self._plot = plot = Plot()
        self._replay: Replay | None = None
        self._framed: tuple[Any, list[int]] = (None, [])
        self._labels: tuple[str, ...] = ()
        self._histogram = np.empty(0), np.empty(0)
        self._beyond = 0
        self._axes = [
            Dropdown(description=name, options=[("", 0), ("", 1)], index=i)
            for i, name in enumerate("xy")
        ]
        self._clock = Clock(1)
        self._cut = Handle(plot.ax, (0, 0), "Value of x", colour=CONDITIONAL, axis="x")
        self._points = Handle(plot.ax, [], "Point", size=0, grow=MOST_CLICKED)
        self.figure = live(
            plot.fig,
            hint="Drag the purple line to condition on a column.",
            description="Two columns of a table, the ellipses of their fit, and a conditional.",
            link=self._link,
            x=self._axes[0],
            y=self._axes[1],
            condition=Checkbox(True, description="Condition on x"),
            iteration=self._clock,
            cut=self._cut,
            points=self._points,
        )(self._update)

    def refresh(self) -> None:
        """Catch up with the session. Call it while holding the drawing lock."""
        new, old = self._session.state, self._state
        if any(getattr(new, n) is not getattr(old, n) for n in ("source", "sample", "fit")):
            self.figure["condition"] = self.figure["condition"]  # any change runs the link

    def _link(self, values: Values, changed: set[str]) -> Values:
        if "points" in changed and isinstance(self._state.source, Canvas):
            self._session.draw(values["points"])
        before, state = self._state, self._session.state
        self._state = state
        moves: Values = {}
        on_canvas = isinstance(state.source, Canvas)
        if isinstance(state.source, Canvas):
            moves["points"] = state.source.points
        labels = state.data.labels if state.data else self._labels
        if labels != self._labels:
            moves |= self._offer(labels, values)
        x, y = ((values | moves)[name] for name in "xy")
        columns = [x] if y in (x, len(labels)) else [x, y]
        if self._frame(columns) or not changed:
            (left, right), bottom = self._plot.ax.get_xlim(), self._plot.ax.get_ylim()[0]
            moves["cut"] = ((left + right) / 2, bottom)
        if state.fit is not before.fit or not changed:
            iterations = state.fit.iterations if state.fit else 0
            self._clock.pause()
            self._clock.max = moves["iteration"] = max(iterations, 1)
            for widget in (self._clock, *self._clock.buttons.children):
                widget.disabled = not iterations
        self._cut.anywhere = not on_canvas
        return moves

    def _offer(self, labels: tuple[str, ...], values: Values) -> Values:
        """List new columns in the two menus, and keep in view those that remain."""
        shown = [self._labels[i] for i in (values["x"], values["y"]) if i < len(self._labels)]
        kept = [labels.index(name) for name in shown if name in labels]
        x, y = [*dict.fromkeys([*kept, 0, 1])][:2]
        options = [(name, i) for i, name in enumerate(labels)]
        self._labels = labels
        self._axes[0].options = options
        self._axes[1].options = [*options, ("(a histogram of x)", len(labels))]
        return {"x": x, "y": y}

    def _frame(self, columns: list[int]) -> bool:
        """Fit the axes to these columns. Returns whether they moved."""
        ax, sample = self._plot.ax, self._state.sample
        if self._state.source is None:
            self._plot.frame(["", ""], Canvas.view.tolist())  # the last table's axes would mislead
        if sample is None or (sample is self._framed[0] and columns == self._framed[1]):
            return False
        self._framed = sample, columns
        names, shown = [self._labels[i] for i in columns], sample[:, columns]
        if isinstance(self._state.source, Canvas):
            limits = Canvas.view[[Canvas.columns.index(name) for name in names]].tolist()
        else:
            limits = [limits_of(column) for column in shown.T]
        low, high = np.transpose(limits)
        self._beyond = int(((shown < low) | (shown > high)).any(axis=1).sum())
        if len(columns) == 1:
            counts, edges = np.histogram(shown, BINS, limits[0])
            heights = counts / max(len(shown), 1) / np.diff(edges)
            self._histogram = edges, heights
            limits.append((0, 1.25 * heights.max() or 1))
        before = ax.get_xlim(), ax.get_ylim()
        self._plot.frame(names, limits)
        return before != (ax.get_xlim(), ax.get_ylim())

    def _update(
        self, condition: bool, iteration: float, cut: np.ndarray, points: np.ndarray, **_: int
    ) -> Shown:
        state, plot, columns = self._state, self._plot, self._framed[1]
        self._cut.visible = self._points.visible = False
        if state.data is None or state.sample is None:
            plot.clear("")
            return self._readout(None, 0, np.nan, None)
        moment = self._moment(iteration)
        has_ellipses = len(columns) == 2 and moment is not None
        plot.clear(self._caption(len(state.data.X), len(state.sample), has_ellipses))
        conditional = None
        if len(columns) == 1:
            plot.show_column(*self._histogram, moment)
        else:
            names = tuple(self._labels[i] for i in columns)
            self._points.visible = isinstance(state.source, Canvas) and names == Canvas.columns
            plot.show_pair(points if self._points.visible else state.sample[:, columns], moment)
            if moment:
                self._cut.visible = condition
                conditional = moment.seen.condition({0: cut[0]}) if condition else None
                plot.show_side(cut[0], conditional)
        return self._readout(moment, iteration, cut[0], conditional)

    def _moment(self, iteration: float) -> Moment | None:
        fit, (sample, columns), old = self._state.fit, self._framed, self._replay
        if fit is None:
            return None
        if not (old and old.fit is fit and old.sample is sample and old.columns == columns):
            old = self._replay = Replay(fit, sample, columns)
        # Most happens in the first few iterations, so the replay gathers pace.
        self._clock.speed = 1.5 + iteration / 3
        return old.at(iteration)

    def _caption(self, rows: int, drawn: int, has_ellipses: bool) -> str:
        if not rows:
            return "Click to add a point. Shift-click removes one."
        parts = [counted(rows, "row")]
        if drawn < rows:
            parts = [f"Sample of {drawn:,} of {parts[0]}"]
        if self._beyond:
            parts.append(f"{self._beyond:,} off the axes")
        if has_ellipses and len(" · ".join(parts)) < 42:
            parts.append(f"{MASS:.0%} ellipses")
        return " · ".join(parts)

    def _readout(self, moment: Moment | None, time: float, cut: float, conditional: Any) -> Shown:
        fit = self._state.fit
        if fit is None or moment is None:
            return Shown(Note("No fit", MUTED, lines=1, strong=True))
        reached = min(int(time), fit.iterations)
        rows: list[Number | Note] = [
            Note(fit.title, MODEL, lines=1, strong=True),
            Number("Log-likelihood", moment.log_likelihood, ",.1f"),
            Number("BIC", fit.bic if reached == fit.iterations else np.nan, ",.1f"),
        ]
        if fit.runs:
            weights = ", ".join(f"{weight:.2f}" for weight in moment.model.weights)
            rows += [Number("EM iteration", reached, ".0f"), Note(f"Weights: {weights}", lines=1)]
        if conditional is not None:
            x, y = (_format(limits) for limits in self._plot.ax.viewLim.get_points().T)
            rows += [
                Number("Given x", cut, x, colour=CONDITIONAL),
                Number("Mean of y", centre_of(conditional)[0], y, colour=CONDITIONAL),
            ]
        return Shown(*rows, model=moment.model)


def _format(limits: np.ndarray) -> str:
    """Enough digits to tell apart values a few pixels from each other."""
    decimals = 2 - int(np.floor(np.log10(np.ptp(limits))))
    return f",.{max(decimals, 0)}f" if -9 < decimals < 9 else ".5g"
