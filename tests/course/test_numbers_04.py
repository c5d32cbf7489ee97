"""The numbers in notebook 04's text, each recomputed without `helpers.models`."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from helpers import datasets
from tests.course.notebooks import FOLDER, read

BODY = datasets.body()
HEIGHT, WEIGHT = BODY["height"], BODY["weight"]
GRID = np.arange(-50, 250, 0.01)


def residuals(*names):
    X = np.column_stack([np.ones_like(HEIGHT), *(BODY[name] for name in names)])
    return HEIGHT - X @ np.linalg.lstsq(X, HEIGHT, rcond=None)[0]


def residual_std(*names):
    return residuals(*names).std()


def moments(density):
    mean = np.average(GRID, weights=density)
    return mean, np.average((GRID - mean) ** 2, weights=density)


def cut(mean, cov, x2):
    points = np.column_stack([GRID, np.full_like(GRID, x2)])
    return moments(stats.multivariate_normal(mean, cov).pdf(points))


def weighed(guess, doubt, reading, noise):
    return moments(stats.norm(guess, doubt).pdf(GRID) * stats.norm(GRID, noise).pdf(reading))


def near(weight):
    return HEIGHT[abs(WEIGHT - weight) <= 2.5]


def body_claims():
    mean, std = np.polyval(np.polyfit(WEIGHT, HEIGHT, 1), 90), residual_std("weight")
    wrist, thigh = "wrist girth", "thigh girth"
    rho = {name: stats.pearsonr(HEIGHT, BODY[name])[0] for name in (wrist, thigh)}
    names = ("weight", "shoulder width", wrist, "waist girth", thigh)
    errors = [residuals(*known) for k in range(6) for known in combinations(names, k)]
    inside = [np.mean(abs(e) < 2 * e.std()) for e in errors]
    return [
        f"holds {min(inside):.0%} to {max(inside):.0%} of the people",
        f"all except {len(near(90))} people",
        f"up by about {near(90).mean() - HEIGHT.mean():.0f} cm",
        f"{std:.2f} cm at every weight, against the marginal's {HEIGHT.std():.2f} cm",
        f"only {near(50).std():.1f} cm, against {near(80).std():.1f} cm at 80 kg",
        f"(correlation {rho[wrist]:.2f} with height) or thigh girth ({rho[thigh]:.2f})",
        f"leaving {residual_std(thigh):.2f} cm",
        f"{std:.2f} cm down to {residual_std('weight', thigh):.2f}",
        f"reaches only {residual_std('weight', wrist):.2f}",
        f"{mean:.1f} cm, with a standard deviation of {std:.2f} cm",
        "{:.0f} to {:.0f} cm".format(*stats.norm(mean, std).interval(0.95)),
        f"{HEIGHT.mean():.1f} ± {HEIGHT.std():.2f} cm",
        f"falls to {residual_std(*names):.2f} cm",
    ]


def worked_claims():
    small, exam = cut([1, 2], [[4, 3], [3, 9]], 5), cut([60, 70], [[100, 90], [90, 225]], 100)
    friend, room = weighed(70, 4, 75, 3), weighed(20, 2, 23, 1)
    east = weighed(-1, 2, 2, 0.5)[0]
    luggage = np.sum([[9, 3, 0], [3, 4, 0], [0, 0, 1]])
    return [
        f"the mean is {moments(np.exp(-2 * GRID**2 + 12 * GRID))[0]:.0f}.",
        f"(5 - 2) = {small[0]:.0f}",
        rf"\cdot 3 = {small[1]:.0f}",
        f"B. {cut([60, 60], [[100, 50], [50, 100]], 80)[0]:.0f}</summary>\n\n**Yes.**",
        f"the mean is {exam[0]:.0f}",
        f"= {exam[1]:.0f}$, so the standard deviation is {exam[1] ** 0.5:.0f}",
        rf"= {friend[1]:.2f}$. Your friend weighs ${friend[0]:.1f} \pm {friend[1] ** 0.5:.1f}$",
        f"A. {np.hypot(4, 3):.0f} kg</summary>\n\n**Yes.**",
        f"from −1 to {cut([-1, -1], [[3, 2], [2, 4]], east)[0]:.2f} km",
        f"= {4 + 0.5**2}$",
        f"= {room[0]:.1f}$",
        f"= {room[1] ** 0.5:.3f}$",
        f"= {luggage}$, and its square root is {luggage**0.5:.2f} kg",
    ]


@pytest.mark.parametrize("claims", [body_claims, worked_claims])
def test_the_text_states_the_right_numbers(claims):
    text = "\n".join(cell.source for cell in read(FOLDER / "04_conditionals.ipynb").cells)
    assert [claim for claim in claims() if claim not in text] == []
