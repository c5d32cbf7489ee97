"""A figure's controls by name: reading them, checking values for them and setting them."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from numbers import Real
from typing import Any

from ipywidgets import (
    Dropdown,
    FloatLogSlider,
    FloatSlider,
    IntSlider,
    RadioButtons,
    Select,
    SelectionSlider,
    ToggleButtons,
)

from .clock import Clock
from .handle import Handle

Values = dict[str, Any]
SLIDERS = (FloatSlider, FloatLogSlider, IntSlider)
CHOICES = (Dropdown, RadioButtons, Select, SelectionSlider, ToggleButtons)


def slider_range(slider: Any) -> tuple[float, float]:
    if isinstance(slider, FloatLogSlider):
        return slider.base**slider.min, slider.base**slider.max
    return slider.min, slider.max


class Controls(Mapping[str, Any]):
    """Stock ipywidgets, handles and at most one clock. Each has a `value`."""

    def __init__(self, controls: dict[str, Any]) -> None:
        for name, control in controls.items():
            if not (hasattr(control, "observe") and hasattr(control, "value")):
                raise TypeError(f"{name} must be a widget or a Handle, not {control!r}.")
        self._controls = controls
        self.sliders = self._of(SLIDERS)
        self.handles: dict[str, Handle] = self._of(Handle)
        clocks = self._of(Clock)
        if len(clocks) > 1:
            raise ValueError(f"A figure can have one Clock, but it got {' and '.join(clocks)}.")
        self.clock_name = next(iter(clocks), "")
        self.clock: Clock | None = next(iter(clocks.values()), None)

    def _of(self, kind: Any) -> dict[str, Any]:
        return {name: c for name, c in self._controls.items() if isinstance(c, kind)}

    def __getitem__(self, name: str) -> Any:
        if name not in self._controls:
            raise KeyError(f"There is no control {name!r}. Choose from: {', '.join(self)}.")
        return self._controls[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._controls)

    def __len__(self) -> int:
        return len(self._controls)

    def read(self) -> Values:
        return {name: control.value for name, control in self._controls.items()}

    def check(self, values: Values) -> None:
        """Refuse what a slider would silently clip or round, before anything has changed."""
        for name, value in values.items():
            control = self[name]
            if name in self.handles:
                control.check(value)
            elif isinstance(control, CHOICES) and value not in control._options_values:
                raise ValueError(f"{name} must be one of {control._options_values}, not {value!r}.")
            elif name in self.sliders:
                low, high = slider_range(control)
                whole = isinstance(control, IntSlider)
                if not (isinstance(value, Real) and low <= float(value) <= high) or (
                    whole and value % 1
                ):
                    kind = "a whole number" if whole else "a number"
                    raise ValueError(
                        f"{name} must be {kind} from {low:g} to {high:g}, not {value!r}."
                    )

    def write(self, values: Values) -> None:
        for name, value in values.items():
            control = self[name]
            # A slider's value travels with the frame, so its own message is held back.
            paced = name in self.sliders
            if paced:
                value = type(control.value)(value)
            with control._lock_property(value=value) if paced else nullcontext():
                control.value = value
