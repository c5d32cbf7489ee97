"""The numbers that notebook 08 states in words, and the cell that rewards its exercises."""

import re

import numpy as np
import pytest
from scipy.stats import entropy, norm
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix
from sklearn.mixture import GaussianMixture

from helpers import Gaussian, datasets
from helpers.exercises import check
from helpers.figures import em
from tests.course.notebooks import FOLDER, read, tagged

NOTEBOOK = read(FOLDER / "08_em.ipynb")
PROSE = "\n".join(c.source for c in NOTEBOOK.cells if c.cell_type == "markdown").replace("−", "-")
FAITHFUL, BIRDS = datasets.faithful().X, datasets.penguins()
Z = (BIRDS.X - BIRDS.X.mean(axis=0)) / BIRDS.X.std(axis=0)


def says(*phrases):
    assert [phrase for phrase in phrases if phrase not in PROSE] == []


def oracle(X, k, shape="full"):
    settings = {"tol": 1e-8, "max_iter": 2000, "n_init": 4, "random_state": 0}
    return GaussianMixture(k, covariance_type=shape, **settings).fit(X)


def test_old_faithful():
    two, three = oracle(FAITHFUL, 2), oracle(FAITHFUL, 3, "tied")
    for weight, (length, wait) in zip(two.weights_, two.means_, strict=True):
        says(f"| {weight:.0%} | {length:.1f} min | {wait:.1f} min |")
    says(
        f"settles at {272 * two.score(FAITHFUL):.2f}",
        f"sound fit's {272 * two.score(FAITHFUL):.2f}",
        f"BIC of {two.bic(FAITHFUL):.1f}",
        f"\\log L = {272 * three.score(FAITHFUL):.1f}",
        f"The BIC is {three.bic(FAITHFUL):.1f}",
    )
    animation = em.em_animation()
    animation["time"] = 20
    assert animation.readout["log L"] > 272 * two.score(FAITHFUL) - 0.5
    says("about ten iterations")


def test_sums_by_hand():
    x = np.array([0, 1, 3, 4])
    gamma = norm(1).pdf(x) / (norm(1).pdf(x) + norm(3).pdf(x))
    says(" | ".join(f"{g:.2f}" for g in gamma), f"= {np.average(x, weights=gamma):.2f}")
    says(f"= {np.log(50.5):.2f}", f"logs is {np.log([1, 100]).mean():.2f}")
    variance = np.cov([1, 2, 4, 7], aweights=[1, 0.8, 0.2, 0], bias=True)
    says(f"weighted average is {variance:.2f}")
    gap = entropy([1, 1], [3, 1])
    says(f"{np.log(0.04):.3f}", f"{np.log(0.04) - gap:.3f}", f"{gap:.3f} lower")


def test_failures():
    failures = em.em_failures()
    sizes = BIRDS.select("flipper length", "bill length").X
    says(f"ends {342 * oracle(sizes, 3).score(sizes) - failures.readout['log L']:.0f} below")
    gentoo = sizes[BIRDS.groups == "Gentoo", 0]
    assert (failures.model.means[:, 0] > gentoo.min()).sum() == 2
    failures["failure"] = "Plateau"
    assert 0 < failures.readout["log L"] - 272 * oracle(FAITHFUL, 1).score(FAITHFUL) < 5
    left = 272 * oracle(FAITHFUL, 2).score(FAITHFUL) - failures.readout["log L"]
    says(f"with {left:.0f} still to come")


def test_penguins():
    labels = oracle(Z, 3).predict(Z)
    hard = [KMeans(3, n_init=50, random_state=0).fit_predict(data) for data in (BIRDS.X, Z)]
    scores = [adjusted_rand_score(BIRDS.groups, found) for found in (*hard, labels)]
    misplaced = 342 - contingency_matrix(BIRDS.groups, labels).max(axis=1).sum()
    says("| {:.2f} | {:.2f} | **{:.2f}** |".format(*scores), f"misplaces {misplaced} birds")


def test_choosing_k():
    tied = oracle(Z, 4, "tied")
    says(f"{tied.bic(Z):.0f} against {oracle(Z, 3).bic(Z):.0f}")
    adelie = BIRDS.groups == "Adelie"
    first, second = np.argsort(-np.bincount(tied.predict(Z[adelie])))[:2]
    assert abs(tied.means_[first, 1] - tied.means_[second, 1]) > 0.5  # standardised bill depth

    choice, shown = em.model_selection(), {}
    for shape in ("full", "tied", "diag", "spherical"):
        for k in range(1, 7):
            choice.set(k=k, covariance=shape)
            shown[shape, k] = choice.readout

    def best(label, sign, shape=None):
        keys = [key for key in shown if shape in (None, key[0])]
        return max(keys, key=lambda key: sign * shown[key][label])

    assert best("BIC", -1) == ("tied", 4)
    assert best("BIC", -1, "full") == best("Held out", 1, "full") == ("full", 3)
    assert best("BIC", -1, "diag")[1] == best("BIC", -1, "spherical")[1] == 6
    assert {best("Training", 1, shape)[1] for shape, _ in shown} == {6}


@pytest.mark.parametrize(
    ("solved", "missing"), [((), "8.2 and 8.3"), ((1,), "8.3"), ((2,), "8.2"), ((1, 2), None)]
)
def test_the_reward_needs_both_steps(solved, missing, capsys):
    displayed = []
    names = {"np": np, "Gaussian": Gaussian, "check": check, "figures": em}
    names["display"] = displayed.append
    for cell in tagged(NOTEBOOK, "exercise"):
        exec(cell.source, names)
    for index in solved:
        solution = tagged(NOTEBOOK, "solution")[index].source
        exec(re.search(r"```python\n(.*?)```", solution, re.DOTALL)[1], names)
    exec(tagged(NOTEBOOK, "reward")[0].source, names)
    if missing:
        assert capsys.readouterr().out.startswith(f"Solve {missing}, then")
        assert displayed == []
    else:
        (animation,) = displayed
        animation["time"] = 60
        assert animation.readout["log L"] == -1130.26
