"""The numbers in notebook 07's text, recomputed without `helpers.models` or read off a figure."""

import numpy as np
import pytest
from scipy import stats
from scipy.signal import find_peaks
from sklearn.mixture import GaussianMixture

from helpers import datasets
from helpers.figures import mixtures
from tests.course.notebooks import FOLDER, read

GRID = np.arange(-20, 260, 0.01)


def fit(X, means):
    return GaussianMixture(
        len(means), means_init=means, tol=1e-10, max_iter=999, random_state=0
    ).fit(X)


def peaks(weights, means, stds):
    return len(find_peaks(stats.norm(means, stds).pdf(GRID[:, None]) @ weights)[0])


def worked_claims():
    houses = np.array([[0], [2], [3], [9]])
    first, second = (((houses - boxes) ** 2).min(axis=1).sum() for boxes in ([0, 3], [0, 14 / 3]))
    weights, days = np.array([0.8, 0.2]), stats.norm([20, 30], [2, 5])
    joint, later = weights * days.pdf(24), weights * days.pdf(25)
    rows = zip(weights, days.pdf(24), joint, joint / joint.sum(), strict=True)
    mean, square = (np.average(GRID**n, weights=days.pdf(GRID[:, None]) @ weights) for n in (1, 2))
    within = weights @ days.var()
    assert [peaks([0.5, 0.5], [0, gap], 1) for gap in (1.95, 2.05)] == [1, 2]
    return [
        f"at a cost of {first}. The boxes move to 0 and {houses[1:].mean():.2f}",
        f"falls to {second:.1f}",
        *("| {} | {:.4f} | {:.4f} | {:.2f} |".format(*row) for row in rows),
        f"The answer is {later[1] / later.sum():.3f}",
        f"E[X] = {mean:.0f}$",
        f"E[X^2] = {square:.1f}$, and the variance is {square - mean**2:.1f}",
        f"{within:.1f} is the spread within the components and {square - mean**2 - within:.0f} is",
    ]


def stretched_claims():
    figure = mixtures.kmeans_steps()
    figure.preset("Long")
    figure.preset("Start at the true means")
    figure["time"] = figure.controls["time"].max
    true, wrong = figure.readout["True groups' cost"], figure.readout["Cost"]
    return [f"which cost {true:.0f}, for clusters that cost {wrong:.0f}"]


def faithful_claims():
    X = datasets.faithful().X
    one, two, short = fit(X, [X[0]]), fit(X, [[2, 55], [4, 80]]), (X[:, 0] < 3).sum()
    return [
        f"Of the {len(X)} eruptions, {short} last",
        f"is {two.weights_[0]:.2f}, close to ${short} / {len(X)}$",
        f"{two.score(X) * len(X):.1f}$, where one reached ${one.score(X) * len(X):.1f}$",
        f"That took {two._n_parameters()} numbers",
    ]


def penguin_claims():
    birds = datasets.penguins().select("flipper length", "bill length")
    mixture = fit(birds.X, [[189, 39], [196, 49], [217, 47]])
    scores, labels = mixture.score_samples(birds.X), mixture.predict(birds.X)
    odd, ours = scores.argmin(), [[192.0, 44.0]]
    means, stds = mixture.means_[:, 0], mixture.covariances_[:, 0, 0] ** 0.5
    assert peaks(mixture.weights_, means, stds) == 2
    assert (birds.groups[labels == 0] == "Adelie").mean() > 0.9
    assert (birds.groups[labels == 1] == "Chinstrap").mean() > 0.9
    return [
        "a {} with a {:.0f} mm flipper and a {:.0f} mm bill".format(
            birds.groups[odd], *birds.X[odd]
        ),
        r"({:.2f}, \; {:.2f}, \; {:.2f})".format(*mixture.predict_proba(ours)[0]),
        f"{(scores < mixture.score_samples(ours)).sum()} of the {len(scores)} have a lower",
        f"are {means[1] - means[0]:.0f} mm apart",
        *(f"standard deviations of about {std:.0f} mm" for std in stds[:2]),
    ]


@pytest.mark.parametrize(
    "claims", [worked_claims, stretched_claims, faithful_claims, penguin_claims]
)
def test_the_text_states_the_right_numbers(claims):
    text = "\n".join(cell.source for cell in read(FOLDER / "07_mixtures.ipynb").cells)
    assert [claim for claim in claims() if claim not in text] == []
