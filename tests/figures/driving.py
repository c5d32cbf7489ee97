"""Drives a live figure as a class would: every preset, and every control to its extremes."""

import itertools

import numpy as np
from ipywidgets import Checkbox

from helpers.live import Clock, Handle
from helpers.live.controls import slider_range


def request(figure, **input):
    """Deliver what a browser would send."""
    figure._answer(None, {"id": "test", "sliders": {}, "moves": [], **input}, [])


def drag(figure, name, point, index=0):
    """Drag a handle to a point in data coordinates, as a pointer does."""
    pixels = figure.controls[name].ax.transData.transform(point).tolist()
    request(figure, moves=[{"name": name, "index": index, "to": pixels}])


def extremes(control):
    if isinstance(control, Handle):
        corners = itertools.product(*control.limits.T)
        count = len(control.points)
        return list(itertools.product(corners, {0, count - 1} if count else ()))
    if isinstance(control, Clock):
        return np.linspace(0, control.max, 8).tolist()
    if hasattr(control, "min"):
        return list(slider_range(control))
    if hasattr(control, "options"):
        return list(control._options_values)
    return [True, False] if isinstance(control, Checkbox) else []


def move(figure, name, extreme):
    control = figure.controls[name]
    if isinstance(control, Handle):
        drag(figure, name, *extreme)
    elif name in figure.controls.sliders:
        request(figure, sliders={name: extreme})
    else:
        control.value = extreme


def every_state(figure, mixtures=25):
    """Put the figure in one state after another, yielding a name for each.

    The default, each preset, each control's extremes alone, then a seeded walk that combines them.
    """
    yield "default"
    for preset in figure.presets:
        figure.reset()
        figure.preset(preset)
        yield preset
    for name, control in figure.controls.items():
        figure.reset()
        for extreme in extremes(control):
            version = figure._scene.version
            move(figure, name, extreme)
            if isinstance(control, Handle) or name in figure.controls.sliders:
                assert figure._scene.version == version, f"dragging {name} redraws the background"
            yield f"{name} = {extreme}"
    rng = np.random.default_rng(0)
    for name in rng.choice(list(figure.controls), mixtures).tolist():
        if options := extremes(figure.controls[name]):
            move(figure, name, options[rng.integers(len(options))])
            yield f"{figure.values}"
    figure.reset()
