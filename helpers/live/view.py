"""The widgets that put a live figure on the page."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Box, Button, DOMWidget, Widget
from traitlets import Dict, Unicode

from .clock import Clock
from .controls import Controls

BROWSER = Path(__file__).parent / "browser"
SCRIPTS = ("paint.js", "channel.js", "handles.js", "backstage.js", "release.js", "stage.js")
LONGEST_INLINE_LABEL = 4


def _read(name: str) -> str:
    return (BROWSER / name).read_text(encoding="utf-8")


class Stage(AnyWidget):
    """Paints frames and reports input."""

    # Text, not paths: anywidget watches a file, and its watcher keeps every instance alive.
    _esm, _css = _read("loader.js"), _read("figure.css")

    script = Unicode("\n".join(map(_read, SCRIPTS))).tag(sync=True)
    card = Unicode(help="The id of its Card.").tag(sync=True)


class Card(Box):
    """Holds a figure's widgets, and carries its input and frames.

    The Stage cannot carry them: anywidget drops all messages to a widget that a busy page took
    over two seconds to load.
    """

    setup = Dict().tag(sync=True)
    opening = Dict(help="A frame to show at once, while later cells run.").tag(sync=True)


def _button(label: str, action: Callable[[], None]) -> Button:
    button = Button(description=label, tooltip=label)
    button.on_click(lambda _: action())
    return button


def arrange(
    setup: dict[str, Any], controls: Controls, actions: dict[str, Callable[[], None]]
) -> Card:
    """The stage, with the controls and a button for each action beside it."""
    rows: list[Any] = []
    for control in controls.values():
        if isinstance(control, Clock):
            rows.append(control.buttons)
        if isinstance(control, DOMWidget):
            if len(getattr(control, "description", "")) > LONGEST_INLINE_LABEL:
                control.add_class("gl-stacked")
            rows.append(control)
    rows.append(Box([_button(*action) for action in actions.items()], _dom_classes=["gl-presets"]))
    card = Card(setup=setup, _dom_classes=["gl-figure"])
    card.children = Stage(card=card.model_id), Box(rows, _dom_classes=["gl-controls"])
    return card


def widgets_in(widget: Widget) -> Iterator[Widget]:
    """A widget and all that it owns. Closing it alone leaves its layout and style behind."""
    yield widget
    for part in (
        *getattr(widget, "children", ()),
        *(getattr(widget, name, None) for name in ("layout", "style")),
    ):
        if isinstance(part, Widget):
            yield from widgets_in(part)
