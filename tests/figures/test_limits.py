import numpy as np
import pytest
from scipy import optimize, stats

from helpers import datasets
from helpers.figures import limits as figures
from tests.figures.driving import drag, every_state

PEOPLE = np.random.default_rng(0).permutation(datasets.body().X)
NAMES = {"full": "Full", "diag": "Diagonal", "spherical": "Spherical"}


def gaussian_fit(X, shape="full"):
    variances = X.var(axis=0)
    covs = {"full": np.cov(X.T, bias=True), "diag": variances, "spherical": variances.mean()}
    return stats.multivariate_normal(X.mean(axis=0), covs[shape])


def t_fit(X, nu):
    """By a general optimiser over the centre and a Cholesky factor, with no reweighting."""
    d = X.shape[1]

    def t_of(p):
        A = np.zeros((d, d))
        A[np.tril_indices(d)] = p[d:]
        return stats.multivariate_t(p[:d], A @ A.T, df=nu)

    start = np.r_[np.median(X, axis=0), np.diag(stats.iqr(X, axis=0))[np.tril_indices(d)]]
    return t_of(optimize.minimize(lambda p: -t_of(p).logpdf(X).sum(), start).x)


def rho_of(cov):
    return cov[0, 1] / np.sqrt(cov[0, 0] * cov[1, 1])


def shown(value, digits=2):
    return pytest.approx(value, abs=0.55 * 10**-digits, rel=1e-6)


def test_shapes_show_the_held_out_score_of_each_fit():
    figure = figures.covariance_shapes()
    for _ in every_state(figure):
        n, d, readout = figure["n"], figure["d"], figure.readout
        train, test = PEOPLE[:n, :d], PEOPLE[200:, :d]
        fits = {shape: gaussian_fit(train, shape) for shape in list(NAMES)[n <= d :]}
        scores = {NAMES[shape]: fit.logpdf(test).mean() / d for shape, fit in fits.items()}
        assert readout["Parameters"].tolist() == [d * (d + 3) / 2, 2 * d, d + 1]
        assert list(figure.model) == list(fits)
        assert figure["cursor"][0] == n
        assert figure.notes[0].startswith(max(scores, key=scores.get))
        assert ("singular" in figure.notes[0]) == np.isnan(readout["Full, held out"]) == (n <= d)
        for name, score in scores.items():
            assert readout[f"{name}, held out"] == shown(score)
        if n > d:
            assert readout["Full, training"] == shown(fits["full"].logpdf(train).mean() / d)
            (curve,) = [c for c in figure.fig.axes[1].lines if c.get_label() == "Full"]
            assert curve.get_xydata()[n - 1] == pytest.approx([n, max(scores["Full"], -50)])


def test_dragging_the_cursor_sets_n():
    figure = figures.covariance_shapes()
    drag(figure, "cursor", (50.2, -3))
    assert figure["n"] == 50


def test_the_window_counts_the_points_that_are_drawn():
    figure, X = figures.real_and_simulated(), datasets.faithful().X
    precision, short = np.linalg.inv(gaussian_fit(X).cov), X[:, 0] < 3
    densities = {
        1: gaussian_fit(X).pdf(X),
        2: sum(kind.mean() * gaussian_fit(X[kind]).pdf(X) for kind in (short, ~short)),
    }
    for _ in every_state(figure):
        for name, ax in zip(("Real", "Drawn"), figure.fig.axes[2:], strict=True):
            cloud, caught = (mark.get_xydata() for mark in ax.lines)
            gaps = cloud - figure["window"]
            inside = (gaps @ precision * gaps).sum(axis=1) <= 0.25
            assert len(cloud) == 272
            assert figure.readout[f"{name}, in window"] == inside.sum() == len(caught)
        assert figure.readout["log L"] == shown(np.log(densities[figure["gaussians"]]).sum(), 1)


def test_the_stray_timing_refits_both_models():
    figure, others = figures.stray_timing(), np.sort(datasets.newcomb().X[:, 0])[1:]
    for _ in every_state(figure, mixtures=8):
        x, nu, readout = np.r_[figure["stray"][0], others], figure["dof"], figure.readout
        t = t_fit(x[:, None], nu)
        loc, s = t.loc[0], np.sqrt(t.shape[0, 0])
        assert [readout["Gaussian μ"], readout["Gaussian σ"]] == shown(stats.norm.fit(x))
        assert [readout["t centre μ"], readout["t scale s"]] == shown([loc, s])
        weight = (nu + 1) / (nu + ((x[0] - loc) / s) ** 2)
        assert readout["Its weight in the t"] == shown(weight, 3)
        times, density = figure.fig.axes[0].lines[2].get_data()
        assert density == pytest.approx(stats.t(nu, loc, s).pdf(times), abs=1e-5)
        assert density.max() < figure.fig.axes[0].get_ylim()[1]


def test_the_giants_refit_both_models():
    figure, stars = figures.giant_stars(), datasets.stars().X
    for _ in every_state(figure, mixtures=8):
        X, readout = np.vstack([figure["giants"], stars[stars[:, 0] > 3.6]]), figure.readout
        g, t = gaussian_fit(X), t_fit(X, figure["dof"])
        for name, fit, matrix in (("Gaussian", g, g.cov), ("Student’s t", t, t.shape)):
            assert readout[f"{name} ρ"] == shown(rho_of(matrix))
            assert readout[f"{name} log L"] == shown(fit.logpdf(X).sum(), 1)
        gaps = figure.fig.axes[0].collections[1].get_paths()[1].vertices - t.loc
        r2 = (gaps @ np.linalg.inv(t.shape) * gaps).sum(axis=1)
        assert stats.f(2, t.df, scale=2).cdf(r2) == pytest.approx(0.8, abs=1e-3)
