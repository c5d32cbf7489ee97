"""The reference scene, drawn four ways: 500 points, 3 ellipses and 2 axes at 1000×600."""

import anywidget
import numpy as np
import traitlets
from ipywidgets import FloatSlider, Layout, VBox, interactive

from helpers import Gaussian

NOISE = np.random.default_rng(0).standard_normal((500, 2))
LIMITS = {"xlim": (-8, 8), "ylim": (-4.8, 4.8)}


def geometry(rho: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The points (2, 500), the ellipses (3, 2, m) and the axes (2, 2, 2)."""
    g = Gaussian.from_std([0, 0], [1.6, 1.2], rho)
    lengths, directions = g.principal_axes()
    axes = np.array([np.column_stack([-tip, tip]) for tip in (directions * lengths).T])
    return g.from_noise(NOISE).T, np.array([g.ellipse(radius=r).T for r in (1, 2, 3)]), axes


def rho_slider() -> FloatSlider:
    return FloatSlider(0, min=-0.95, max=0.95, step=0.01, description="ρ")


def ours() -> object:
    from matplotlib.figure import Figure

    from helpers.live import live

    fig = Figure(figsize=(10, 6), dpi=100)
    ax = fig.add_subplot(**LIMITS)
    (points,) = ax.plot([], [], "o", markersize=4, markeredgewidth=0, animated=True)
    curves = [ax.plot([], [], animated=True)[0] for _ in range(5)]

    @live(fig, rho=rho_slider())
    def scene(rho: float) -> None:
        cloud, ellipses, axes = geometry(rho)
        for artist, xy in zip([points, *curves], [cloud, *ellipses, *axes], strict=True):
            artist.set_data(*xy)

    return scene


def interact() -> object:
    import matplotlib.pyplot as plt

    def scene(rho: float) -> None:
        cloud, ellipses, axes = geometry(rho)
        ax = plt.figure(figsize=(10, 6), dpi=100).add_subplot(**LIMITS)
        ax.plot(*cloud, "o", markersize=4, markeredgewidth=0)
        for xy in (*ellipses, *axes):
            ax.plot(*xy)
        plt.show()

    return interactive(scene, rho=rho_slider())


def bqplot() -> object:
    import bqplot as bq

    scales = {
        axis: bq.LinearScale(min=low, max=high)
        for axis, (low, high) in zip("xy", LIMITS.values(), strict=True)
    }
    marks = [bq.Scatter(scales=scales, default_size=24), *(bq.Lines(scales=scales) for _ in "ea")]
    slider = rho_slider()

    def update(_: object = None) -> None:
        for mark, xy in zip(marks, geometry(slider.value), strict=True):
            with mark.hold_sync():
                mark.x, mark.y = xy[..., 0, :], xy[..., 1, :]

    update()
    slider.observe(update, "value")
    axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
    size = Layout(width="1000px", height="600px")
    return VBox([slider, bq.Figure(marks=marks, axes=axes, animation_duration=0, layout=size)])


def round_trip() -> object:
    """The floor: the slider's move goes to the kernel, and an empty message comes back."""

    class Echo(anywidget.AnyWidget):
        slider = traitlets.Unicode().tag(sync=True)
        _esm = """export default { async render({ model, el }) {
            el.classList.add("echo");
            const slider = await model.widget_manager.get_model(model.get("slider"));
            const status = ({ content }) => (content.execution_state = "idle");  // as ours does
            slider.save_changes = () => model.send({}, { iopub: { status } });
            model.on("msg:custom", () => el.textContent = el.dataset.frames = Math.random());
        } }"""

    slider = rho_slider()
    echo = Echo(slider=slider.model_id)
    echo.on_msg(lambda *_: echo.send({}))
    return VBox([slider, echo])
