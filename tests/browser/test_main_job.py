"""What a new user does first: one command, notebook 08, Run All, drag the means, play EM."""

import numpy as np
from playwright.sync_api import expect
from pytest import approx
from sklearn.mixture import GaussianMixture

from helpers import datasets
from tests.browser.figures import (
    agg_picture,
    canvas_picture,
    drag_by,
    largest_difference,
    settle,
)
from tests.browser.lab import PANEL, open_lab
from tests.browser.slides import COMMAND


def test_em_fits_old_faithful_from_dragged_means(tmp_path):
    with open_lab(tmp_path, (*COMMAND, "08", "--folder=.")) as lab:
        lab.visit(lab.server.opened_path)
        lab.run_all()
        lab.page.evaluate(f"""() => {{
            const {{ content }} = {PANEL};
            const isFigure = (cell) => cell.model.getMetadata("tags")?.includes("figure");
            return content.scrollToItem(content.widgets.findIndex(isFigure), "center");
        }}""")
        figure = lab.page.locator(".gl-figure", has_text="starting means").first
        handles = figure.locator(".gl-handle")
        expect(handles).to_have_count(2)
        figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
        settle(lab)
        before = np.array(lab.evaluate("animation['means']"))
        drag_by(lab, handles.first, (-40, 50))
        after = np.array(lab.evaluate("animation['means']"))
        assert (after[0] < before[0]).all() and (after[1] == before[1]).all()
        start = canvas_picture(figure)

        lab.execute("animation.controls['time'].speed *= 10")
        figure.get_by_role("button", name="Play").click()
        expect(figure.locator(".gl-readout")).to_contain_text("1130.26")
        expect(figure.locator(".gl-play")).to_have_text("Play")
        settle(lab)

        oracle = GaussianMixture(2, tol=1e-10, random_state=0).fit(datasets.faithful().X)
        means = np.array(sorted(lab.evaluate("animation.model.means")))
        assert means == approx(np.array(sorted(oracle.means_.tolist())), abs=0.01)
        end = canvas_picture(figure)
        assert largest_difference(start, end) > 80
        assert largest_difference(end, agg_picture(lab, "animation", tmp_path)) < 40
        assert lab.outside_requests == []
