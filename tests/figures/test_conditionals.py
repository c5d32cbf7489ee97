import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import LinearRegression

from helpers import datasets
from helpers.figures import conditionals as figures
from helpers.figures.conditionals.height import MEASUREMENTS
from helpers.figures.style import CONDITIONAL, EIGEN
from tests.figures.driving import drag, every_state

BODY = datasets.body()
HEIGHT, WEIGHT = BODY["height"], BODY["weight"]


def moving_lines(ax, colour):
    return [
        mark.get_xydata() for mark in ax.lines if mark.get_animated() and mark.get_color() == colour
    ]


def slope_of(ends):
    run, rise = ends[1] - ends[0]
    return rise / run


def test_the_cut_matches_a_slice_of_the_joint_density():
    figure, grid = figures.cut_through_joint(), np.arange(60, 280, 0.1)
    ax, side = figure.fig.axes
    for state in every_state(figure):
        weight, shown = figure["cut"][0], figure.readout
        cross = figure["rho"] * HEIGHT.std() * WEIGHT.std()
        cov = [[HEIGHT.var(), cross], [cross, WEIGHT.var()]]
        joint = stats.multivariate_normal([HEIGHT.mean(), WEIGHT.mean()], cov)
        cut = joint.pdf(np.column_stack([grid, np.full_like(grid, weight)]))
        mean = np.average(grid, weights=cut)
        std = np.average((grid - mean) ** 2, weights=cut) ** 0.5
        assert shown["Conditional mean"] == approx(mean, abs=0.051), state
        assert shown["Conditional σ"] == approx(std, abs=0.0051), state
        assert shown["Marginal σ"] == approx(HEIGHT.std(), abs=0.0051)

        density, heights = moving_lines(side, CONDITIONAL)[0].T
        assert density == approx(stats.norm(mean, std).pdf(heights), abs=1e-6), state
        assert density.max() < side.get_xlim()[1]
        bar, mean_line = moving_lines(ax, CONDITIONAL)
        assert bar == approx(np.array([[weight, mean - std], [weight, mean + std]]))
        assert np.interp(weight, *mean_line.T) == approx(mean)
        assert shown["Mean's slope"] == approx(slope_of(mean_line), abs=0.0051)
        rise, run = np.linalg.eigh(cov)[1][:, -1]
        assert slope_of(moving_lines(ax, EIGEN[0])[0]) == approx(rise / run)
        assert shown["Axis's slope"] == approx(rise / run, abs=0.0051)


def test_a_kilogram_is_as_long_as_a_centimetre():
    ax = figures.cut_through_joint().fig.axes[0]
    assert slope_of(ax.transData.transform([[60, 160], [70, 170]])) == approx(1)


def test_predicted_heights_match_least_squares():
    figure = figures.predict_height()
    for state in every_state(figure):
        known = [BODY[column] for name, column in MEASUREMENTS.items() if figure[name]]
        X = np.column_stack([np.ones_like(HEIGHT), *known])
        predicted = LinearRegression().fit(X, HEIGHT).predict(X)
        errors, row, shown = HEIGHT - predicted, figure["person"] - 1, figure.readout
        assert shown["True height"] == HEIGHT[row]
        assert shown["Conditional mean"] == approx(predicted[row], abs=0.051), state
        assert shown["Conditional σ"] == approx(errors.std(), abs=0.0051), state
        inside = 100 * np.mean(abs(errors) < 2 * errors.std())
        assert shown["Inside the band"] == approx(inside, abs=0.051), state
        low, high = figure.fig.axes[0].get_xlim()
        assert low < predicted.min() <= predicted.max() < high, state


def test_the_posterior_matches_prior_times_likelihood_on_a_grid():
    figure = figures.prior_times_sensor()
    grid = np.mgrid[-12:12:0.1, -12:12:0.1].reshape(2, -1).T
    prior = stats.multivariate_normal([-1, -1], [[4, 2], [2, 3]]).pdf(grid)
    for state in every_state(figure):
        product, shown = prior.copy(), figure.readout
        for i in "21" if figure["second"] else "1":
            angle, noise = np.radians(figure["angle" + i]), figure["noise" + i]
            a, point = np.array([np.cos(angle), np.sin(angle)]), figure["reading" + i]
            product *= stats.norm(grid @ a, noise).pdf(point @ a)
            assert figure["tip" + i] == approx(point + 2 * noise * a), state
        assert shown["Reading y₁"] == approx(point @ a, abs=0.0051), state
        spread = np.cov(grid @ a, aweights=prior, ddof=0) + noise**2
        assert shown["Variance of y₁"] == approx(spread, abs=0.0051), state
        assert shown["Mean"] == approx(np.average(grid, 0, product), abs=0.0051), state
        assert shown["S"] == approx(np.cov(grid.T, aweights=product, ddof=0), abs=0.0051), state


def test_an_arrow_tip_sets_direction_and_noise():
    figure = figures.prior_times_sensor()
    drag(figure, "tip1", figure["reading1"] + [-1, 1])
    assert (figure["angle1"], figure["noise1"]) == approx((135, 0.5**0.5))


def test_curves_match_a_gaussian_process_regressor():
    figure, t = figures.curves_through_points(), np.arange(1.0, 101)[:, None]
    for state in every_state(figure):
        kernel, points = RBF(figure["length"]), figure["points"]
        oracle = GaussianProcessRegressor(kernel, alpha=figure["noise"] ** 2, optimizer=None)
        if len(points):
            oracle.fit(points[:, :1], points[:, 1])
        mean, cov = oracle.predict(t, return_cov=True)
        ax, before, after = figure.fig.axes
        assert np.allclose(moving_lines(ax, CONDITIONAL)[1][:, 1], mean, atol=1e-3), state
        assert np.allclose(before.images[0].get_array(), kernel(t), atol=1e-6), state
        assert np.allclose(after.images[0].get_array(), cov, atol=1e-5), state
        std, shown = np.sqrt(cov.diagonal()), figure.readout
        assert shown["Smallest σ"] == approx(std.min(), abs=0.0051), state
        assert shown["Largest σ"] == approx(std.max(), abs=0.0051), state


@pytest.mark.parametrize("length", [3, 30])
def test_contradictory_points_on_one_coordinate_are_averaged(length):
    figure = figures.curves_through_points()
    figure.set(length=length, points=[(50.2, 2), (49.9, -1)] * 6)
    assert figure.model.mean[49] == approx(0.5, abs=1e-3)


def test_moving_a_slider_of_the_second_sensor_switches_it_on():
    figure = figures.prior_times_sensor()
    figure["noise2"] = 1
    assert figure["second"]
