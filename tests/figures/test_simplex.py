import numpy as np
from pytest import approx

from helpers.figures.simplex import CELLS, CORNERS, Simplex, to_plane, to_theta
from helpers.figures.style import MODEL, figure


def test_dice_and_points_convert_both_ways():
    dice = np.random.default_rng(0).dirichlet([1, 2, 3], (4, 5))
    assert to_theta(to_plane(dice)) == approx(dice)
    assert to_plane([1 / 3] * 3) == approx([0.5, 3**0.5 / 6])
    assert to_theta(CORNERS).tolist() == np.eye(3).tolist()


def test_a_point_outside_lands_on_an_edge():
    theta = to_theta([[0.5, -1], [2, 2], [-1, -1]])
    assert theta.sum(axis=1) == approx(1)
    assert theta.min(axis=1).tolist() == [0, 0, 0]


def test_each_cell_is_painted_where_its_die_lies():
    _, ax = figure()
    simplex = Simplex(ax, MODEL)
    row, column = 20, 55
    to_data = simplex.image.get_transform() - ax.transData
    painted = to_data.transform((np.array([column, row]) + 0.5) / CELLS)
    assert painted == approx(to_plane(simplex.theta[row, column]))
    assert simplex.theta.min() > 0
    assert simplex.theta.sum(axis=-1) == approx(1)
