"""Awkward data gets a right fit or a plain sentence."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import Mixture, adjusted_rand_index, fit_mixture
from helpers.datasets import faithful

FAITHFUL = faithful().X
seeds = pytest.mark.parametrize("seed", range(4))
shapes = pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])


def test_a_collapse_is_finite_and_says_so():
    fit = fit_mixture([0, 1, 2, 3, 9], 2, start=Mixture.around([1.5, 9], 1))
    assert fit.collapsed and "collapsed" in repr(fit)
    assert np.isfinite(fit.log_likelihood)
    assert_allclose(fit.mixture.means.ravel(), [1.5, 9])


def test_a_component_collapsed_onto_a_line_can_still_be_drawn():
    X = np.vstack([FAITHFUL, [[30, 500], [60, 900]]])
    fit = fit_mixture(X, 2, start=Mixture.around([[3, 70], [45, 700]], np.diag([50, 9000])))
    assert fit.collapsed
    assert np.isfinite(fit.mixture.components[1].ellipse()).all()


@shapes
def test_a_start_far_from_every_point_stays_finite(shape):
    start = Mixture.around([[3, 70], [1e4, 1e4]], np.eye(2))
    fit = fit_mixture(FAITHFUL, 2, shape, start)
    assert fit.collapsed
    assert_allclose(fit.log_likelihood, fit_mixture(FAITHFUL, 1, shape).log_likelihood)


@seeds
def test_a_collapsed_run_never_beats_a_sound_one(seed):
    rng = np.random.default_rng(1)
    X = np.concatenate([rng.normal(0, 1, 60), rng.normal(6, 1, 60), [11, 11.0001]])
    spike = fit_mixture(X, 2, start=Mixture([0.9, 0.1], [3, 11], [10, 0.01]))
    fit = fit_mixture(X, 2, rng=seed)
    assert spike.collapsed and not fit.collapsed
    assert_allclose(fit.mixture.means.ravel(), [0, 6], atol=0.4)
    ties = rng.normal(0, 2, 200).round()
    assert fit_mixture(ties, 2, start=Mixture([0.8, 0.2], [0, 0], [4, 0.01])).collapsed
    assert not fit_mixture(ties, 2, rng=seed).collapsed


@seeds
@shapes
@pytest.mark.parametrize("unit", [1, 1e-4])
def test_four_points_in_any_unit(seed, shape, unit):
    fit = fit_mixture(np.array([-1, 1, 9, 11]) * unit, 2, shape, rng=seed)
    assert not fit.collapsed
    assert fit.log_likelihood + 4 * np.log(unit) == pytest.approx(-8.448343, abs=1e-6)
    assert_allclose(fit.mixture.means.ravel() / unit, [0, 10], atol=1e-9)


def test_a_plateau_is_not_convergence():
    fit = fit_mixture([-1, 1, 9, 11], 2, start=Mixture.around([4.5, 5.5], 26))
    assert np.diff(fit.log_likelihoods)[1] < 1e-5
    assert not fit.converged or fit.log_likelihood == pytest.approx(-8.448343)


@seeds
@shapes
@pytest.mark.parametrize("gap", [1e4, 1e5])
def test_distant_clusters_keep_their_variances(seed, shape, gap):
    noise = np.random.default_rng(0).normal(size=(2, 200))
    fit = fit_mixture(np.concatenate([noise[0], noise[1] + gap]), 2, shape, rng=seed)
    expected = noise.var(axis=1).mean() if shape == "tied" else noise.var(axis=1)
    assert_allclose(fit.mixture.covs.ravel(), expected)
    assert not fit.collapsed


@seeds
@pytest.mark.parametrize(("k", "degrees"), [(2, 0), (2, 35), (3, 0), (3, 70), (4, 45)])
def test_long_thin_parallel_clusters_are_found(seed, k, degrees):
    rng = np.random.default_rng(k)
    truth = np.arange(150 * k) % k
    X = rng.normal(size=(len(truth), 2)) * [20, 0.1] + truth[:, None] * [0, 1]
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    X = X @ [[c, s], [-s, c]]
    assert adjusted_rand_index(fit_mixture(X, k, rng=seed).mixture.labels(X), truth) > 0.98


def test_timestamps():
    assert_allclose(fit_mixture(1e9 + np.array([1, 2, 3]), 1).mixture.covs, 2 / 3)
    X = FAITHFUL * [1e-9, 6e10] + [0, 1.7e18]
    expected = -1130.2640 - len(X) * np.log(1e-9 * 6e10)
    assert fit_mixture(X, 2).log_likelihood == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("outlier", [[3, 1e9], [1e9, 1e9]])
def test_a_far_outlier_does_not_blur_the_other_components(outlier):
    fit = fit_mixture(np.vstack([FAITHFUL, outlier]), 3, "tied")
    ordinary = fit.mixture.means[fit.mixture.weights > 0.1]
    assert_allclose(ordinary, fit_mixture(FAITHFUL, 2, "tied").mixture.means, rtol=1e-3)


def test_a_column_that_is_mostly_zero():
    X = np.column_stack([FAITHFUL[:, 1], np.arange(272) % 50 == 0])
    assert_allclose(fit_mixture(X, 1).mixture.covs[0], np.cov(X.T, bias=True))


def test_simpler_shapes_fit_what_a_full_covariance_cannot():
    wide = np.random.default_rng(0).normal(size=(8, 20))
    wide[4:] += 9
    repeated, constant = FAITHFUL[:, [0, 0]], FAITHFUL * [1, 0]
    assert fit_mixture(wide, 2, "diag").mixture.labels(wide).tolist() == [0] * 4 + [1] * 4
    assert not fit_mixture(repeated, 2, "diag").collapsed
    assert not fit_mixture(constant, 2, "spherical").collapsed


def test_a_large_table_is_fitted_on_every_row_and_keeps_a_tiny_cluster():
    X = np.random.default_rng(0).normal(size=(100_000, 2))
    X[50_000:] += 12
    X[-12:] += 1e3
    fit = fit_mixture(X, 3)
    assert_allclose(fit.mixture.weights * len(X), [50_000, 49_988, 12])
    assert_allclose(fit.log_likelihood, fit.mixture.log_likelihood(X))


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        ([0, 1, np.nan], {}, "X must be finite"),
        ([0, 1, np.inf], {}, "X must be finite"),
        ([0, 1, 1e200], {}, "X has values beyond"),
        ([0, 1e-200, 2e-200], {}, "X varies by less than"),
        ([0, 1], {"k": 3}, "k is 3, but X has only 2 distinct points"),
        (np.zeros((2, 2, 2)), {}, "X must have a row per point"),
        (FAITHFUL * [1, 0], {}, "Column 1 of X is constant"),
        (FAITHFUL[:, [0, 1, 0]], {}, "one column repeats another"),
        (FAITHFUL @ [[1, 0, 0.3], [0, 1, 2]], {"covariance": "tied"}, "a sum of others"),
        (np.eye(3), {}, "X has too few points"),
        (FAITHFUL, {"covariance": "round"}, "covariance must be one of"),
        (FAITHFUL, {"start": [[2, 50], [4, 80]]}, "start must be a Mixture"),
        (FAITHFUL, {"start": Mixture.around([0, 1], 1)}, "start is 1-D, but X is 2-D"),
        ([0, 1, 2], {"start": Mixture.around([0], 1)}, "start must have k = 2"),
        (FAITHFUL, {"tol": -1}, "tol must not be negative"),
        (FAITHFUL, {"restarts": 0}, "restarts must be a whole number"),
        (FAITHFUL, {"progress": True}, "progress must be a function"),
    ],
)
def test_bad_input_is_refused_in_words(X, options, message):
    with pytest.raises(ValueError, match=message):
        fit_mixture(X, **{"k": 2} | options)
