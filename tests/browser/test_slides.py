"""Every step of every lecture, at three projector sizes.

SLIDE_SHOTS=/some/folder keeps a screenshot of each slide's last step.
"""

import os
import shutil
from pathlib import Path

import pytest

from tests.browser.slides import SIZES, present, walk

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
