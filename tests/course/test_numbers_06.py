import numpy as np
import pytest
from scipy import optimize, stats

from helpers import StudentT, datasets
from helpers.exercises import check
from tests.course.notebooks import FOLDER, read
from tests.figures.test_limits import PEOPLE, gaussian_fit, rho_of, t_fit

CELLS = read(FOLDER / "06_gaussian_limits.ipynb").cells
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown").replace("−", "-")


def assert_stated(*phrases):
    assert [phrase for phrase in phrases if phrase not in PROSE] == []


def parameters(d):
    return d + len(np.triu_indices(d)[0])


def test_parameter_counts():
    assert_stated(
        f"{parameters(2)} for $d = 2$, and {parameters(14)} for $d = 14$",
        f"only {PEOPLE[:20].size} readings",
        f"{PEOPLE[:10].size} readings exceed {parameters(14)}",
        f"{parameters(784):,}",
        f"all {len(np.triu_indices(14, 1)[0])} covariances",
        f"on {len(PEOPLE[200:])} **held-out**",
    )
    assert check("6.1", parameters(784))


def test_held_out_scores():
    def held_out(n, d):
        fits = [gaussian_fit(PEOPLE[:n, :d], shape) for shape in ("full", "diag", "spherical")]
        return np.array([fit.logpdf(PEOPLE[200:, :d]).mean() / d for fit in fits])

    def full_leads_from(d):
        return 1 + max(n for n in range(d + 1, 201) if held_out(n, d).argmax() != 0)

    full, diagonal, spherical = held_out(20, 14)
    assert diagonal > spherical > full
    assert_stated(
        f"{gaussian_fit(PEOPLE[:20]).logpdf(PEOPLE[:20]).mean() / 14:.2f} on its own people",
        f"{full:.2f} on new ones",
        f"From $N = {full_leads_from(14)}$",
        f"leads from $N = {full_leads_from(2)}$",
    )


def test_old_faithful():
    X = datasets.faithful().X
    short, one = X[:, 0] < 3, gaussian_fit(X)
    two = sum(kind.mean() * gaussian_fit(X[kind]).pdf(X) for kind in (short, ~short))
    r2 = 2 * (one.logpdf(one.mean) - one.logpdf(X))
    assert_stated(
        f"expects {len(X) * stats.chi2(2).cdf(0.25):.0f} eruptions",
        f"there are {(r2 <= 0.25).sum()}.",
        f"near {X[short, 0].mean():.1f} minutes, or long, near {X[~short, 0].mean():.1f}",
        f"mean of {one.mean[0]:.1f}",
        f"by about {np.log(two).sum() - one.logpdf(X).sum():.0f}",
        f"{short.mean():.0%} of the data",
    )
    assert StudentT.fit(X).dof == pytest.approx(1e6)


def test_newcomb():
    x = np.sort(datasets.newcomb().X, axis=0)
    dragged = np.r_[[[-70]], x[1:]]
    t = t_fit(x, 3)
    assert 0 < t_fit(dragged, 3).loc[0] - t.loc[0] < 0.01
    assert x.std() / x[2:].std() == pytest.approx(2, abs=0.15)
    assert_stated(
        f"from 10 to {np.mean([9, 10, 10, 11, 100]):.0f}",
        f"lies {(x[2:].mean() - x.min()) / x[2:].std():.0f} standard deviations",
        f"about {(24800 + t.loc[0]) * 1e-9 * 299_792:.1f} km",
        f"from {x.mean():.2f} to {dragged.mean():.2f}",
        f"from {x.std():.2f} to {dragged.std():.2f}",
        f"weight of {4 / (3 + (x.min() - t.loc[0]) ** 2 / t.shape[0, 0]):.3f}",
        f"reports {t.loc[0]:.2f} where the mean is {x.mean():.2f}",
        f"or {stats.gamma(2, scale=2 / 103).mean():.2f}",
    )


def test_stars():
    X = datasets.stars().X
    giant, t = X[:, 0] < 3.6, t_fit(X, 3)
    gaps = X[giant] - t.loc
    weights = 5 / (3 + (gaps @ np.linalg.inv(t.shape) * gaps).sum(axis=1))
    flip = optimize.brentq(lambda nu: rho_of(t_fit(X, nu).shape), 5, 30, xtol=0.05)
    assert_stated(
        f"other {(~giant).sum()} have a correlation of {np.corrcoef(X[~giant].T)[0, 1]:+.2f}",
        f"rho = {np.corrcoef(X.T)[0, 1]:.2f}$",
        f"rho = {rho_of(t.shape):+.2f}$",
        f"average weight of {weights.mean():.2f}",
        f"near $\\nu = {flip:.0f}$",
    )


def test_wild_readings():
    heavy, light = (stats.gamma(nu / 2, scale=2 / nu).cdf(0.1) for nu in (3, 30))
    assert light < 1e-9
    assert_stated(f"one reading in {1 / heavy:.0f} ")


def test_spread_of_a_t():
    r2 = stats.f(2, 5, scale=2)
    assert_stated(
        f"B. {stats.t(4).var():.0f}</summary>\n\n**Yes.**",
        f"= {r2.ppf(0.95):.2f}$, and $r = {r2.ppf(0.95) ** 0.5:.2f}$",
        f"only {r2.cdf(stats.chi2(2).ppf(0.95)):.0%}",
    )
    assert check("6.4", r2.ppf(0.95) ** 0.5)
