"""Step 1 of the workbench: the widgets that open a file, a bundled set or the canvas."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Dropdown, Text
from traitlets import Int

from .parts import Step, box, button, text
from .session import READING, State
from .sources import BUNDLED, Bundled, Canvas, Source, Table

LARGEST_UPLOAD = 10_000_000  # bytes
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


class Upload(AnyWidget):
    """A button that sends a file, or only its name if it is too large. It brings the styles too."""

    _esm = Path(__file__).with_name("workbench.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("workbench.css").read_text(encoding="utf-8")
    largest = Int(LARGEST_UPLOAD).tag(sync=True)


def keywords(typed: dict[str, str]) -> dict[str, Any]:
    """The keywords of `read_table`, from what was typed in their boxes."""
    # A message suggests sheet='Results', and people copy the quotes.
    given = {name: value.strip().strip("'\"") or value for name, value in typed.items() if value}
    options: dict[str, Any] = {k: v for k, v in given.items() if v.strip() or k == "sep"}
    if header := options.get("header"):
        if not (header.isdecimal() or header.lower() == "false"):
            raise ValueError(f"header must be the number of a line, or False, not {header!r}.")
        options["header"] = int(header) if header.isdecimal() else False
    if "missing" in options:
        options["missing"] = [word.strip() for word in options["missing"].split(";")]
    return options


class DataStep(Step):
    title = "Data"

    def build(self) -> list[Any]:
        self._read_file: Callable[..., Source] | None = None
        self._canvas = Canvas()
        self.upload = Upload()
        self.upload.on_msg(self._receive)
        self.canvas = button("Blank canvas", self._open_canvas)
        self.path = Text(placeholder="or a path, then Enter", continuous_update=False)
        self.watch(self.path, self._open_path)
        examples = [("or an example…", ""), *((name, key) for key, name in BUNDLED.items())]
        self.example = Dropdown(options=examples, tooltip="A bundled data set")
        self.watch(self.example, self._open_example)
        auto = {"placeholder": "auto", "continuous_update": False}
        self.options = {
            "sep": Dropdown(options=[("auto", ""), *SEPARATORS.items()]),
            "decimal": Dropdown(options=[("auto", ""), ("point", "."), ("comma", ",")]),
            "header": Text(**auto, tooltip="The line of the column names, or False"),
            "sheet": Text(**auto),
            "encoding": Text(**auto, tooltip="Such as gbk or cp1251"),
            "missing": Text(**auto, tooltip="Further spellings of a gap, such as -999; lost"),
        }
        for name, option in self.options.items():
            option.description = name
            self.watch(option, lambda _: self._reread())
        self._form = box("gl-options", text("How to read the file"), *self.options.values())
        self._form.layout.display = "none"
        return [
            box("gl-line", self.upload, self.canvas),
            box("gl-line", self.path, button("Open", self._open_path_again)),
            self.example,
            self._form,
        ]

    def show(self, state: State) -> None:
        source = state.source
        if isinstance(source, Canvas):
            self._canvas = source
        self.canvas.description = "Clear canvas" if source is self._canvas else "Blank canvas"
        if source or not state.activity:
            self.example.value = source.key if isinstance(source, Bundled) else ""

    def _open_example(self, key: str) -> None:
        if key:
            self._open(partial(Bundled, key))

    def _open_path(self, path: str) -> None:
        if path:
            self._open_file(partial(Table.from_path, path))

    def _open_path_again(self) -> None:
        # Leaving the box opens a new path, just before the click on this button arrives.
        if self.path.value and self.session.state.activity != READING:
            self._reread()

    def _receive(self, _: object, file: dict[str, Any], buffers: list[Any]) -> None:
        if buffers or not file["size"]:
            self.path.value = ""
            self._open_file(partial(Table.from_upload, file["name"], b"".join(buffers)))
            return
        cause = "could not be read by the browser"
        if file["size"] > LARGEST_UPLOAD:
            cause = f"is over {LARGEST_UPLOAD / 1e6:g} MB, which is too large to upload"

        def refuse() -> Source:
            raise ValueError(f"{file['name']} {cause}. Type its path in the path box instead.")

        self._open(refuse)

    def _open_canvas(self) -> None:
        canvas = Canvas() if self.session.state.source is self._canvas else self._canvas
        self._open(lambda: canvas)

    def _open(self, read: Callable[[], Source]) -> None:
        self._form.layout.display, self.path.value = "none", ""
        self.session.open(read)

    def _open_file(self, read: Callable[..., Source]) -> None:
        with self.unwatched():  # the last file's decimal mark would misread this one
            for option in self.options.values():
                option.value = ""
        self._read_file, self._form.layout.display = read, None
        self._reread()

    def _reread(self) -> None:
        typed = {name: option.value for name, option in self.options.items()}
        if read := self._read_file:
            self.session.open(lambda: read(**keywords(typed)))
