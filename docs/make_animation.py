"""Films the explorer and EM in JupyterLab for the README: `python -m docs.make_animation`."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Locator

from tests.browser.figures import EXPLORER, centre, settle, show
from tests.browser.lab import Lab, open_lab

EM = "from helpers.figures.em import em_animation\nf = em_animation()\nf"


def shoot(lab: Lab, figure: Locator) -> Image.Image:
    settle(lab)
    return Image.open(io.BytesIO(figure.screenshot())).convert("RGB")


def drag(lab: Lab, figure: Locator, knob: Locator, path: np.ndarray) -> Iterator[Image.Image]:
    start = centre(knob)
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    for shift in path:
        lab.page.mouse.move(*(start + shift))
        yield shoot(lab, figure)
    lab.page.mouse.up()


def film(lab: Lab, folder: Path) -> Iterator[Image.Image]:
    eased = (1 - np.cos(np.linspace(0, np.pi, 14)))[:, None] / 2
    figure = show(lab, folder, EXPLORER)
    yield from drag(lab, figure, figure.locator(".noUi-handle").last, eased * [-95, 0])
    yield from drag(lab, figure, figure.locator("[data-name=tips]").last, eased * [-28, -6])
    figure = show(lab, folder, EM)
    yield from drag(lab, figure, figure.locator(".gl-handle").first, eased[::2] * [35, 10])
    for time in np.r_[0:4:0.2, 4:22.1:0.6]:
        lab.execute(f"f['time'] = {time}")
        yield shoot(lab, figure)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, open_lab(name) as lab:
        frames = list(film(lab, Path(name)))
    # One palette for all frames lets the file store only what changes.
    sample = np.vstack([np.asarray(frame) for frame in frames[::10]])
    palette = Image.fromarray(sample).quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [90] * len(rest) + [1500]
    path = Path(__file__).with_name("figures.gif")
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
