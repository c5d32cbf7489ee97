"""The numbers in notebook 05's text, each recomputed without `helpers.models`."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from helpers import datasets
from tests.course.notebooks import FOLDER, read

HEIGHTS = np.random.default_rng(0).permutation(datasets.body()["height"])
THREE, OTHERS = HEIGHTS[:3], HEIGHTS[3:]


def mean_on_a_grid(guess, doubt, sigma, x):
    mu = np.arange(0, 250, 0.05)
    weights = stats.norm(guess, doubt).pdf(mu) * stats.norm(mu, sigma).pdf(np.c_[x]).prod(axis=0)
    mean = np.average(mu, weights=weights)
    return mean, np.average((mu - mean) ** 2, weights=weights)


def mean_claims():
    three, thirty = (mean_on_a_grid(160, 5, 10, HEIGHTS[:N]) for N in (3, 30))
    egg = mean_on_a_grid(60, 4, 6, [65] * 9)
    assert (np.cov(datasets.body().X[:, :2].T).round(-2) == [[100, 100], [100, 200]]).all()
    return [
        f"average {THREE.mean():.1f} cm",
        rf"= {three[0]:.1f}, \qquad s_3^2 = \frac{{100}}{{{100 / three[1]:.0f}}}",
        f"known to {thirty[1] ** 0.5:.1f} cm",
        f"only to {(100 + thirty[1]) ** 0.5:.1f} cm",
        f"/11.25 = {egg[0]:.0f}$",
        f"/11.25 = {egg[1]:.1f}$",
        f"standard deviation {(36 + egg[1]) ** 0.5:.2f} g",
    ]


def precision_claims():
    tau = np.arange(0.001, 5, 0.001)
    likelihood = stats.norm(10, tau**-0.5).pdf(np.c_[[8, 11, 13, 10]]).prod(axis=0)
    weights = stats.gamma(2, scale=1 / 3).pdf(tau) * likelihood
    mean = np.average(tau, weights=weights)
    rate = mean / np.average((tau - mean) ** 2, weights=weights)
    return [f"4/2 = {mean * rate:.0f}$", f"14/2 = {rate:.0f}$", f"about {120**0.5:.0f} cm"]


def three_people_claims():
    draws = np.random.default_rng(0).standard_normal((4, 200_000))
    caught = np.mean(abs(draws[3] - draws[:3].mean(axis=0)) < 1.96 * draws[:3].std(axis=0))
    mu, tau = np.meshgrid(np.arange(130, 210, 0.5), np.arange(0.0002, 0.04, 0.0004))
    weights = stats.gamma(5, scale=1 / 600).pdf(tau) * stats.norm(170, (2 * tau) ** -0.5).pdf(mu)
    person = stats.norm(mu, tau**-0.5)
    weights *= person.pdf(THREE[:, None, None]).prod(axis=0)
    x = np.arange(140, 200)
    cdf = [np.average(person.cdf(height), weights=weights) for height in x]
    low, middle, high = np.interp([0.025, 0.5, 0.975], cdf, x)
    return [
        f"only {caught:.0%} of the time",
        f"About {middle:.0f} cm",
        f"between {low:.0f} and {high:.0f} cm",
        f"holds {np.mean(abs(OTHERS - middle) < high - middle):.0%} of the other adults",
        f"held {np.mean(abs(OTHERS - THREE.mean()) < 1.96 * THREE.std()):.0%}",
    ]


def die_claims():
    def chances(alpha, counts):
        return stats.dirichlet(np.add(alpha, counts)).mean()

    def second(alpha, counts):
        return Fraction(chances(alpha, counts)[1]).limit_denominator(100)

    powers = np.array([3, 0, 1]) - 0.5
    return [
        f"gets ${second(1, [2, 0, 1, 0, 1, 1])}$",
        f"Face 2 gets ${second(1, [4, 0, 1])}$",
        f"which is ${second(0.5, [7, 0, 2, 0, 1, 2])}$",
        "At ({:.0f}, {:.0f}, {:.0f}) / 11".format(*11 * chances(0.5, [3, 0, 1])),
        "At ({:g}, {:g}, {:g})".format(*powers / powers.sum()).replace("-", "−"),
    ]


@pytest.mark.parametrize("claims", [mean_claims, precision_claims, three_people_claims, die_claims])
def test_the_text_states_the_right_numbers(claims):
    text = "\n".join(cell.source for cell in read(FOLDER / "05_conjugate_priors.ipynb").cells)
    assert [claim for claim in claims() if claim not in text] == []
