import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from helpers.figures import dice
from helpers.figures.dice.loaded import SEED
from helpers.figures.simplex import CORNERS
from tests.figures.driving import drag, every_state


def log_likelihood(theta, counts):
    return special.xlogy(counts, theta).sum(axis=-1)


def die_at(point):
    return np.linalg.solve(np.vstack([CORNERS.T, np.ones(3)]), [*point, 1]).round(12).clip(0)


def bar_heights(collection):
    return [path.vertices[:, 1].max() for path in collection.get_paths()]


def test_loaded_die_counts_a_prefix_of_one_run():
    figure = dice.loaded_die()
    uniforms = np.random.default_rng(SEED).random(20_000)
    for state in every_state(figure):
        theta, N = figure["bars"][:, 1], round(figure["N"])
        assert theta.sum() == approx(1), state
        assert 0 <= theta.min() <= theta.max() <= 0.5, state
        counts, _ = np.histogram(uniforms[:N], np.r_[0, theta.cumsum()])
        k = "₁₂₃₄₅₆".index(next(iter(figure.readout))[-1])
        count, share, truth, error = figure.readout.values()
        assert count == counts[k], state
        assert [share, truth] == approx([counts[k] / N, theta[k]], abs=0.00051), state
        assert error == approx(stats.binom.std(N, theta[k]) / N, abs=0.000051), state
        assert bar_heights(figure.fig.axes[0].collections[2]) == approx(counts / N), state


def test_a_dragged_bar_leaves_the_others_in_proportion():
    figure = dice.loaded_die()
    before = figure["bars"][:, 1]
    drag(figure, "bars", (2, 0.4), index=1)
    assert figure["bars"][:, 1] == approx(np.where(np.arange(6) == 1, 0.4, before * 0.6 / 0.85))
    assert figure.readout["Truth θ₂"] == 0.4


def test_no_bar_is_pushed_out_of_reach():
    figure = dice.loaded_die()
    figure["bars"] = np.column_stack([range(1, 7), [0.5, 0.5, 0, 0, 0, 0]])
    drag(figure, "bars", (1, 0))
    assert figure["bars"][:, 1] == approx([0, 0.5, 0.125, 0.125, 0.125, 0.125])


def test_nothing_beats_the_mle():
    figure, counts = dice.beat_the_mle(), np.array([3, 2, 4, 1, 2, 8])
    best = log_likelihood(counts / 20, counts)
    for state in every_state(figure):
        score = log_likelihood(figure["bars"][:, 1], counts)
        assert list(figure.readout.values()) == approx([score, best, best - score], abs=0.0051)
        assert (figure.readout["Gap"] == 0) == (state == "n / N")
        assert ("Impossible" in figure.notes[0]) == np.isinf(score)


def test_lagrange_numbers_and_arrow():
    figure = dice.lagrange_multiplier()
    for state in every_state(figure):
        theta, counts = figure["point"], np.array([figure["n1"], figure["n2"]])
        nudges = 1e-7 * np.eye(2)
        slopes = (log_likelihood(theta + nudges, counts) - log_likelihood(theta, counts)) / 1e-7
        assert figure.readout["∇log L"] == approx(slopes, abs=0.051), state
        assert figure.readout["log L"] == approx(log_likelihood(theta, counts), abs=0.0051), state
        assert theta.sum() == approx(1) or not figure["constrained"], state
        dx, dy = np.diff(figure.fig.axes[0].patches[0]._ends, axis=0)[0]
        assert dy / dx == approx(slopes[1] / slopes[0], rel=1e-4), state


@pytest.mark.parametrize("counts", [(7, 3), (1, 10), (10, 1), (4, 4)])
@pytest.mark.parametrize("start", [(0.05, 0.95), (0.95, 0.05)])
def test_the_climb_ends_where_both_slopes_are_n(counts, start):
    figure = dice.lagrange_multiplier()
    figure.set(n1=counts[0], n2=counts[1], point=start)
    assert "Aligned" not in figure.notes[0]
    figure["time"] = figure.controls.clock.max
    assert figure.readout["∇log L"] == approx([sum(counts)] * 2, abs=0.1)
    assert "Aligned" in figure.notes[0]


def test_without_the_constraint_the_point_runs_away():
    figure = dice.lagrange_multiplier()
    figure.preset("Go to n / N")
    best = figure.readout["log L"]
    figure["constrained"] = False
    figure["time"] = figure.controls.clock.max
    assert figure.model.sum() > 1.5
    assert figure.readout["log L"] > best


def test_three_faces_numbers_and_shading():
    figure = dice.three_faces()
    for state in every_state(figure):
        counts = figure["times"] * np.array([figure[name] for name in ("n1", "n2", "n3")])
        N, theta, shown = counts.sum(), die_at(figure["probe"]), figure.readout
        assert shown["Your θ"] == approx(theta, abs=0.0051), state
        if not N:
            continue
        best = stats.multinomial.pmf(counts, N, counts / N)
        assert shown["θ̂"] == approx(counts / N, abs=0.0051), state
        assert shown["Slopes at θ̂"].tolist() == (N * (counts > 0)).tolist(), state
        ratio = np.exp(log_likelihood(theta, counts) - log_likelihood(counts / N, counts))
        assert shown["Yours ÷ maximum"] == approx(ratio, abs=0.00051), state
        shade = figure.fig.axes[0].images[0].get_array()[20, 30]
        assert shade == approx(stats.multinomial.pmf(counts, N, [0.49, 0.305, 0.205]) / best)


def test_with_no_rolls_there_is_no_estimate():
    figure = dice.three_faces()
    figure.set(n1=0, n2=0, n3=0)
    assert figure.model is None
    assert np.isnan(figure.readout["θ̂"]).all()


def test_ascent_takes_the_steps_of_the_formula():
    figure, counts = dice.gradient_ascent(), np.array([5, 3, 2])
    for state in every_state(figure):
        scores = np.log(die_at(figure["start"]))
        for _ in range(int(figure["time"])):
            scores += figure["step_size"] * (counts / 10 - special.softmax(scores))
        theta = special.softmax(scores)
        assert figure.readout["θ"] == approx(theta, abs=0.0051), state
        gap = 10 * stats.entropy(counts / 10, theta)
        assert figure.readout["Gap in log L"] == approx(gap, abs=1e-4, rel=1e-3), state


@pytest.mark.parametrize(
    ("preset", "remark"),
    [("Timid", "crawls"), ("Brisk", "in 4 steps"), ("Bold", "overshoots")],
)
def test_ascent_names_its_fate(preset, remark):
    figure = dice.gradient_ascent()
    figure.preset(preset)
    assert remark in figure.notes[0]
