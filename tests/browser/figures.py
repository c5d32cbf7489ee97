"""Acting on a live figure in the page, as a user does."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, write_notebook

expect.set_options(timeout=PATIENCE * 1000)

EXPLORER = """from helpers.figures.ellipses import covariance_explorer
f = covariance_explorer()
f"""
# Holds back every message from the page, as the distance to a hub would.
DELAY = """const send = WebSocket.prototype.send;
window.requests = 0;
WebSocket.prototype.send = function (data) {
    window.requests++;
    window.socket = this;
    setTimeout(() => this.readyState === 1 && send.call(this, data), 100);
}"""


def show(lab, folder, code):
    """Run `code` as a notebook's only cell and return the figure that it displays."""
    write_notebook(folder / "figure.ipynb", code)
    lab.open("figure.ipynb")
    lab.run_all()
    lab.page.wait_for_selector(".gl-stage[data-frames]")
    settle(lab)
    return lab.page.locator(".gl-figure")


def settle(lab):
    """Wait until a kernel round trip and two screen refreshes bring no new frame."""
    count = """async () => {
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        return [...document.querySelectorAll(".gl-stage")].map((s) => s.dataset.frames).join();
    }"""
    before = None
    while before != (before := lab.page.evaluate(count)):
        lab.wait_until_idle()


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def drag_by(lab, locator, shift, steps=12):
    start = centre(locator)
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    lab.page.mouse.move(*(start + shift), steps=steps)
    lab.page.mouse.up()
    settle(lab)


def _rgb(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def canvas_picture(figure):
    script = """(stage) => {
        const [back, front] = stage.querySelectorAll("canvas"), both = back.cloneNode();
        for (const layer of [back, front]) both.getContext("2d").drawImage(layer, 0, 0);
        return both.toDataURL().split(",")[1];
    }"""
    return _rgb(base64.b64decode(figure.locator(".gl-stage").evaluate(script)))


def agg_picture(lab, name, folder):
    path = folder / "agg.png"
    lab.execute(f"{name}.save({str(path)!r}, readout=False, overwrite=True)")
    return _rgb(path.read_bytes())


def largest_difference(first, second):
    """On a scale of 255, between patches of about 8 pixels: anti-aliasing averages out."""
    small = [np.asarray(p.resize((95, 62), Image.LANCZOS), dtype=float) for p in (first, second)]
    return np.abs(small[0] - small[1]).max()
