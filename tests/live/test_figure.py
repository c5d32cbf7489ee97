import gc
import weakref

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances
from PIL import Image
from pytest import approx

from helpers.live import Number
from tests.figures.driving import drag, request
from tests.live.conftest import make_toy


def test_python_reads_and_sets_every_control(toy):
    toy["height"] = 5
    toy.controls["point"].value = (1, 1)
    assert (toy["height"], toy.model, toy.readout) == (5, 6, {"height": 5})


def test_several_changes_draw_one_frame(toy, frames):
    toy.set(height=7, point=(1, 2), time=1)
    assert [frame["sliders"] for frame in frames] == [{"height": 7, "time": 1}]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"height": 11}, "height must be a number from 0 to 10"),
        ({"height": np.nan}, "height must be a number"),
        ({"height": "3"}, "height must be a number"),
        ({"point": (1, 2, 3)}, "must be a point"),
        ({"point": (np.inf, 2)}, "finite"),
        ({"point": (20, 2)}, "x from 0 to 10"),
        ({"name": "z"}, "name must be one of"),
        ({"hieght": 1}, "Choose from: height"),
    ],
)
def test_bad_values_are_named_and_change_nothing(toy, values, message):
    with pytest.raises((ValueError, KeyError), match=message):
        toy.set(time=1, **values)
    assert toy["time"] == 0


def test_a_control_set_as_an_attribute_is_not_silently_lost(toy):
    with pytest.raises(AttributeError, match=r'figure\["height"\]'):
        toy.height = 3


def test_presets_and_reset(toy):
    toy.preset("Double")
    assert toy["height"] == 4
    toy.preset("High")
    drag(toy, "point", (8, 8))
    toy.reset()
    assert toy.model == 5


def test_a_drag_stops_at_the_edge(toy):
    drag(toy, "point", (30, 5))
    assert toy["point"] == approx([10, 5])


def test_a_group_grows_to_its_limit_and_shrinks(toy):
    add = {"name": "points", "index": -1, "add": True, "by": [1, 0]}
    request(toy, moves=[add] * 3)
    assert toy["points"] == approx(np.array([[5.1, 5]] * 2))
    request(toy, moves=[{"name": "points", "index": 1, "remove": True}] * 2)
    assert len(toy["points"]) == 1


def test_only_a_static_change_sends_the_background_again(toy, frames):
    toy["height"] = 1
    toy["name"] = "<b>y</b>"
    toy["height"] = 2
    request(toy, version=0)
    assert ["background" in frame for frame in frames] == [False, True, False, True]


def test_text_stays_text(toy, frames):
    toy["name"] = "<b>y</b>"
    assert "&lt;b&gt;y" in frames[-1]["readout"]


def test_an_error_rises_shows_and_clears(toy, frames):
    with pytest.raises(ArithmeticError):
        toy.controls["name"].value = "broken"
    assert "no such picture" in frames[-1]["error"]
    toy["name"] = "x"
    assert frames[-1]["error"] == ""


def test_the_clock_follows_real_time_and_stops_at_the_end(toy, frames):
    toy.controls["time"].play()
    request(toy, seconds=0.25)
    assert (toy["time"], frames[-1]["playing"]) == (0.5, True)
    request(toy, seconds=9)
    assert (toy["time"], frames[-1]["playing"]) == (3, False)


def test_steps_land_on_whole_times(toy):
    clock = toy.controls["time"]
    toy["time"] = 0.4
    clock.forward()
    request(toy, seconds=9)
    assert toy["time"] == 1
    clock.forward()
    clock.forward()
    request(toy, seconds=9)
    clock.back()
    assert toy["time"] == 2


@pytest.mark.parametrize("input", [{"hidden": True}, {"sliders": {"time": 0}}])
def test_scrubbing_or_leaving_pauses(toy, input):
    toy.controls["time"].play()
    request(toy, seconds=1, **input)
    assert toy["time"] == 0
    assert not toy.controls["time"].playing


@pytest.mark.parametrize(
    ("value", "fmt", "text"),
    [(-0.001, ".2f", "0.00"), (-1.5, ".1f", "−1.5"), (-np.inf, ".1f", "−∞"), (np.nan, ".1f", "–")],
)
def test_numbers_are_set_as_in_print(value, fmt, text):
    assert Number("x", value, fmt).text() == text


@pytest.mark.parametrize(("kind", "magic"), [("png", b"PNG"), ("SVG", b"<svg"), ("pdf", b"%PDF")])
def test_save_shows_the_present_state(toy, tmp_path, kind, magic):
    before = toy.save(tmp_path / f"a.{kind}").read_bytes()
    assert magic in before[:400]
    assert toy.save(tmp_path / f"b.{kind}", readout=True).read_bytes() == before
    plain = toy.save(tmp_path / f"c.{kind}", readout=False).read_bytes()
    toy["height"] = 8
    assert toy.save(tmp_path / f"d.{kind}", readout=False).read_bytes() != plain


def test_a_gif_plays_through_and_leaves_the_time_alone(toy, tmp_path):
    toy["time"] = 1
    with Image.open(toy.save(tmp_path / "toy.gif")) as gif:
        assert gif.n_frames > 15
    assert toy["time"] == 1


def test_save_does_not_overwrite_unasked(toy, tmp_path):
    (path := tmp_path / "exam.png").write_text("mine")
    with pytest.raises(FileExistsError):
        toy.save(path)
    assert path.read_text() == "mine"


def test_closing_frees_every_widget_and_the_figure():
    before = set(_instances)
    toy = make_toy()
    toy._repr_mimebundle_()
    fig = weakref.ref(toy.fig)
    toy.close()
    gc.collect()
    assert set(_instances) == before
    assert fig() is None
    assert toy.model == 5
    with pytest.raises(AttributeError, match="closed"):
        toy["height"] = 1
