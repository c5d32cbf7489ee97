import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.spatial.transform import Rotation

from helpers import datasets
from helpers.figures import ellipses as figures
from helpers.figures.ellipses.shell import LARGEST_D, SAMPLES
from helpers.figures.ellipses.surface import EDGE, RELIEF, RULER, TILT
from tests.figures.driving import drag, every_state, request


def moving_lines(figure, panel):
    return [mark.get_xydata() for mark in figure.fig.axes[panel].lines if mark.get_animated()]


def rotation(degrees):
    return Rotation.from_euler("z", degrees, degrees=True).as_matrix()[:2, :2]


def test_the_cut_lies_on_the_hill_and_on_the_plane():
    figure = figures.sliced_surface()
    for state in every_state(figure):
        s1, s2, rho = figure["sigma1"], figure["sigma2"], figure["rho"]
        oracle = stats.multivariate_normal([0, 0], [[s1**2, rho * s1 * s2], [rho * s1 * s2, s2**2]])
        height, peak, shown = figure["plane"][1], oracle.pdf([0, 0]), figure.readout
        (cut,) = moving_lines(figure, 1)
        assert shown["Peak p(μ)"] == approx(peak, abs=0.00051), state
        assert shown["Mass inside"] == approx(100 * max(1 - height / peak, 0), abs=0.051), state
        if height >= peak:
            assert len(cut) == 0
            assert figure.notes == ["The plane misses the hill."]
            continue
        assert oracle.pdf(cut) == approx(height), state
        assert abs(cut).max() <= EDGE, state
        r = np.sqrt(cut[0] @ np.linalg.solve(oracle.cov, cut[0]))
        assert shown["Radius r of the cut"] == approx(r, abs=0.0051), state
        ground = (moving_lines(figure, 0)[0] - [0, height]) / [1, TILT / RELIEF]
        assert ground @ rotation(figure["turn"]) == approx(cut), state


def test_the_hill_stays_in_view():
    figure = figures.sliced_surface()
    ax = figure.fig.axes[0]
    for state in every_state(figure):
        tiles = [path.vertices for layer in ax.collections[:2] for path in layer.get_paths()]
        corners = np.vstack([*tiles, *(sheet.get_xy() for sheet in ax.patches)])
        assert (corners >= ax.viewLim.min).all() and (corners <= ax.viewLim.max).all(), state


def test_dragging_turns_the_floor_and_lifts_the_plane():
    figure = figures.sliced_surface()
    drag(figure, "knob", (3, 0))
    drag(figure, "plane", (0, 0.15))
    assert figure["turn"] == 45
    assert figure["knob"] == approx([EDGE * 2**0.5, 0])
    assert figure["plane"] == approx([RULER, 0.15])


def test_the_cloud_follows_the_displayed_matrix():
    figure = figures.stretch_rotate_shift()
    noise = moving_lines(figure, 1)[0].copy()
    for state in every_state(figure):
        design = np.column_stack([noise, np.ones(len(noise))])
        solution = np.linalg.lstsq(design, moving_lines(figure, 1)[0], rcond=None)[0]
        A = solution[:2].T
        assert figure.readout["A so far"] == approx(A, abs=0.0051), state
        assert figure.readout["AAᵀ"] == approx(A @ A.T, abs=0.0051), state
        assert figure.model.mean == approx(solution[2]), state


@pytest.mark.parametrize("angle", [-90, -40, 0, 60, 90])
@pytest.mark.parametrize("mean", [(-3, -2), (7, 2)])
def test_the_largest_ellipse_stays_in_view(angle, mean):
    figure = figures.stretch_rotate_shift()
    ax = figure.fig.axes[1]
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    for time in np.linspace(0, 3, 7):
        figure.set(root1=2.2, root2=1.4, angle=angle, mean=mean, time=time)
        outline = figure.model.ellipse(radius=1.999)
        assert ((low <= outline) & (outline <= high)).all(), time


@pytest.mark.parametrize("direction", ["Sample", "Whiten"])
def test_each_whole_time_completes_one_step(direction):
    figure = figures.stretch_rotate_shift()
    figure.set(root1=2, root2=0.5, angle=-30, mean=(3, 1), direction=direction)
    stretched = np.diag([4, 0.25])
    rotated = rotation(-30) @ stretched @ rotation(30)
    stages = [([0, 0], np.eye(2)), ([0, 0], stretched), ([0, 0], rotated), ([3, 1], rotated)]
    verbs = ["Round", "1. Stretch", "2. Rotate by", "3. Shift"]
    if direction == "Whiten":
        stages, verbs = stages[::-1], ["Points", "1. Subtract", "2. Rotate back", "3. Divide"]
    for time, (mean, cov) in enumerate(stages):
        figure["time"] = time
        assert figure.model.mean == approx(mean)
        assert figure.model.cov == approx(cov)
        assert figure.notes[0].startswith(verbs[time])


def test_mass_is_counted_and_follows_chi_squared():
    figure = figures.mass_inside()
    noise = np.random.default_rng(0).standard_normal((SAMPLES, LARGEST_D))
    for state in every_state(figure):
        d, r, shown = figure["d"], figure["radius"][0], figure.readout
        radii = np.linalg.norm(noise[:, :d], axis=1)
        assert shown["Inside, by χ²"] == approx(100 * stats.chi2.cdf(r**2, d), abs=0.051), state
        assert shown["Inside, counted"] == approx(100 * (radii <= r).mean()), state
        assert shown["Smallest r drawn"] == approx(radii.min(), abs=0.0051), state
        rings, _, inside, *_ = moving_lines(figure, 0)
        assert np.linalg.norm(inside, axis=1) / rings[0, 0] == approx(radii[radii <= r]), state
        radius, density = moving_lines(figure, 1)[2].T
        assert density == approx(stats.chi.pdf(radius, d), abs=0.001), state


def test_the_95_percent_preset_follows_the_dimension():
    figure = figures.mass_inside()
    for d in (1, 2, 14, LARGEST_D):
        figure["d"] = d
        figure.preset("Hold 95%")
        assert figure["radius"][0] == approx(stats.chi.ppf(0.95, d))


def test_each_cell_shows_its_own_pair():
    figure, body = figures.body_pairs(), datasets.body()
    for state in every_state(figure):
        i, j = figure["pair"].astype(int)
        X, shown = body.X[:, [i, j]], figure.readout
        oracle = stats.multivariate_normal(X.mean(axis=0), np.cov(X.T, bias=True))
        r2 = 2 * (oracle.logpdf(oracle.mean) - oracle.logpdf(X))
        assert 0 <= i < j < 14, state
        assert shown["Correlation ρ"] == approx(stats.pearsonr(*X.T)[0], abs=0.0051), state
        assert shown["Σ"] == approx(oracle.cov, abs=0.051), state
        inside = r2 <= stats.chi2.ppf(0.95, 2)
        assert shown["People inside"] == approx(100 * inside.mean(), abs=0.051), state
        assert moving_lines(figure, 1)[0] == approx(stats.zscore(X)), state
        *_, middle_y, _, x_title, y_title = (text.get_text() for text in figure.fig.axes[1].texts)
        assert (x_title, y_title) == (body.labels[i], body.labels[j])
        assert float(middle_y) == round(X[:, 1].mean())


def test_a_pair_is_chosen_by_pointer_key_or_code():
    figure = figures.body_pairs()
    drag(figure, "pair", (2.4, 7.6))
    assert figure["pair"].tolist() == [2, 8]
    request(figure, moves=[{"name": "pair", "index": 0, "by": [1, 1]}])
    assert figure["pair"].tolist() == [3, 7]
    figure["pair"] = (9, 4)
    assert figure["pair"].tolist() == [4, 9]


@pytest.mark.parametrize(("preset", "pick"), [("Weakest", np.min), ("Strongest", np.max)])
def test_the_extreme_presets_are_the_extremes(preset, pick):
    figure = figures.body_pairs()
    figure.preset(preset)
    correlations = np.corrcoef(datasets.body().X.T)[np.triu_indices(14, 1)]
    assert figure.model.correlation[0, 1] == approx(pick(correlations))
