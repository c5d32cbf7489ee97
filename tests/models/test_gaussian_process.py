import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import Gaussian, LinearGaussian, observe_coordinates, smooth_curves

PRIOR = Gaussian([1, -2, 3], [[4, 3, -1], [3, 9, 0.5], [-1, 0.5, 2]])


def test_correlation_falls_with_distance():
    assert_allclose(smooth_curves([0, 2, 6], 2).cov[0], np.exp([0, -0.5, -4.5]), atol=1e-7)


def test_repeated_readings_agree_with_the_precision_form():
    indices, y = [2, 0, 2], [1.0, 4.0, 2.5]
    expected = LinearGaussian(PRIOR, np.eye(3)[indices], 0, 0.49 * np.eye(3)).posterior(y)
    posterior = observe_coordinates(PRIOR, indices, y, 0.7)
    assert_allclose(posterior.mean, expected.mean)
    assert_allclose(posterior.cov, expected.cov)


def test_no_readings_leave_the_prior():
    assert_allclose(observe_coordinates(PRIOR, [], [], 1).cov, PRIOR.cov)


@pytest.mark.parametrize(
    ("indices", "y", "noise_std", "culprit"),
    [([3], [0], 1, "indices"), ([0, 1], [0], 1, "y"), ([0], [0], 0, "noise_std")],
)
def test_bad_readings_are_named(indices, y, noise_std, culprit):
    with pytest.raises(ValueError, match=f"^{culprit} must"):
        observe_coordinates(PRIOR, indices, y, noise_std)
