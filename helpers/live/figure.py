"""A matplotlib figure, its controls and its update function, joined into one live figure."""

import base64
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import publish_display_data
from matplotlib.figure import Figure

from . import export
from .controls import Controls, Values
from .lifetime import close_when_cell_reruns
from .readout import Note, Shown
from .scene import LOCK, Recording, Scene
from .view import arrange, widgets_in

Update = Callable[..., Shown | None]
Link = Callable[[Values, set[str]], Values | None]
Preset = Values | Callable[[Values], Values | None]

STILL_NOTICE = Note("A still picture. Run the cell to make it live.", colour="#6a717a")
LONGEST_GIF = 300  # frames


@cache
def _blas() -> Any:
    """After even a small product, its spare threads spin on the cores that the browser needs."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


class LiveFigure:
    """A figure on the page. Make one with `live`.

    `figure["rho"]` reads a control, `figure["rho"] = 0.5` or `figure.set(rho=0.5)` moves it, and
    `figure.model` is the distribution on screen.
    """

    def __init__(
        self,
        fig: Figure,
        update: Update,
        controls: dict[str, Any],
        hint: str,
        description: str,
        presets: Mapping[str, Preset],
        link: Link | None,
    ) -> None:
        self.controls = Controls(controls)
        self.hint, self.description, self.presets = hint, description or hint, dict(presets)
        self.shown = Shown()
        self._update, self._link = update, link
        self._defaults = self.controls.read()
        self._scene = Scene(fig)
        self._recording: Recording = ([], [])
        self._error = ""
        self._changing = False
        self._version_sent = 0

        sliders = {name: slider.model_id for name, slider in self.controls.sliders.items()}
        size = [fig.bbox.width, fig.bbox.height]
        setup = {"size": size, "hint": hint, "description": self.description, "sliders": sliders}
        actions = {name: partial(self.preset, name) for name in self.presets}
        self._card = arrange(setup, self.controls, {**actions, "Reset": self.reset})
        self._card.on_msg(self._answer)
        for name, control in controls.items():
            control.observe(partial(self._follow, name), "value")
        if self.controls.clock:
            self.controls.clock.observe(self._follow_playing, "goal")
        close_when_cell_reruns(self.close)
        self.reset()

    @property
    def fig(self) -> Figure:
        return self._scene.fig

    @property
    def model(self) -> Any:
        """The distribution, or other result, that is on screen."""
        return self.shown.model

    @property
    def values(self) -> Values:
        return self.controls.read()

    @property
    def readout(self) -> dict[str, Any]:
        """The numbers beside the figure by their labels, rounded as they are displayed."""
        return {row.label: row.displayed() for row in self.shown.rows if not isinstance(row, Note)}

    @property
    def notes(self) -> list[str]:
        return [row.text for row in self.shown.rows if isinstance(row, Note)]

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    def __setitem__(self, name: str, value: Any) -> None:
        self.set(**{name: value})

    def set(self, **values: Any) -> None:
        """Move some controls together and draw one frame. With none, just draw again."""
        self.controls.check(values)
        with self._one_frame():
            self._move(values)

    def preset(self, name: str) -> None:
        """Do what the button of this name does."""
        if name not in self.presets:
            raise KeyError(f"There is no preset {name!r}. Choose from: {', '.join(self.presets)}.")
        preset = self.presets[name]
        with self._one_frame():
            self._pause()
            self._move((preset(self.values) if callable(preset) else preset) or {})

    def reset(self) -> None:
        with self._one_frame():
            self._pause()
            self.controls.write(self._defaults)
            self._settle()

    def save(self, path: str | Path, *, readout: bool = True, overwrite: bool = False) -> Path:
        """Save what is on screen as .png, .svg or .pdf, or the whole animation as .gif."""
        path = Path(path).expanduser()
        kind = path.suffix.lower().lstrip(".")
        if kind not in (*export.UNDATED, "gif"):
            raise ValueError(f"{path.name} must end in .png, .svg, .pdf or .gif.")
        if path.exists() and not overwrite:
            raise FileExistsError(f"{path} exists. Choose another name, or pass overwrite=True.")

        def picture(kind: str, dpi: int) -> bytes:
            return export.picture(self._scene, self.shown.rows if readout else (), kind, dpi)

        with LOCK:
            if kind == "gif":
                path.write_bytes(export.gif(picture("png", 80) for _ in self._play_through()))
            else:
                path.write_bytes(picture(kind, 200))
        return path

    def attach(self, *panels: Any) -> None:
        """Put more widgets in the figure's card. They are shown and closed with it."""
        self._card.children += panels

    def close(self) -> None:
        """Take it off the page and free its memory. `model` and `readout` stay."""
        with LOCK:
            if "_scene" not in self.__dict__:
                return
            for control in self.controls.values():
                control.unobserve_all()
            for widget in list(widgets_in(self._card)):
                widget.close()
            # IPython's output history still holds this object, so it must let go of the rest.
            kept = {"shown": self.shown, "description": self.description}
            self.__dict__ = kept

    def __getattr__(self, name: str) -> Any:
        if self.__dict__.get("_scene") is None and not name.startswith("__"):
            raise AttributeError("This figure was closed when its cell ran again. Use the new one.")
        advice = f' Write figure["{name}"].' if name in self.controls else ""
        raise AttributeError(f"A live figure has no attribute {name!r}.{advice}")

    def __setattr__(self, name: str, value: Any) -> None:
        if not hasattr(type(self), name) and name not in self.__dict__ and "_card" in self.__dict__:
            self.__getattr__(name)  # `figure.rho = 0.5` would otherwise move nothing, silently
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<Live figure: {self.description}>"

    def _ipython_display_(self) -> None:
        # Shown as a cell's result instead, every still would stay in IPython's history.
        publish_display_data(*self._repr_mimebundle_())

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        with LOCK:
            still = export.picture(self._scene, [*self.shown.rows, STILL_NOTICE], "png", 100)
            frame, buffers = self._frame(with_background=True)
            self._card.opening = {"frame": frame, "buffers": buffers}
        data = {
            **self._card._repr_mimebundle_(),
            "image/png": base64.b64encode(still).decode(),
            "text/plain": repr(self),
        }
        return data, {"gaussian-lectures": {}, "image/png": {"alt": self.description}}

    def _pause(self) -> None:
        if self.controls.clock:
            self.controls.clock.pause()

    def _move(self, values: Values) -> None:
        if values:
            self.controls.write(values)
            self._settle(*values)

    def _settle(self, *changed: str) -> None:
        if self._link:
            self.controls.write(self._link(self.values, {*changed}) or {})

    @contextmanager
    def _one_frame(self, answers: str | None = None) -> Iterator[None]:
        """However many controls change inside, draw once after them. An error shows and rises."""
        with LOCK:
            scene = self._scene
            if self._changing:
                yield
                return
            self._changing = True
            try:
                yield
                self.shown = self._update(**self.values) or Shown()
                for handle in self.controls.handles.values():
                    handle.place_marks()
                self._recording, self._error = scene.record(), ""
            except BaseException as error:
                self._pause()
                self._error = "".join(traceback.format_exception_only(error))
                raise
            finally:
                self._changing = False
                for handle in self.controls.handles.values():
                    handle.moved = None
                if self._card.opening:  # until it is displayed, nobody is listening
                    frame, buffers = self._frame(self._version_sent != scene.version)
                    self._card.send({**frame, "answers": answers}, buffers)

    def _frame(self, with_background: bool) -> tuple[dict[str, Any], list[bytes]]:
        steps, buffers = self._recording
        clock, handles = self.controls.clock, self.controls.handles
        frame = {
            "steps": steps,
            "version": self._scene.version,
            "handles": {name: h.describe() for name, h in handles.items() if h.visible},
            "sliders": {name: slider.value for name, slider in self.controls.sliders.items()},
            "playing": bool(clock and clock.playing),
            "readout": self.shown.html(),
            "error": self._error,
        }
        if with_background:
            background, background_buffers = self._scene.background
            frame["background"] = {"steps": background, "first": len(buffers)}
            buffers = buffers + background_buffers
            self._version_sent = self._scene.version
        return frame, buffers

    def _follow(self, name: str, _: object) -> None:
        with LOCK:
            if not self._changing:
                with self._one_frame():
                    self._settle(name)

    def _follow_playing(self, _: object) -> None:
        self.set()

    def _answer(self, _: object, request: dict[str, Any], __: object) -> None:
        """Apply all that the user has done since the browser's last request."""
        controls = self.controls
        with LOCK, _blas().limit(limits=1), self._one_frame(answers=request["id"]):
            if request.get("version", self._version_sent) != self._version_sent:
                self._version_sent = 0
            if request.get("hidden") or controls.clock_name in request["sliders"]:
                self._pause()
            self._move(request["sliders"])
            for move in request["moves"]:
                controls.handles[move["name"]].apply(move)
                self._settle(move["name"])
            if controls.clock and controls.clock.playing and request.get("seconds"):
                self._move({controls.clock_name: controls.clock.advance(request["seconds"])})

    def _play_through(self) -> Iterator[None]:
        name, clock = self.controls.clock_name, self.controls.clock
        if clock is None:
            raise ValueError("This figure has no animation. Save it as .png, .svg or .pdf.")
        now = clock.value
        count = min(round(clock.max / clock.speed * 1000 / export.GIF_FRAME_MS), LONGEST_GIF)
        try:
            for time in np.linspace(0, clock.max, count + 1):
                self[name] = time
                yield
        finally:
            self[name] = now


def live(
    fig: Figure,
    *,
    hint: str = "",
    description: str = "",
    presets: Mapping[str, Preset] | None = None,
    link: Link | None = None,
    **controls: Any,
) -> Callable[[Update], LiveFigure]:
    """Decorate a function that moves the `animated=True` artists of `fig`.

    The function gets each control's value by name, and may return a `Shown`.

    hint: one line that says what to do. description: the picture in words, for screen readers.
    presets: a button for each entry; its values, or a function from the present values to new ones.
    link: keeps controls in step. Before each update it gets all values and the names of those that
        changed (none at the start and on a reset), and returns new values for any of them.
    """
    return lambda update: LiveFigure(fig, update, controls, hint, description, presets or {}, link)
