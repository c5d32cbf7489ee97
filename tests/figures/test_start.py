import numpy as np
import pytest
from pytest import approx

from helpers.figures.start import MOST_POINTS, follow_the_points
from tests.figures.driving import drag, every_state, request


@pytest.fixture
def figure():
    return follow_the_points()


def test_displayed_fit_and_ellipses(figure):
    for state in every_state(figure):
        points, shown = figure["points"], figure.readout
        outlines = [path.vertices for path in figure.fig.axes[0].collections[0].get_paths()]
        assert shown["N"] == len(points)
        if state in ("Line", "Clear"):
            assert (figure.model, outlines) == (None, [])
            continue
        cov = np.cov(points.T, bias=True)
        assert shown["μ"] == approx(points.mean(axis=0), abs=0.0051), state
        assert shown["Σ"] == approx(cov, abs=0.0051), state
        offsets = outlines[1] - points.mean(axis=0)
        assert (offsets @ np.linalg.inv(cov) * offsets).sum(axis=1) == approx(1), state


def test_an_ellipse_appears_with_the_third_point(figure):
    figure.preset("Clear")
    for point in [(0, 0), (2, 1), (4, 4)]:
        assert "three points" in figure.notes[0]
        pixels = figure.controls["points"].ax.transData.transform(point).tolist()
        request(figure, moves=[{"name": "points", "add": True, "to": pixels}])
    assert figure.model.mean == approx([2, 5 / 3])


@pytest.mark.parametrize("direction", [(1, 0), (0, 1), (0.3, -0.7), (0, 0)])
def test_points_on_a_line_are_explained(figure, direction):
    figure["points"] = np.outer([-1, 0.1, 2, 3], direction) + 0.1
    assert figure.model is None
    assert "no width" in figure.notes[0]


def test_leaving_the_line_brings_the_ellipse_back(figure):
    figure.preset("Line")
    drag(figure, "points", (0, 2), index=3)
    assert figure.model.mean == approx([0, 2 / 7])


def test_the_points_stop_growing(figure):
    request(figure, moves=[{"name": "points", "add": True, "to": [300, 200]}] * 50)
    assert figure.readout["N"] == MOST_POINTS
