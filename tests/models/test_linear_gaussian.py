import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from helpers import Gaussian, LinearGaussian

PRIOR = Gaussian([1, -1], [[2, 0.9], [0.9, 1]])
A, B = np.array([[1, 2], [0.5, -1], [0, 1]]), np.array([0.5, -2, 1])
NOISE = np.array([[3, 1, 0], [1, 2, -0.5], [0, -0.5, 1]])
MODEL, Y = LinearGaussian(PRIOR, A, B, NOISE), np.array([1, 0.5, -1])


def test_posterior_and_evidence_match_a_grid():
    grid = np.mgrid[-8:8:0.1, -8:8:0.1].reshape(2, -1).T
    joint = stats.multivariate_normal(PRIOR.mean, PRIOR.cov).pdf(grid)
    joint *= stats.multivariate_normal(Y, NOISE).pdf(grid @ A.T + B)
    evidence = joint.sum() * 0.1**2
    assert MODEL.evidence().pdf(Y) == pytest.approx(evidence)
    assert_allclose(MODEL.posterior(Y).pdf(grid), joint / evidence, rtol=1e-6)


def test_the_posterior_is_a_conditional_of_the_joint():
    conditional = MODEL.joint().condition(dict(enumerate(Y, start=2)))
    assert_allclose(MODEL.posterior(Y).mean, conditional.mean)
    assert_allclose(MODEL.posterior(Y).cov, conditional.cov)


def test_two_single_readings_equal_one_double_reading():
    first = LinearGaussian(PRIOR, [1, 2], 0, 0.5).posterior(3)
    second = LinearGaussian(first, [1, -1], 0, 2).posterior(1)
    both = LinearGaussian(PRIOR, [[1, 2], [1, -1]], 0, np.diag([0.5, 2])).posterior([3, 1])
    assert_allclose(second.mean, both.mean)
    assert_allclose(second.cov, both.cov)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"A must have shape \(m, 2\)"):
        LinearGaussian(PRIOR, A.T, B, NOISE)
    with pytest.raises(ValueError, match="noise_cov must be a 3×3"):
        LinearGaussian(PRIOR, A, B, 1)
    with pytest.raises(ValueError, match="y must have length 3"):
        MODEL.posterior(1)


def test_from_joint_undoes_joint_with_the_coordinates_in_any_order():
    shuffled = MODEL.joint().marginal([2, 1, 3, 4, 0])
    model = LinearGaussian.from_joint(shuffled, [4, 1])
    assert_allclose(model.prior.cov, PRIOR.cov)
    assert_allclose(model.A, A, atol=1e-12)
    assert_allclose(model.b, B)
    assert_allclose(model.noise_cov, NOISE, atol=1e-12)
    with pytest.raises(ValueError, match="given lists every coordinate"):
        LinearGaussian.from_joint(PRIOR, [0, 1])
