import numpy as np
import pytest
from scipy import stats

from helpers import learning_curve

COV = [[4, 3, -1], [3, 9, 0.5], [-1, 0.5, 1]]
POINTS = np.random.default_rng(0).multivariate_normal([5, -2, 100], COV, 30)
TRAIN, TEST = POINTS[:20], POINTS[20:]
SHAPES = {
    "full": lambda X: np.cov(X.T, bias=True),
    "diag": lambda X: X.var(axis=0),
    "spherical": lambda X: X.var(axis=0).mean(),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_entry_scores_the_fit_to_that_many_rows(shape):
    scores = np.transpose(learning_curve(TRAIN, TEST, shape))
    first = 4 if shape == "full" else 2
    assert np.isnan(scores[: first - 1]).all()
    for N in range(first, 21):
        fit = stats.multivariate_normal(TRAIN[:N].mean(axis=0), SHAPES[shape](TRAIN[:N]))
        assert scores[N - 1] == pytest.approx([fit.logpdf(X).mean() for X in (TRAIN[:N], TEST)])


def test_the_origin_does_not_matter():
    moved = learning_curve(TRAIN + 1e7, TEST + 1e7)
    assert np.allclose(moved, learning_curve(TRAIN, TEST), rtol=1e-4, equal_nan=True)


def test_flat_data_have_no_score():
    assert np.isnan(learning_curve(TRAIN[:, [0, 1, 1]], TEST)).all()
    assert np.isnan(learning_curve(TRAIN * [1, 0, 1], TEST, "diag")).all()


def test_columns_must_match():
    with pytest.raises(ValueError, match=r"test must .* shape \(N, 3\)"):
        learning_curve(TRAIN, TEST[:, :2])
