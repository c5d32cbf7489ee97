"""Times the reference scene four ways, then every slider and handle of the course, in one run.

python -m benchmarks.figures            everything
python -m benchmarks.figures scene      the reference scene alone
python -m benchmarks.figures 03 08      the scene and these notebooks
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import Locator

from tests.browser.figures import centre, settle
from tests.browser.lab import Lab, open_lab, write_notebook

HERE = Path(__file__).parent
STOPWATCH = (HERE / "stopwatch.js").read_text(encoding="utf-8")
WAYS = {
    "round_trip": "empty round trip",
    "ours": "ours",
    "bqplot": "bqplot",
    "interact": "interact",
}
SCENE_SIZE = ":root { --gl-stage-height: 658px }"  # 1000 pixels wide
PROJECTOR_SIZE = ":root { --gl-stage-height: 810px; --gl-font: 24px }"
MODES = re.compile("Both unknown|Look")
Timing = dict[str, float]


def time_drag(lab: Lab, knob: Locator, watched: Locator, steps: int, seconds: float) -> Timing:
    """Drag a slider along most of its track, or a handle towards the middle of the picture."""
    start = centre(knob)
    if knob.get_attribute("data-name"):
        towards = centre(watched.locator(".gl-stage")) - start
        shift = [180 if towards[0] >= 0 else -180, 120 if towards[1] >= 0 else -120]
    else:
        track = knob.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
        ends = track["x"] - start[0], track["x"] + track["width"] - start[0]
        shift = [max(ends, key=abs), 0]
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    arguments = [knob.element_handle(), watched.element_handle(), shift, steps, seconds]
    timing = lab.page.evaluate(STOPWATCH, arguments)
    lab.page.mouse.up()
    return timing


def run(lab: Lab, notebook: str, css: str) -> None:
    lab.open(notebook)
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.page.add_style_tag(content=css)
    lab.run_all()
    lab.page.wait_for_timeout(3000)


def leave(lab: Lab) -> None:
    lab.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


def time_scene(lab: Lab, folder: Path, way: str) -> Timing:
    write_notebook(folder / f"{way}.ipynb", f"import scene\nscene.{way}()")
    run(lab, f"{way}.ipynb", SCENE_SIZE)
    output = lab.page.locator(".jp-OutputArea").first
    timing = time_drag(lab, output.locator(".noUi-handle"), output, steps=41, seconds=3)
    leave(lab)
    return timing


def figure_names(path: Path) -> list[str]:
    cells = nbformat.read(path, as_version=4).cells
    sources = [cell.source for cell in cells if "figure" in cell.metadata.get("tags", ())]
    return [re.search(r"(\w+)\(", source)[1] for source in sources]


def bring_into_view(lab: Lab, figure: Locator) -> None:
    """Cells take their true heights as they come near, so one scroll may not be enough."""
    place = None
    while place != (place := figure.bounding_box()):
        figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
        lab.page.wait_for_timeout(100)
        settle(lab)


def knobs_of(figure: Locator) -> dict[str, Locator]:
    """Each slider in use, and the first point of each handle."""
    knobs = {}
    for slider in figure.locator(".widget-hslider:visible:not(:has([disabled]))").all():
        name = slider.locator(".widget-label").text_content().strip() or "time"
        knobs[name] = slider.locator(".noUi-handle")
    for handle in figure.locator(".gl-handle").all():
        knobs.setdefault(handle.get_attribute("data-name"), handle)
    return knobs


def time_figure(lab: Lab, figure: Locator) -> dict[str, Timing]:
    """Every knob from the default state, or else from the mode that offers it."""
    timings = {}
    for mode in (None, *figure.get_by_role("button", name=MODES).all()):

        def prepare(mode: Locator | None = mode) -> None:
            if mode:
                mode.click()
            bring_into_view(lab, figure)

        prepare()
        for name, knob in knobs_of(figure).items():
            if name not in timings and knob.is_visible():
                timings[name] = time_drag(lab, knob, figure, steps=11, seconds=1.2)
                for reset in figure.get_by_role("button", name="Reset").all():
                    reset.click()
                prepare()
    return timings


def animation_rate(lab: Lab, figure: Locator) -> float:
    figure.locator(".gl-play").click()
    count = """async (stage) => {
        await new Promise((done) => setTimeout(done, 200));
        const before = stage.dataset.frames;
        await new Promise((done) => setTimeout(done, 1000));
        return stage.dataset.frames - before;
    }"""
    rate = figure.locator(".gl-stage").evaluate(count)
    figure.get_by_role("button", name="Reset").click()
    return rate


def report_notebook(lab: Lab, path: Path, scene: dict[str, Timing]) -> None:
    run(lab, path.name, PROJECTOR_SIZE)
    for name, figure in zip(figure_names(path), lab.page.locator(".gl-figure").all(), strict=False):
        for control, t in time_figure(lab, figure).items():
            # A slider with few positions offers fewer moves a second than the screen could show.
            fps = f"{t['fps']:.0f}" + (f" of {t['inputs']:.0f} moves" if t["inputs"] < 45 else "")
            print(
                f"| {path.name[:2]} {name} | {control} | {t['latency']:.0f} "
                f"| {t['latency'] / scene['interact']['latency']:.2f} "
                f"| {t['latency'] / scene['round_trip']['latency']:.1f} "
                f"| {fps} | {t['landing']:.0f} |",
                flush=True,
            )
        if figure.locator(".gl-play:visible").count():
            print(f"| {path.name[:2]} {name} | playing | | | | {animation_rate(lab, figure)} | |")
    leave(lab)


def main(prefixes: list[str]) -> None:
    notebooks = sorted((HERE.parent / "notebooks").glob("*.ipynb"))
    with tempfile.TemporaryDirectory() as name, open_lab(name, viewport=(1920, 1080)) as lab:
        folder = Path(name)
        for path in (HERE / "scene.py", *notebooks):
            shutil.copy(path, folder)
        scene = {way: time_scene(lab, folder, way) for way in WAYS}
        print("| reference scene | input to pixels, ms | × ours | frames/s |\n|---|---|---|---|")
        for way, t in scene.items():
            ratio = t["latency"] / scene["ours"]["latency"]
            print(
                f"| {WAYS[way]} | {t['latency']:.1f} | {ratio:.2f} | {t['fps']:.0f} |", flush=True
            )
        print("\n| figure | control | ms | × interact | × round trip | frames/s | landing, ms |")
        print("|---|---|---|---|---|---|---|")
        for path in notebooks:
            if path.name.startswith(tuple(prefixes or [""])):
                report_notebook(lab, path, scene)


if __name__ == "__main__":
    main(sys.argv[1:])
