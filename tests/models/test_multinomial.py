import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, stats

from helpers import (
    datasets,
    dice_direct_ascent,
    dice_gradient,
    dice_gradient_ascent,
    dice_log_likelihood,
    dice_mle,
    dice_standard_error,
    roll_counts,
    roll_die,
    roll_frequency,
)


def test_wolfs_die():
    counts = datasets.wolf_die()
    assert dice_log_likelihood(dice_mle(counts), counts) == pytest.approx(-35699.805, abs=1e-3)
    assert dice_log_likelihood(np.full(6, 1 / 6), counts) == pytest.approx(-35835.189, abs=1e-3)


def test_an_unseen_face_costs_nothing_and_an_impossible_one_everything():
    assert dice_log_likelihood([0.8, 0, 0.2], [4, 0, 1]) == pytest.approx(-2.502012)
    assert dice_log_likelihood([1, 0, 0], [4, 0, 1]) == -np.inf
    assert_allclose(dice_gradient([0.8, 0, 0.2], [4, 0, 1]), [5, 0, 5])


def test_a_stack_matches_scipy_up_to_the_multinomial_coefficient():
    thetas = np.random.default_rng(0).dirichlet([1, 2, 3], size=(4, 5))
    expected = stats.multinomial.logpmf([3, 1, 2], 6, thetas) - np.log(60)
    assert_allclose(dice_log_likelihood(thetas, [3, 1, 2]), expected)


def test_a_grid_may_round_just_outside_the_simplex():
    assert np.isfinite(dice_log_likelihood([0.9, 0.1, 1 - 0.9 - 0.1], [1, 1, 0]))


def test_the_gradient_is_the_slope_of_the_unconstrained_surface():
    def surface(theta):
        return dice_log_likelihood(theta, [7, 3], constrained=False)

    slope = optimize.approx_fprime([0.9, 0.6], surface)
    assert_allclose(dice_gradient([0.9, 0.6], [7, 3]), slope, rtol=1e-5)


def test_ascent_climbs_to_the_mle_unless_its_steps_are_too_long():
    counts = [6, 1, 3]
    path = dice_gradient_ascent(counts, steps=200, start=[0.1, 0.7, 0.2])
    assert path.shape == (201, 3)
    assert_allclose(path[[0, -1]], [[0.1, 0.7, 0.2], [0.6, 0.1, 0.3]], atol=1e-8)
    assert np.diff(dice_log_likelihood(path, counts)).min() > -1e-12
    assert np.diff(dice_log_likelihood(dice_gradient_ascent(counts, 20), counts)).min() < 0
    assert np.isfinite(dice_gradient_ascent(counts, 1e6)).all()


def test_one_run_of_rolls_serves_every_theta_and_every_length():
    rolls = roll_die([0.5, 0, 0.5, 0], 20_000)
    assert_array_equal(rolls[:50], roll_die([0.5, 0, 0.5, 0], 50))
    assert (rolls != roll_die([0.49, 0.01, 0.5, 0], 20_000)).mean() == pytest.approx(0.01, rel=0.3)
    assert_allclose(roll_counts([0.7, 0, 0.3, 0], 20_000), [14_000, 0, 6_000, 0], rtol=0.03)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dice_mle([0, 0, 0]), "counts are all zero"),
        (lambda: dice_mle([3, -1]), "counts must not be negative"),
        (lambda: dice_log_likelihood([0.5, 0.5], [0, 0]), "counts are all zero"),
        (lambda: dice_log_likelihood([0.2, 0.2, 0.2], [1, 1, 1]), "theta must sum to 1"),
        (lambda: dice_log_likelihood([0.5, 0.5], [1, 1, 1]), "theta must list 3"),
        (lambda: dice_gradient([-1, 2], [1, 1]), "theta must not be negative"),
        (lambda: dice_gradient_ascent([1, 2], start=[1, 0]), "start must give every face"),
        (lambda: roll_die([1.5, -0.5], 3), "theta must not be negative"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("counts", [[6, 3], [1, 9], [5, 3, 2]])
def test_direct_ascent_settles_only_under_the_constraint(counts):
    start = np.full(len(counts), 0.02)
    start[0] += 1 - start.sum()
    path = dice_direct_ascent(counts, start, 300)
    assert_allclose(path.sum(axis=1), 1)
    assert_allclose(path[-1], np.divide(counts, sum(counts)), atol=1e-6)
    assert dice_direct_ascent(counts, start, 300, constrained=False)[-1].min() > 1
    with pytest.raises(ValueError, match="must be positive"):
        dice_direct_ascent(counts, 0 * start)


def test_standard_error_is_the_spread_of_a_binomial_share():
    n, theta = np.array([10, 500]), [0.1, 0.6, 0.3]
    assert_allclose(
        dice_standard_error(theta, n), stats.binom(n[:, None], theta).std() / n[:, None]
    )
    with pytest.raises(ValueError, match="n must be positive"):
        dice_standard_error(theta, 0)


def test_roll_frequency_follows_one_run():
    theta = [0.1, 0.6, 0.3]
    rolls = roll_die(theta, 30, rng=4).tolist()
    assert_allclose(roll_frequency(theta, 30, 2, 4), [rolls[:n].count(2) / n for n in range(1, 31)])
