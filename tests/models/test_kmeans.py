from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from helpers import adjusted_rand_index, kmeans, kmeans_cost
from helpers.datasets import faithful, penguins

FAITHFUL, PENGUINS = faithful().X, penguins()


@pytest.mark.parametrize("seed", range(4))
def test_known_answers(seed):
    fit = kmeans(FAITHFUL, 2, rng=seed)
    assert fit.converged
    assert fit.cost == pytest.approx(8901.769, abs=1e-3)
    assert np.bincount(fit.labels).tolist() == [100, 172]
    X = PENGUINS.X
    for data, agreement in [(X, 0.32), (X / X.std(axis=0), 0.79)]:
        labels = kmeans(data, 3, rng=seed).labels
        assert adjusted_rand_index(labels, PENGUINS.groups) == pytest.approx(agreement, abs=0.005)


def test_from_given_centres_it_matches_scikit_learn():
    X = np.random.default_rng(0).normal(size=(500, 3)) * [1, 2, 3]
    fit, oracle = kmeans(X, 4, start=X[:4]), KMeans(4, init=X[:4], n_init=1, tol=0).fit(X)
    assert_allclose(fit.centres, oracle.cluster_centers_)
    assert_array_equal(fit.labels, oracle.labels_)
    assert_allclose(fit.cost, oracle.inertia_)


def test_the_trace_alternates_assigning_and_moving():
    start = [[2, 90], [4, 85], [3, 50]]
    trace = kmeans(FAITHFUL, 3, start=start).trace
    assert_allclose(trace[0].centres, start)
    for step, after in pairwise(trace):
        distances = cdist(FAITHFUL, step.centres, "sqeuclidean")
        assert_array_equal(step.labels, distances.argmin(axis=1))
        assert_allclose(step.cost, distances.min(axis=1).sum())
        assert_allclose(after.centres, [FAITHFUL[step.labels == k].mean(axis=0) for k in range(3)])
    assert not kmeans(FAITHFUL, 3, start=start, max_iter=1).converged


def test_centres_with_no_points_are_put_to_use():
    fit = kmeans([0, 1, 10, 11, 20, 21], 3, start=[5, 500, 500])
    assert_allclose(np.sort(fit.centres.ravel()), [0.5, 10.5, 20.5])


def test_it_repeats_and_follows_a_shift_and_a_common_unit():
    fit = kmeans(PENGUINS.X, 4)
    assert_array_equal(kmeans(PENGUINS.X, 4).centres, fit.centres)
    moved = kmeans(PENGUINS.X * 1e-3 + 1.7e9, 4)
    assert_array_equal(moved.labels, fit.labels)
    assert_allclose(moved.cost, fit.cost * 1e-6, rtol=1e-5)


def test_a_large_table_keeps_a_tiny_distant_cluster():
    X = np.random.default_rng(0).normal(size=60_000)
    X[30_000:] += 10
    X[-2:] += 1e4
    assert np.bincount(kmeans(X, 3).labels).tolist() == [30_000, 29_998, 2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0, 0, 0, 5], 3), "only 2 distinct points"),
        (([0, np.nan], 1), "X must be finite"),
        (([0, 1e200], 1), "X has values beyond"),
        (([0, 1], 0), "k must be a whole number"),
        (([0, 1, 2], 2, [0, 1, 2]), "start must hold k = 2"),
        ((FAITHFUL, 2, np.eye(3)), "start must have a row per point"),
    ],
)
def test_bad_input_is_refused_in_words(arguments, message):
    with pytest.raises(ValueError, match=message):
        kmeans(*arguments)


def test_adjusted_rand_index_matches_scikit_learn():
    rng = np.random.default_rng(0)
    a = rng.integers(4, size=200_000)
    b = np.where(rng.random(a.size) < 0.6, a, rng.integers(6, size=a.size))
    for pair in [(a, b), (a[:9], b[:9]), ([0, 0], [1, 1]), ([0, 1], [1, 1]), ([3], [4])]:
        assert adjusted_rand_index(*pair) == pytest.approx(adjusted_rand_score(*pair))
    with pytest.raises(ValueError, match="labels has 2 entries, but other has 1"):
        adjusted_rand_index([0, 1], [0])


def test_the_cost_of_any_labels():
    centres, labels = FAITHFUL[:3], np.arange(272) % 3
    squares = cdist(FAITHFUL, centres, "sqeuclidean")[np.arange(272), labels]
    assert kmeans_cost(FAITHFUL, centres, labels) == pytest.approx(squares.sum())
    for bad in (labels[1:], labels - 1, labels + 1, labels / 2):
        with pytest.raises(ValueError, match="labels must be 272 whole numbers from 0 to 2"):
            kmeans_cost(FAITHFUL, centres, bad)
