"""Start a talk as a lecturer does, and walk through it looking for faults."""

import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as PageTimeout

from tests.browser.lab import open_lab

COMMAND = (sys.executable, "-c", "from helpers.lab.cli import main; main()")
SIZES = [(1280, 720), (1024, 768), (1920, 1080)]
FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8")
TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
PAINTED = """() => [...document.querySelectorAll(".gl-shown .jp-OutputArea-output")].every(output =>
    !output.textContent.startsWith("Loading widget") && (!output.querySelector(".gl-figure")
    || output.querySelector(".gl-stage")?.dataset.frames > 0))"""
VISIBLE_CELLS = """() => [...document.querySelectorAll(".gl-deck .jp-Cell")]
    .map(cell => cell.offsetHeight > 0)"""
HEADING = """() => [".gl-shown :is(h1, h2, h3, h4)", ".gl-shown"]
    .map(selector => document.querySelector(selector)?.innerText.trim().slice(0, 60))
    .find(Boolean) ?? "" """


@contextmanager
def present(folder, *arguments, **page_options):
    """`gaussian-lectures present ...`, followed in the page that it opens until the cells ran."""
    command = (*COMMAND, "present", *arguments, "--folder", folder)
    with open_lab(folder, command, **page_options) as lab:
        lab.visit(lab.server.opened_path)
        wait_for_cells(lab)
        yield lab


def wait_for_cells(lab):
    lab.page.locator(".gl-status", has_not_text="running").wait_for(state="attached")
    lab.wait_until_idle()


def place(page):
    """The deck's step, steps and slide, counted from 1."""
    return page.locator(".gl-footer").evaluate(
        "({dataset: d}) => ({step: +d.step, steps: +d.steps, slide: +d.slide})"
    )


def heading(page):
    return page.evaluate(HEADING)


def faults_on_screen(page):
    """What is wrong with this step, as it stands and with each quiz answer opened."""
    page.wait_for_function(PAINTED)
    page.evaluate(TWO_FRAMES)
    if page.evaluate(FAULTS):
        # Only what lasts is a fault: maths and canvases may still be on their way.
        with suppress(PageTimeout):
            page.wait_for_function(f"() => !({FAULTS}\n)().length", timeout=1500, polling=250)
    faults = page.evaluate(FAULTS)
    for number, option in enumerate(page.locator(".gl-shown summary:visible").all(), start=1):
        option.evaluate("summary => summary.click()")
        page.evaluate(TWO_FRAMES)
        faults += [f"answer {number}: {f}" for f in page.evaluate(FAULTS) if f not in faults]
    return faults


def walk(page, screenshots=None):
    """Press PageDown through the deck. Returns one line for each slide that has faults."""
    page.keyboard.press("Home")
    found = {}
    for step in range(1, place(page)["steps"] + 1):
        here = place(page)
        faults = faults_on_screen(page)
        if here["step"] != step:
            faults.append(f"{step - 1} presses reached step {here['step']}")
        if screenshots:
            page.screenshot(path=f"{screenshots}_{here['slide']:02}.png")
        title = f"slide {here['slide']} {heading(page)!r}"
        before = page.evaluate(VISIBLE_CELLS)
        page.keyboard.press("PageDown")
        if step < here["steps"] and page.evaluate(VISIBLE_CELLS) == before:
            faults.append("the next press changes nothing")
        found.setdefault(title, {}).update(dict.fromkeys(faults))
    return [f"{title}: {'; '.join(faults)}" for title, faults in found.items() if faults]
