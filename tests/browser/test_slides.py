"""Every step of every lecture, at three projector sizes.

SLIDE_SHOTS=/some/folder keeps a screenshot of each slide's last step.
"""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.slides import SIZES, place, present, walk

DECKS = sorted((Path(__file__).parents[2] / "notebooks").glob("0[0-8]*.ipynb"))


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.stem)
def test_every_slide_can_be_read_from_the_back(deck, tmp_path):
    shutil.copy(deck, tmp_path)  # JupyterLab saves by itself now and then
    shots = os.environ.get("SLIDE_SHOTS")
    with present(tmp_path, deck.stem) as lab:
        faults = [status] if (status := lab.page.locator(".gl-status").text_content()) else []
        for width, height in SIZES:
            size = f"{width}x{height}"
            lab.page.set_viewport_size({"width": width, "height": height})
            prefix = shots and Path(shots) / f"{deck.stem}_{size}"
            faults += [f"{size} {fault}" for fault in walk(lab.page, prefix)]
        faults += [f"outside request: {url}" for url in lab.outside_requests]
        faults += [f"console error: {error}" for error in lab.console_errors]
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_an_animation_stops_when_its_slide_is_left(tmp_path):
    shutil.copy(DECKS[8], tmp_path)
    with present(tmp_path, "08") as lab:
        while not lab.page.locator(".gl-shown.jp-CodeCell", has_text="em_animation").count():
            lab.page.keyboard.press("PageDown")
        lab.execute("animation.reset(); animation.controls['time'].speed = 0.01")
        play = lab.page.locator(".gl-play").first
        play.click()
        expect(play).to_have_text("Pause")
        slide = place(lab.page)["slide"]
        while place(lab.page)["slide"] == slide:
            lab.page.keyboard.press("PageDown")
        expect(play).to_have_text("Play")
        assert lab.evaluate("animation['time']") < 60
