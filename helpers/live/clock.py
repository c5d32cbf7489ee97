"""Time as one more control: a slider that can also play, pause and step."""

import math
from typing import Any

from ipywidgets import Button, FloatSlider, HBox
from traitlets import Float


class Clock(FloatSlider):
    """A time from 0 to `end`, which advances by `speed` each second while it plays.

    The step buttons move between whole numbers. Set `max` to change the end.
    """

    value: Any
    goal = Float(None, allow_none=True, help="The time at which it will pause; None while paused.")

    def __init__(self, end: float, speed: float = 1.0, value: float = 0.0) -> None:
        super().__init__(value=value, min=0, max=end, step=0.01, readout=False, tooltip="Time")
        self.speed = speed
        back = Button(description="Back", icon="step-backward")
        self._toggle = Button(description="Play", icon="play").add_class("gl-play")
        forward = Button(description="Step", icon="step-forward")
        back.on_click(lambda _: self.back())
        self._toggle.on_click(lambda _: self.pause() if self.playing else self.play())
        forward.on_click(lambda _: self.forward())
        self.buttons = HBox([back, self._toggle, forward]).add_class("gl-transport")
        self.observe(self._relabel, "goal")

    @property
    def playing(self) -> bool:
        return self.goal is not None

    def play(self, until: float = math.inf) -> None:
        """Run on to `until`, or to the end. From the end, start again."""
        if self.value >= self.max:
            self.value = 0
        self.goal = until

    def pause(self) -> None:
        self.goal = None

    def forward(self) -> None:
        """Glide to the next whole time. A second press on the way finishes that step at once."""
        if self.goal is not None and self.goal < math.inf:
            self.value = self.goal
        self.goal = math.floor(self.value) + 1 if self.value < self.max else None

    def back(self) -> None:
        self.pause()
        self.value = math.ceil(self.value) - 1

    def advance(self, seconds: float) -> float:
        """The time after playing for real `seconds`: a slow machine skips frames, never lags."""
        stop = self.value if self.goal is None else min(self.goal, self.max)
        time = min(self.value + self.speed * seconds, stop)
        if time >= stop:
            self.pause()
        return time

    def _relabel(self, _: object) -> None:
        with self._toggle.hold_sync():
            self._toggle.description = "Pause" if self.playing else "Play"
            self._toggle.icon = self._toggle.description.lower()
