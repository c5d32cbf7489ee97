import pytest

from helpers import datasets


def test_sizes():
    assert datasets.wolf_die().tolist() == [3246, 3449, 2897, 2841, 3635, 3932]
    assert datasets.body().X.shape == (507, 14)
    assert datasets.penguins().X.shape == (342, 4)
    assert datasets.newcomb().X.shape == (66, 1)
    assert datasets.stars().X.shape == (47, 2)


def test_old_faithful_column_sums():
    assert datasets.faithful().X.sum(axis=0) == pytest.approx([948.677, 19284])


def test_select_keeps_order_units_and_groups():
    birds = datasets.penguins().select("flipper length", "bill length")
    assert birds.labels == ("flipper length (mm)", "bill length (mm)")
    assert birds.X[0].tolist() == [181, 39.1]
    assert birds.groups[0] == "Adelie"


def test_unknown_column_lists_the_known_ones():
    with pytest.raises(ValueError, match="eruption length, waiting time"):
        datasets.faithful()["wait"]


def test_a_students_edit_does_not_reach_the_next_load():
    datasets.faithful().X[:] = 0
    assert datasets.faithful().X.any()
