import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.figures import (
    DELAY,
    EXPLORER,
    agg_picture,
    canvas_picture,
    centre,
    drag_by,
    largest_difference,
    settle,
    show,
)
from tests.browser.lab import PANEL, open_lab, write_notebook

PRELUDE = """import numpy as np
from ipywidgets import IntSlider
from helpers.figures import figure
from helpers.live import Clock, Handle, live
"""
GALLERY = f"""{PRELUDE}
from matplotlib.patches import Circle
fig, (a, b) = figure(1, 2, xlim=(0, 4), ylim=(0, 4))
rng, moving = np.random.default_rng(0), dict(animated=True)
a.imshow(rng.random((3, 4)), extent=(0, 2, 2, 4), aspect="auto", **moving)
b.imshow(rng.random((2, 3)), extent=(2, 4, 0, 1), aspect="auto", origin="lower", alpha=0.5)
a.scatter(*rng.random((2, 9)) * 2, s=rng.random(9) * 900, c=rng.random(9), ec="k", **moving)
a.plot([2, 3, np.nan, 3, 9], [0, 1, 2, 3, 4], "s--", lw=6, ms=14, alpha=0.6, **moving)
a.text(2.3, 1.5, r"$\\Sigma^{{-1}}$", size=30, **moving)
b.text(2, 3.5, "Tilted", size=24, ha="right", rotation=20, color="C1", **moving)
b.fill_between([0, 1, 2], [0, 1, 0.5], hatch="//", fc="gold", **moving)
b.tripcolor([0, 2, 1], [1, 1, 2], [0, 1, 2], shading="gouraud", **moving)
b.contourf([2, 3, 4], [1, 2, 3], rng.random((3, 3)), **moving)
stripe = b.axhspan(2.2, 2.6, color="k", **moving)
stripe.set_clip_path(Circle((1, 2.4), 0.5, transform=b.transData))
b.annotate("", (3.8, 3.8), (2.5, 3.2), arrowprops=dict(width=6), **moving)
f = live(fig)(lambda: None)
f"""
TOY = f"""{PRELUDE}
fig, ax = figure(xlim=(0, 1), ylim=(0, 1))
@live(fig, n=IntSlider(1, max=5), time=Clock(600), points=Handle(ax, [], grow=9))
def f(n, time, points):
    1 / n
f"""


def assert_shows_the_kernels_figure(lab, figure, folder):
    assert largest_difference(canvas_picture(figure), agg_picture(lab, "f", folder)) < 40


def test_the_canvas_and_agg_draw_the_same_picture(lab, tmp_path):
    assert_shows_the_kernels_figure(lab, show(lab, tmp_path, GALLERY), tmp_path)


def test_slider_handle_keyboard_preset_and_python_all_move_the_picture(lab, tmp_path):
    figure = show(lab, tmp_path, EXPLORER)
    place, start = figure.bounding_box(), canvas_picture(figure)
    rho, mean = figure.locator(".noUi-handle").nth(2), figure.locator("[data-name=mean]")

    drag_by(lab, rho, (-400, 0))
    assert lab.evaluate("f['rho']") == approx(-0.99)
    assert largest_difference(start, canvas_picture(figure)) > 80
    assert_shows_the_kernels_figure(lab, figure, tmp_path)

    target = centre(mean) + np.array([40, -20])
    drag_by(lab, mean, (40, -20))
    assert centre(mean) == approx(target, abs=1)
    x, y = lab.evaluate("f.model.mean")
    assert x == approx(2 * y, rel=0.02) and y > 0
    assert_shows_the_kernels_figure(lab, figure, tmp_path)

    mean.press("ArrowDown")
    rho.press("ArrowUp")
    settle(lab)
    assert lab.evaluate("f['mean'][1]") < y
    assert lab.evaluate("f['rho']") == approx(-0.98)

    figure.get_by_role("button", name="[2 1; 1 3]").click()
    settle(lab)
    assert lab.evaluate("f.model.cov") == approx(np.array([[2, 1], [1, 3]]))
    expect(figure.locator(".widget-readout")).to_have_text(["1.41", "1.73", "0.41"])
    expect(figure.locator(".gl-readout")).to_contain_text("58.3°")

    lab.execute("f.controls['rho'].value = -0.123456")
    settle(lab)
    expect(figure.locator(".widget-readout").last).to_have_text("−0.12")
    assert lab.evaluate("f['rho']") == -0.123456
    assert figure.bounding_box() == place
    assert lab.console_errors == []


def test_a_figure_that_a_busy_page_loads_late_is_still_live(lab, tmp_path):
    # anywidget's two seconds of patience, cut to none.
    lab.page.add_init_script(
        "const wait = AbortSignal.timeout; "
        "AbortSignal.timeout = (ms) => wait.call(AbortSignal, ms === 2000 ? 0 : ms)"
    )
    figure = show(lab, tmp_path, EXPLORER)
    figure.locator(".noUi-handle").nth(2).press("End")
    expect(figure.locator(".gl-readout")).to_contain_text("3.01")


def test_a_slider_whose_range_shrinks_takes_pythons_value(lab, tmp_path):
    code = "from helpers.figures.em import em_animation\nf = em_animation()\nf"
    figure = show(lab, tmp_path, code)
    lab.execute("f.set(length=300); f.set(time=600)")
    settle(lab)
    figure.get_by_role("button", name="Reset").click()
    expect(figure.locator("select").last).to_have_value("30 iterations")
    settle(lab)
    assert lab.evaluate("f['time']") == 0


def test_a_drag_leaves_the_rest_of_the_page_alone(lab, tmp_path):
    write_notebook(tmp_path / "long.ipynb", EXPLORER, *["1"] * 40)
    lab.open("long.ipynb")
    lab.run_all()
    mean = lab.page.locator("[data-name=mean]")
    lab.page.locator(".jp-Cell").first.evaluate("cell => cell.scrollIntoView()")
    mean.hover()
    settle(lab)
    lab.page.evaluate(f"""() => {{
        window.busy = 0;
        {PANEL}.sessionContext.statusChanged.connect((_, status) => (busy += status === "busy"));
    }}""")
    target = centre(mean) + np.array([40, 0])
    lab.page.mouse.down()
    lab.page.mouse.move(*target, steps=5)
    while abs(centre(mean) - target).max() > 1:
        lab.page.wait_for_timeout(50)
    assert lab.page.evaluate("busy") == 0
    aside = lab.page.locator(".gl-aside")
    tops = aside.evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().top)")
    assert min(tops) > 720
    lab.page.mouse.up()
    assert aside.count() == 0


def test_dragging_during_run_all_corrupts_nothing(lab, tmp_path):
    plots = """from pathlib import Path
from helpers.figures import figure
def plot():
    fig, ax = figure(title="$x^2$")
    fig.savefig("plot.png")
    return Path("plot.png").read_bytes()
pictures = {plot()}
while not Path("stop").exists():
    pictures.add(plot())"""
    write_notebook(tmp_path / "both.ipynb", EXPLORER, plots)
    lab.open("both.ipynb")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    figure = lab.page.locator(".gl-figure")
    mean = figure.locator("[data-name=mean]")
    while not (tmp_path / "plot.png").exists():
        lab.page.wait_for_timeout(50)
    figure.evaluate("figure => figure.scrollIntoView()")
    mean.hover()
    target = centre(mean) + np.array([40, 0])
    lab.page.mouse.down()
    lab.page.mouse.move(*target, steps=40)
    lab.page.mouse.up()
    (tmp_path / "stop").touch()
    settle(lab)
    assert lab.evaluate("len(pictures)") == 1
    assert lab.evaluate("f['mean'][0]") > 0
    assert_shows_the_kernels_figure(lab, figure, tmp_path)


@pytest.mark.parametrize("width", [1280, 560])
def test_a_finger_drags_on_a_sharp_screen_of_any_width(tmp_path, width):
    with open_lab(tmp_path, viewport=(width, 900), scale=2, touch=True) as lab:
        figure = show(lab, tmp_path, EXPLORER)
        stage = figure.locator(".gl-stage").bounding_box()
        assert canvas_picture(figure).width == approx(2 * stage["width"], abs=1)
        assert figure.evaluate("figure => figure.scrollWidth <= figure.clientWidth")
        x, y = centre(figure.locator("[data-name=mean]"))
        screen = lab.page.context.new_cdp_session(lab.page)
        for kind, shift in [("touchStart", 0), ("touchMove", 20), ("touchMove", 25)]:
            touch = {"type": kind, "touchPoints": [{"x": x - shift, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(lab)
        assert centre(figure.locator("[data-name=mean]")) == approx([x - 25, y], abs=1)


def test_errors_clicks_and_the_clock(lab, tmp_path):
    figure = show(lab, tmp_path, TOY)
    figure.locator(".noUi-handle").first.press("Home")
    expect(figure.locator(".gl-error")).to_contain_text("ZeroDivisionError")
    figure.get_by_role("button", name="Reset").click()
    expect(figure.locator(".gl-error")).to_be_empty()

    figure.locator(".gl-area").click()
    settle(lab)
    assert lab.evaluate("f['points']") == approx(np.array([[0.5, 0.5]]), abs=0.01)

    figure.get_by_role("button", name="Step").click()
    while lab.evaluate("f['time']") != 1:
        assert lab.evaluate("f['time']") <= 1
    figure.get_by_role("button", name="Play").click()
    expect(figure.get_by_role("button", name="Pause")).to_be_visible()
    figure.evaluate("figure => figure.style.display = 'none'")
    expect(figure.locator(".gl-play")).to_have_text("Play")


def test_a_busy_kernel_builds_no_backlog_and_a_dropped_connection_loses_nothing(lab, tmp_path):
    lab.page.add_init_script(DELAY)
    figure = show(lab, tmp_path, EXPLORER)
    mean = figure.locator("[data-name=mean]")
    target = centre(mean) + np.array([60, 0])
    before = lab.page.evaluate("requests")
    # All in one turn of the page, so that no answer can come between the moves.
    lab.page.mouse.move(*centre(mean))
    lab.page.mouse.down()
    burst = """(stage, [x, y]) => { for (let i = 59; i >= 0; i--) stage.dispatchEvent(
        new PointerEvent("pointermove", {pointerId: 1, clientX: x - i, clientY: y})) }"""
    figure.locator(".gl-stage").evaluate(burst, target.tolist())
    lab.page.mouse.up()
    while abs(centre(mean) - target).max() > 1:
        lab.page.wait_for_timeout(50)
    assert lab.page.evaluate("requests") - before < 10

    rho = figure.locator(".noUi-handle").nth(2)
    rho.evaluate("knob => knob.addEventListener('keydown', () => socket.close())")
    rho.press("End")
    expect(figure.locator(".gl-readout")).to_contain_text("3.01")
    assert lab.evaluate("f['rho']") == approx(0.99)


def test_an_interrupt_a_rerun_and_a_restart(lab, tmp_path):
    figure = show(lab, tmp_path, EXPLORER)
    rho = figure.locator(".noUi-handle").nth(2)
    kernel = f"{PANEL}.sessionContext.session.kernel"
    code = "open('started', 'w').close(); __import__('time').sleep(600)"
    lab.page.evaluate(f"code => void {kernel}.requestExecute({{code}})", code)
    while not (tmp_path / "started").exists():
        lab.page.wait_for_timeout(50)
    rho.press("End")
    lab.page.evaluate(f"{kernel}.interrupt()")
    expect(figure.locator(".gl-readout")).to_contain_text("3.01")
    expect(figure.locator(".gl-stalled")).to_be_empty()

    widgets = "len(__import__('ipywidgets').widgets.widget._instances)"
    before = lab.evaluate(widgets)
    lab.run_all()
    assert lab.evaluate(widgets) == before

    lab.page.evaluate(f"{kernel}.restart()")
    rho.press("Home")
    expect(figure.locator(".gl-stalled")).to_contain_text("run this cell again")
    lab.run_all()
    rho.press("End")
    expect(figure.locator(".gl-readout")).to_contain_text("3.01")
