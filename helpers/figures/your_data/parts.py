"""What the workbench's steps are made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from ipywidgets import HTML, Box, Button

from ...live.scene import LOCK
from .session import Session, State


def box(classes: str, *children: Any) -> Box:
    return Box(children, _dom_classes=classes.split())


def button(label: str, action: Callable[[], object]) -> Button:
    widget = Button(description=label)
    widget.on_click(lambda _: action())
    return widget


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def paragraph(words: str, kind: str = "gl-aside") -> str:
    """Users' words are shown only this way or in a menu: a Label would typeset $cost$."""
    return f'<p class="{kind}">{escape(words)}</p>' if words else ""


def text(words: str = "") -> HTML:
    return HTML(paragraph(words))


class Step(ABC):
    """A panel of widgets that sends the user's changes to a session, and shows its state."""

    title: str

    def __init__(self, session: Session) -> None:
        self.session, self._watching = session, True
        self.panel = box(f"gl-controls gl-step gl-{self.title.lower()}", *self.build())

    @abstractmethod
    def build(self) -> list[Any]: ...

    @abstractmethod
    def show(self, state: State) -> None: ...

    def watch(self, widget: Any, action: Callable[[Any], object]) -> None:
        """Call `action` with each value that the user gives the widget."""

        def changed(change: Any) -> None:
            with LOCK:  # or another thread's `unwatched` could hide the user's change
                if self._watching:
                    action(change.new)

        widget.observe(changed, "value")

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        with LOCK:
            watching, self._watching = self._watching, False
            try:
                yield
            finally:
                self._watching = watching
