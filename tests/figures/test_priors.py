import itertools

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.spatial.distance import cdist

from helpers import datasets
from helpers.figures import priors
from helpers.figures.simplex import to_theta
from tests.figures.driving import drag, every_state

PEOPLE = np.random.default_rng(0).permutation(datasets.body().X[:, :2])
NOISE = np.array([[100, 100], [100, 200]])


def grid_dots(figure):
    lines = figure.fig.axes[0].lines
    (dots,) = (line for line in lines if line.get_gid() == "grid" and line.get_visible())
    return dots.get_xydata()


def curves(ax):
    return [line.get_xydata() for line in ax.lines if len(line.get_xdata()) and not line.get_gid()]


def squared_radii(points, mean, cov):
    return cdist(points, [mean], "mahalanobis", VI=np.linalg.inv(cov)).ravel() ** 2


def test_the_mean_agrees_with_a_kalman_filter_and_with_the_grid():
    figure = priors.unknown_mean()
    for state in every_state(figure):
        d = figure["d"]
        m, S, noise = figure["guess"][:d], figure["s0"] ** 2 * np.eye(d), NOISE[:d, :d]
        for x in PEOPLE[: figure["N"], :d]:
            gain = S @ np.linalg.inv(S + noise)
            m, S = m + gain @ (x - m), S - gain @ S
        shown, dots = figure.readout, grid_dots(figure)
        assert shown["Post. mean"] == approx(m, abs=0.051), state
        assert shown["Post. s.d."] == approx(S.diagonal() ** 0.5, abs=0.051), state
        assert shown["Next s.d."] == approx((S + noise).diagonal() ** 0.5, abs=0.051)
        if d == 1:
            assert dots[:, 1] == approx(stats.norm(m[0], S[0, 0] ** 0.5).pdf(dots[:, 0]), rel=1e-4)
        else:
            assert 3 < squared_radii(dots, m, S).max() < 4.6, state


def test_the_peak_of_the_prior_sets_its_mean_and_width():
    figure = priors.unknown_mean()
    drag(figure, "peak", (180, stats.norm(0, 4).pdf(0)))
    assert (figure["guess"][0], figure["s0"]) == approx((180, 4))


def test_the_precision_agrees_with_point_by_point_updates_and_with_the_grid():
    figure = priors.unknown_precision()
    for state in every_state(figure, mixtures=40):
        m, beta, a, b = (figure[name] for name in ("m", "beta", "a", "b"))
        for x in figure["points"][:, 0]:
            share = 1 / (beta + 1) if figure["both"] else 0
            a, b = a + 0.5, b + (1 - share) * (x - m) ** 2 / 2
            m, beta = m + share * (x - m), beta + 1
        gamma, (ax, strip) = stats.gamma(a, scale=1 / b), figure.fig.axes
        assert figure.readout["Post. a, b"] == approx([a, b], abs=0.0051), state
        assert figure.readout["Expected τ"] == approx(gamma.mean(), abs=0.0051), state
        if figure["both"]:
            assert figure.readout["Expected μ"] == approx(m, abs=0.0051), state
            mu, tau = np.linspace(-3, 3, 81), np.arange(0.025, 2.5, 0.05)[:, None]
            density = gamma.pdf(tau) * stats.norm(m, (beta * tau) ** -0.5).pdf(mu)
            assert ax.images[0].get_array().data == approx(density / density.max()), state
        else:
            prior = stats.gamma(figure["a"], scale=1 / figure["b"])
            (tau, before), (_, after) = (curve.T for curve in curves(ax))
            tallest = max(prior.pdf(tau).max(), gamma.pdf(tau).max())
            shrink = after.max() / gamma.pdf(tau).max()
            assert shrink == approx(min(1, 2 / tallest), rel=0.02), state
            assert after == approx(shrink * gamma.pdf(tau)), state
            assert before == approx(shrink * prior.pdf(tau)), state
            assert max(before.max(), after.max()) < ax.get_ylim()[1], state
            tau, density = grid_dots(figure).T
            assert density == approx(shrink * gamma.pdf(tau), rel=0.02), state
        x, density = strip.lines[0].get_data()
        width = np.sqrt(b / a * (1 + figure["both"] / beta))
        t = stats.t(2 * a, m, width).pdf(x)
        assert density == approx(t * min(1, 0.6 / t.max())), state
        assert any(figure.notes) == (gamma.mean() > 2.5), state


def test_bunched_points_say_that_the_precision_is_off_the_scale():
    figure = priors.unknown_precision()
    figure.set(a=8, b=4, points=[(0, 0)] * 20)
    strip = figure.fig.axes[1]
    assert figure.notes == ["τ is off the scale."]
    assert strip.lines[0].get_ydata().max() < strip.get_ylim()[1]


def test_the_prml_preset_is_the_bare_prior():
    figure = priors.unknown_precision()
    figure.preset("PRML 2.14")
    prior = figure.model
    assert (prior.mean[0], prior.beta, prior.shape, prior.rate) == approx((0, 2, 5, 6))


def test_the_ellipses_numbers():
    figure = priors.plausible_ellipses()
    for state in every_state(figure):
        N, both, beta = figure["N"], figure["both"], 2
        m = figure["guess"] if both else PEOPLE.mean(axis=0)
        nu, spread = figure["nu"] + N, figure["nu"] * 120 * np.eye(2)
        for x in PEOPLE[:N]:
            share = both / (beta + 1)
            spread = spread + (1 - share) * np.outer(x - m, x - m)
            m, beta = m + share * (x - m), beta + 1
        r2 = squared_radii(PEOPLE[N:], m, (1 + both / beta) * spread / (nu - 1))
        inside = 100 * np.mean(r2 <= 2 * stats.f(2, nu - 1).ppf(0.95))
        assert figure.readout["ν = ν₀ + N"] == nu, state
        assert figure.readout["(νW)⁻¹"] == approx(spread / nu, abs=0.51), state
        assert figure.readout["Unseen inside"] == approx(inside, abs=0.051), state


def test_each_ellipse_holds_95_per_cent_of_a_drawn_gaussian():
    figure = priors.plausible_ellipses()
    figure["both"] = True
    outlines = figure.fig.axes[0].collections[0].get_segments()
    for outline, mean, precision in zip(outlines, *figure.model.sample(16), strict=True):
        r2 = squared_radii(outline, mean, np.linalg.inv(precision))
        assert r2 == approx(stats.chi2(2).ppf(0.95))


@pytest.mark.parametrize("both", [False, True])
def test_the_vaguest_prior_stays_in_view(both):
    figure = priors.plausible_ellipses()
    (ax,) = figure.fig.axes
    figure.set(both=both, N=0, nu=figure.controls["nu"].min)
    for corner in itertools.product(*figure.controls["guess"].limits.T):
        figure["guess"] = corner
        points = np.vstack([*ax.collections[0].get_segments(), *curves(ax)])
        assert all(ax.viewLim.contains(*point) for point in points), corner


def test_the_die():
    figure = priors.dirichlet_die()
    for state in every_state(figure):
        n = np.array([figure[f"n{k}"] for k in "123"])
        alpha, shown = figure["alpha"] + n, figure.readout
        assert shown["Mean"] == approx(stats.dirichlet(alpha).mean(), abs=0.0051), state
        assert np.isnan(shown["MLE"]).all() == (n.sum() == 0), state
        assert np.isnan(shown["Mode"]).all() == (alpha.min() <= 1), state
        assert (figure.notes == ["No interior mode."]) == (alpha.min() <= 1), state


@pytest.mark.parametrize("alpha", [2, 6])
def test_the_marked_mode_is_where_the_density_peaks(alpha):
    figure = priors.dirichlet_die()
    figure["alpha"] = alpha
    (diamond,) = (line for line in figure.fig.axes[0].lines if line.get_marker() == "D")
    dice = np.random.default_rng(0).dirichlet([1, 1, 1], 100_000)
    best = dice[stats.dirichlet(alpha + np.array([4, 0, 1])).pdf(dice.T).argmax()]
    assert to_theta(diamond.get_xydata()[0]) == approx(best, abs=0.01)
    assert figure.readout["Mode"] == approx(best, abs=0.015)
