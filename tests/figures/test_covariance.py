import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.spatial.transform import Rotation

from helpers import datasets
from helpers.figures import covariance as figures
from tests.figures.driving import drag, every_state

BODY = datasets.body()
X = BODY.select("height", "weight").X


def test_the_bell_and_its_score():
    figure, heights = figures.fit_by_hand(), X[:, 0]
    best = stats.norm(*stats.norm.fit(heights)).logpdf(heights).sum()
    for state in every_state(figure):
        bell = stats.norm(figure["mu"], figure["sigma"])
        score = bell.logpdf(heights).sum()
        assert figure.readout["log L"] == approx(score, abs=0.051), state
        assert figure.readout["Short of the best"] == approx(best - score, abs=0.051), state
        assert figure.readout["Peak"] == approx(bell.pdf(bell.mean()), abs=5.1e-5), state
        assert figure["peak"] == approx([bell.mean(), bell.pdf(bell.mean())]), state
        x, y = figure.fig.axes[0].lines[0].get_data()
        assert y == approx(bell.pdf(x)), state


def test_pulling_the_peak_down_widens_the_bell_and_the_snap_finds_the_mle():
    figure = figures.fit_by_hand()
    drag(figure, "peak", (175, 0.03))
    assert figure["place"] == approx([175, 1 / (0.03 * np.sqrt(2 * np.pi))])
    figure.preset("Snap to the MLE")
    assert figure["place"] == approx(stats.norm.fit(X[:, 0]))
    assert figure.notes == ["No bell curve does better."]


def test_effects_keep_the_mean_and_spread_of_the_women():
    figure, women = figures.many_small_effects(), X[BODY.groups == "female", 0]
    for state in every_state(figure):
        heights, shown = figure.model, figure.readout
        assert heights.mean() == approx(women.mean(), abs=0.15), state
        assert heights.std() == approx(women.std(), rel=0.03), state
        assert shown["σ of one effect"] == approx(women.std() / figure["m"] ** 0.5, abs=0.0051)
        within = np.mean(abs(heights - women.mean()) < women.std())
        assert shown["Within μ ± σ"] == approx(100 * within, abs=0.51), state


@pytest.mark.parametrize("shape", ["Two humps", "Flat", "Lopsided"])
def test_only_many_effects_are_gaussian(shape):
    figure, gaps = figures.many_small_effects(), []
    for m in (1, 50):
        figure.set(m=m, shape=shape)
        gaps.append(stats.kstest(stats.zscore(figure.model), "norm").statistic)
    assert gaps[0] > 0.05 > 0.025 > gaps[1]


def test_lopsided_effects_sum_to_a_gamma_distribution():
    figure = figures.many_small_effects()
    figure.set(m=4, shape="Lopsided")
    assert figure.readout["Above the mean"] == approx(100 * stats.gamma(4).sf(4), abs=1.5)


def test_the_rectangles_average_to_the_covariance():
    figure = figures.signed_rectangles()
    for state in every_state(figure):
        x, y = figure["points"].T
        cov = np.cov(x, y, bias=True)[0, 1]
        assert figure.readout["Covariance"] == approx(cov, abs=0.0051), state
        assert figure.readout["Sum of the areas"] == approx(5 * cov, abs=0.0051), state
        assert figure.readout["Correlation ρ"] == approx(stats.pearsonr(x, y)[0], abs=0.0051)
        outlines = [path.vertices.T for path in figure.fig.axes[0].collections[0].get_paths()]
        shoelace = [(u[:-1] @ v[1:] - u[1:] @ v[:-1]) / 2 for u, v in outlines]
        assert np.mean(shoelace) == approx(cov, abs=1e-9), state


@pytest.mark.parametrize(
    ("scale", "shift", "cov", "rho"),
    [(1, 2, 3.4, 0.6), (0.5, 0, 1.7, 0.6), (-1, -1, -3.4, -0.6), (0, 0.3, 0, np.nan)],
)
def test_shifting_and_scaling(scale, shift, cov, rho):
    figure = figures.signed_rectangles()
    figure.set(scale=scale, shift=shift)
    assert figure.readout["Covariance"] == cov
    assert figure.readout["Correlation ρ"] == approx(rho, nan_ok=True)


def test_a_drag_on_flattened_paper_keeps_x():
    figure = figures.signed_rectangles()
    figure["scale"] = 0
    drag(figure, "points", (3, 6))
    figure["scale"] = 1
    assert figure["points"][0] == approx([-3, 6])


def test_the_turned_cloud():
    figure = figures.rotate_the_cloud()
    for state in every_state(figure):
        points = stats.zscore(X) if figure["units"] == "standardised" else X - X.mean(axis=0)
        turn = Rotation.from_euler("z", -figure["angle"], degrees=True).as_matrix()[:2, :2]
        u = points @ turn.T
        cov, rho, shown = np.cov(u.T, bias=True), np.corrcoef(u.T)[0, 1], figure.readout
        rounding = 0.0051 if figure["units"] == "standardised" else 0.051
        assert shown["Σ"] == approx(cov, abs=rounding), state
        assert shown["Product"] == approx(cov * np.eye(2), abs=rounding), state
        assert shown["Correlation ρ"] == approx(rho, abs=0.0051), state
        assert shown["log L lost"] == approx(-len(X) / 2 * np.log(1 - rho**2), abs=0.051), state
        assert figure["marker"] == approx([figure["angle"], cov[0, 1]], abs=1e-9), state
        real, shuffled = (ax.lines[0].get_xydata() for ax in figure.fig.axes[:2])
        assert real == approx(u), state
        assert np.sort(shuffled, axis=0) == approx(np.sort(u, axis=0)), state
        assert abs(np.corrcoef(shuffled.T)[0, 1]) < 0.1, state
        assert abs(u).max() < figure.fig.axes[0].get_xlim()[1], state


@pytest.mark.parametrize(("units", "angle"), [("cm and kg", 58.23), ("standardised", 45)])
def test_the_angle_of_zero_covariance(units, angle):
    figure = figures.rotate_the_cloud()
    figure["units"] = units
    figure.preset("Zero covariance")
    assert figure["angle"] == approx(angle, abs=0.01)
    assert figure.readout["Σ"][0, 1] == 0


def test_the_knob_turns_the_cloud():
    figure = figures.rotate_the_cloud()
    drag(figure, "grip", (10, 10 * 3**0.5))
    assert figure["angle"] == approx(30)


def test_the_slice_of_an_uncorrelated_cloud():
    figure = figures.hidden_dependence()
    for state in every_state(figure):
        x, y = figure.model.T
        inside, shown = y[abs(x - figure["cut"][0]) < 0.25], figure.readout
        assert np.cov(x, y)[0, 1] == approx(0, abs=1e-12), state
        assert shown["Cov(x, y)"] == 0, state
        assert len(inside) > 80, state
        assert shown["Mean in the slice"] == approx(inside.mean(), abs=0.0051), state
        assert shown["σ in the slice"] == approx(inside.std(), abs=0.0051), state


@pytest.mark.parametrize("shape", ["Parabola", "Ring", "Cross", "Independent"])
def test_only_the_independent_cloud_is_alike_in_every_slice(shape):
    figure = figures.hidden_dependence()
    figure["shape"] = shape
    x, y = figure.model[figure.model[:, 0] > 0].T
    alike = stats.ks_2samp(y[x < 0.5], y[x > 1.2]).pvalue > 0.01
    assert alike == (shape == "Independent")
    gaussian_marginal = stats.kstest(y, "norm").pvalue > 0.01
    assert gaussian_marginal == (shape in ("Cross", "Independent"))
