import pytest
from ipywidgets import Dropdown, FloatSlider

from helpers.figures import figure
from helpers.live import Clock, Handle, Note, Number, Shown, live


def make_toy():
    fig, ax = figure(xlim=(0, 10), ylim=(0, 10))
    (mark,) = ax.plot([], [], "o", animated=True)

    @live(
        fig,
        hint="Drag.",
        presets={"High": {"height": 9}, "Double": lambda values: {"height": 2 * values["height"]}},
        height=FloatSlider(2, min=0, max=10),
        name=Dropdown(options=["x", "<b>y</b>", "broken"]),
        point=Handle(ax, (3, 4)),
        points=Handle(ax, [], grow=2, axis=None),
        time=Clock(3, speed=2),
    )
    def toy(height, name, point, points, time):
        if name == "broken":
            raise ArithmeticError("no such picture")
        if ax.get_xlabel() != name:
            ax.set_xlabel(name)
        mark.set_data([time], [height])
        return Shown(Number("height", height), Note(name), model=height + point[0])

    return toy


@pytest.fixture
def toy():
    return make_toy()


@pytest.fixture
def frames(toy):
    """The frames that the displayed toy sends to its browser."""
    sent = []
    toy._repr_mimebundle_()
    toy._card.send = lambda frame, buffers: sent.append(frame)
    return sent
