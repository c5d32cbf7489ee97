"""The numbers that notebook 02 states in words, recomputed without `helpers.models`."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import optimize, stats

from helpers import datasets
from tests.course.notebooks import FOLDER, read

BODY = datasets.body()
HEIGHT, WEIGHT = BODY["height"], BODY["weight"]
MU, SIGMA = stats.norm.fit(HEIGHT)
COV = np.cov(HEIGHT, WEIGHT, bias=True)
RHO = stats.pearsonr(HEIGHT, WEIGHT)[0]
FIVE_X, FIVE_Y = np.array([[-3, -1, 2, 3, 4], [1, 5, 2, 7, 5]])
DIE = stats.randint(1, 7)


def cost_of(sigma):
    return (stats.norm(MU, SIGMA).logpdf(HEIGHT) - stats.norm(MU, sigma).logpdf(HEIGHT)).sum()


def decorrelating_angle(x, y):
    def covariance(angle):
        turned = (x + 1j * y) * np.exp(-1j * np.radians(angle))
        return np.cov(turned.real, turned.imag)[0, 1]

    return optimize.brentq(covariance, 0, 90)


def table_row(values):
    return " | ".join(f"{value:.0f}" for value in values).replace("-", "−")


def statements():
    metres = stats.norm(MU / 100, SIGMA / 100)
    centimetre = metres.cdf(MU / 100 + 0.005) - metres.cdf(MU / 100 - 0.005)
    dx, dy = FIVE_X - FIVE_X.mean(), FIVE_Y - FIVE_Y.mean()
    women, men = (HEIGHT[BODY.groups == sex].mean() for sex in ("female", "male"))
    return [
        f"{len(HEIGHT)} adults",
        f"= {metres.std():.3f}$, and the formula gives a peak of {metres.pdf(MU / 100):.1f}",
        f"about {centimetre:.1%} of people",
        rf"$\mu = {MU:.1f}$ cm and $\sigma = {SIGMA:.1f}$ cm",
        rf"{SIGMA + 4:.1f}$, $\log L$ falls by {cost_of(13.4):.0f}",
        f"{SIGMA - 4:.1f}$ it falls by {cost_of(5.4):.0f}",
        f"The mean is {np.mean([160, 164, 170, 178]):.0f}",
        f"/6 = {DIE.mean()}",
        f"E[X^2] = {Fraction(DIE.moment(2)).limit_denominator(99)}",
        f"^2 = {Fraction(DIE.var()).limit_denominator(99)}",
        f"{COV[0, 0]:.2f}$, but `np.cov(heights)` returns {np.cov(HEIGHT):.2f}",
        f"{2 * stats.norm.cdf(1) - 1:.0%} within one",
        f"women average {women:.1f} cm and the men {men:.1f} cm",
        f"means {FIVE_X.mean():.0f} and {FIVE_Y.mean():.0f}",
        *map(table_row, (dx, dy, dx * dy)),
        f"{dx @ dy:.0f}/5 = {np.cov(FIVE_X, FIVE_Y, bias=True)[0, 1]:.1f}",
        f"gives {np.cov(FIVE_X / 2, FIVE_Y, bias=True)[0, 1]:.1f}",
        f"stayed at {stats.pearsonr(FIVE_X, FIVE_Y)[0]:.2f}",
        f"{COV[0, 1]:.1f} cm·kg, or {COV[0, 1] / 100:.3f} m·kg",
        f"The total is {np.array([2, -3]) @ [[4, 2], [2, 9]] @ [2, -3]}",
        rf"{MU:.1f} \\ {WEIGHT.mean():.1f}",
        r"{:.1f} & {:.1f} \\ {:.1f} & {:.1f}".format(*COV.ravel()),
        f"loses {-len(HEIGHT) / 2 * np.log(1 - RHO**2):.0f} in",
        rf"\varphi = {decorrelating_angle(HEIGHT, WEIGHT):.1f}^",
        f"it is ${decorrelating_angle(stats.zscore(HEIGHT), stats.zscore(WEIGHT)):.0f}^",
        f"a correlation of {RHO:.2f}",
    ]


@pytest.fixture(scope="module")
def prose():
    cells = read(FOLDER / "02_covariance.ipynb").cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("statement", statements())
def test_the_text_states(statement, prose):
    assert statement in prose
