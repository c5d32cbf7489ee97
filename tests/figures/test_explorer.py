import numpy as np
import pytest
from pytest import approx

from helpers.figures.ellipses import covariance_explorer
from tests.figures.driving import drag, every_state


@pytest.fixture
def explorer():
    return covariance_explorer()


def test_displayed_numbers_and_arrows(explorer):
    for state in every_state(explorer):
        s1, s2, rho = explorer["sigma1"], explorer["sigma2"], explorer["rho"]
        cov = np.array([[s1**2, rho * s1 * s2], [rho * s1 * s2, s2**2]])
        shown = explorer.readout
        assert shown["Σ"] == approx(cov, abs=0.0051), state
        assert shown["Λ = Σ⁻¹"] == approx(np.linalg.inv(cov), abs=0.0051), state
        assert sorted([shown["λ₁"], shown["λ₂"]]) == approx(np.linalg.eigvalsh(cov), abs=0.0051)
        for arrow in explorer["tips"] - explorer["mean"]:
            assert cov @ arrow == approx((arrow @ arrow) * arrow, abs=1e-6), state


@pytest.mark.parametrize(("preset", "angle"), [("[2 1; 1 3]", 58.3), ("[2 −1; −1 3]", 121.7)])
def test_tilt(explorer, preset, angle):
    explorer.preset(preset)
    assert explorer.readout["Major axis"] == angle


def test_a_circle_has_no_major_axis(explorer):
    explorer.preset("Σ = I")
    assert np.isnan(explorer.readout["Major axis"])


def test_arrows_follow_their_previous_frame_through_a_circle(explorer):
    explorer.set(sigma1=1, sigma2=0.99**0.5, rho=0)
    before = explorer["tips"]
    for variance in (1, 1.01):
        explorer["sigma2"] = variance**0.5
        assert explorer["tips"] == approx(before, abs=0.02)


def test_dragging_a_tip_moves_the_sliders(explorer):
    explorer.preset("Σ = I")
    drag(explorer, "tips", (-1.5, 1.5))
    assert explorer.model.cov == approx(np.array([[2.75, -1.75], [-1.75, 2.75]]))
    assert explorer["rho"] == approx(-1.75 / 2.75)
    assert explorer["tips"][0] == approx([-1.5, 1.5])
