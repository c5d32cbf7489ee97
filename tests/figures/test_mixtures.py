import numpy as np
import pytest
from matplotlib.path import Path
from pytest import approx
from scipy import stats
from scipy.spatial.distance import cdist
from scipy.special import logsumexp, softmax
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from helpers import datasets
from helpers.figures import mixtures as figures
from helpers.figures.mixtures.stepping import GROUPS, stretched_groups
from tests.figures.driving import drag, every_state

FAITHFUL = datasets.faithful().X
BIRDS = datasets.penguins().select("flipper length", "bill length").X


def log_joint(mixture, x):
    parts = zip(mixture.weights, mixture.means, mixture.covs, strict=True)
    return np.array([np.log(w) + stats.multivariate_normal(m, c).logpdf(x) for w, m, c in parts]).T


def test_kmeans_cells_and_costs():
    figure = figures.kmeans_steps()
    regions, _, rings = figure.fig.axes[0].collections[:3]
    for state in every_state(figure):
        X, centres = stretched_groups(figure["stretch"]), np.asarray(rings.get_offsets())
        squares = cdist(X, centres, "sqeuclidean")
        for k, cell in enumerate(regions.get_paths()):
            nearest = squares[:, k] == squares.min(axis=1)
            assert (Path(cell.vertices).contains_points(X) == nearest).all(), state
        if figure["time"] % 2 == 0:
            assert figure.readout["Cost"] == approx(squares.min(axis=1).sum(), abs=0.51), state
        true_cost = sum(50 * X[k == GROUPS].var(axis=0).sum() for k in range(3))
        assert figure.readout["True groups' cost"] == approx(true_cost, abs=0.51), state


def test_kmeans_cost_never_rises_and_ends_where_scikit_learn_does():
    figure, costs = figures.kmeans_steps(), []
    for time in np.arange(0, figure.controls["time"].max + 0.1, 0.25):
        figure["time"] = time
        costs.append(figure.readout["Cost"])
    oracle = KMeans(3, init=np.array(figure["start"]), n_init=1, tol=0).fit(stretched_groups(1))
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] == round(oracle.inertia_)
    assert adjusted_rand_score(figure.model.labels, GROUPS) == 1


def test_long_groups_are_lost_even_from_their_true_means():
    figure = figures.kmeans_steps()
    figure.preset("Long")
    figure.preset("Start at the true means")
    figure["time"] = figure.controls["time"].max
    assert figure.readout["Cost"] < figure.readout["True groups' cost"]
    assert adjusted_rand_score(figure.model.labels, GROUPS) < 0.5


def test_by_hand_score_and_knobs():
    figure = figures.mixture_by_hand()
    for state in every_state(figure):
        mixture, shown = figure.model, figure.readout
        score = logsumexp(log_joint(mixture, FAITHFUL), axis=1).sum()
        assert shown["Your log L"] == approx(score, abs=0.051), state
        assert shown["Still to gain"] == approx(-1130.264 - score, abs=0.052), state
        assert (shown["EM"], shown["One Gaussian"]) == (-1130.3, -1289.8)
        for name in ("sides", "tops"):
            for arm, cov in zip(figure[name] - mixture.means, mixture.covs, strict=True):
                assert arm @ np.linalg.solve(cov, arm) == approx(4), state
            low, high = figure.controls[name].limits
            assert figure[name].clip(low, high) == approx(figure[name]), state


def test_a_dragged_mean_keeps_its_shape_and_a_swap_keeps_the_score():
    figure = figures.mixture_by_hand()
    figure.preset("EM's fit")
    best = figure.model
    figure.preset("Swap labels")
    assert figure.model.covs == approx(best.covs[::-1])
    assert figure.readout["Still to gain"] == 0
    drag(figure, "means", (3, 70))
    assert figure.model.means[0] == approx([3, 70])
    assert figure.model.covs == approx(best.covs[::-1])


def test_probe_numbers_and_bars():
    figure = figures.responsibility_probe()
    scores = logsumexp(log_joint(figure.model, BIRDS), axis=1)
    for state in every_state(figure):
        joint, shown = log_joint(figure.model, figure["probe"]), figure.readout
        assert shown["γ"] == approx(softmax(joint), abs=0.0051), state
        assert shown["Hard label"] == joint.argmax() + 1, state
        assert shown["log p(x)"] == approx(logsumexp(joint), abs=0.051), state
        assert shown["Birds with lower p"] == (scores < logsumexp(joint) - 1e-9).sum(), state
        hard, soft = (
            [bar.vertices[:, 1].max() for bar in ax.collections[0].get_paths()]
            for ax in figure.fig.axes[1:3]
        )
        assert hard == approx(np.eye(3)[joint.argmax()]), state
        assert soft == approx(softmax(joint)), state


def clouds(figure):
    return [line.get_xydata() for line in figure.fig.axes[1].lines[:4]]


def test_generation_counts_what_it_draws():
    figure = figures.roll_and_draw()
    for state in every_state(figure):
        shown, sizes = figure.readout, [len(cloud) for cloud in clouds(figure)[:3]]
        assert shown["Points"] == sum(sizes) == figure["time"] // 2, state
        assert sorted(shown["Rolls"] - sizes) == [0, 0, figure["time"] % 2 >= 1], state
        assert shown["π"] == approx(figure["bars"][:, 1], abs=0.0051), state
        assert figure["bars"][:, 1].sum() == approx(1), state


def test_draws_follow_the_loaded_die_and_sums_are_one_gaussian():
    figure = figures.roll_and_draw()
    drag(figure, "bars", (2, 0.5), index=1)
    figure.set(time=1000, beside="weighted sums")
    weights, means, covs = figure.model.weights, figure.model.means, figure.model.covs
    assert weights[1] == approx(0.5)
    assert stats.chisquare(figure.readout["Rolls"], 500 * weights).pvalue > 0.01
    summed = weights @ means, np.tensordot(weights**2, covs, 1)
    for cloud, (mean, cov) in zip(
        clouds(figure), [*zip(means, covs, strict=True), summed], strict=True
    ):
        squares = cdist(cloud, [mean], "mahalanobis", VI=np.linalg.inv(cov)).ravel() ** 2
        assert stats.kstest(squares, stats.chi2(2).cdf).pvalue > 0.01


@pytest.mark.parametrize(
    ("make", "name", "point"),
    [
        (figures.kmeans_steps, "start", (0, 0)),
        (figures.mixture_by_hand, "sides", (3, 70)),
        (figures.roll_and_draw, "bars", (1, 0.5)),
    ],
)
def test_too_few_points_are_refused_and_the_figure_carries_on(make, name, point):
    figure = make()
    before = figure.readout
    with pytest.raises(ValueError, match=f"{name} must hold"):
        figure[name] = [point]
    figure.set()
    np.testing.assert_equal(figure.readout, before)
