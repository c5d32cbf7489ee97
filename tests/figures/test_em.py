import numpy as np
import pytest
from pytest import approx
from scipy.special import logsumexp, softmax, xlogy
from scipy.stats import multivariate_normal, norm
from sklearn.cluster import KMeans

from helpers import datasets
from helpers.figures import em
from helpers.figures.em import animation as animation_module
from helpers.figures.em.bound import RAIL
from helpers.figures.marks import blend
from helpers.figures.style import COMPONENTS
from tests.figures.driving import drag, every_state, request

FAITHFUL = datasets.faithful().X
PENGUINS = datasets.penguins().select("flipper length", "bill length").X
DATA = {
    "Old Faithful": FAITHFUL,
    "Penguins": PENGUINS,
    "Height and weight": datasets.body().X[:, :2],
}


def log_joint(X, weights, means, covs):
    logs = [multivariate_normal(*pair).logpdf(X) for pair in zip(means, covs, strict=True)]
    return np.log(weights) + np.column_stack(logs)


def parameters(mixture):
    return mixture.weights, mixture.means, mixture.covs


def score(X, mixture):
    return logsumexp(log_joint(X, *parameters(mixture)), axis=1).sum()


def e_step(X, weights, means, covs):
    return softmax(log_joint(X, weights, means, covs), axis=1)


def m_step(X, gamma):
    means = [np.average(X, axis=0, weights=share) for share in gamma.T]
    return gamma.mean(axis=0), means, [np.cov(X.T, aweights=g, bias=True) for g in gamma.T]


def colours(figure):
    return figure.fig.axes[0].collections[0].get_facecolor()


def play(figure):
    figure.controls.clock.play()
    while figure.controls.clock.playing:
        request(figure, seconds=0.2)
        yield figure["time"]


@pytest.fixture
def animation():
    return em.em_animation()


def test_the_numbers_belong_to_the_mixture_on_screen(animation):
    for state in every_state(animation, mixtures=40):
        mixture, shown = animation.model, animation.readout
        assert mixture.k == animation["k"] == len(animation["means"]), state
        assert shown["log L"] == approx(score(DATA[animation["data"]], mixture), abs=0.006), state
        assert shown["π (%)"] == approx(100 * mixture.weights, abs=0.51), state
        assert shown["Iteration"] == np.ceil(animation["time"] / 2), state


@pytest.mark.parametrize(("data", "k"), [("Old Faithful", 2), ("Penguins", 3)])
def test_e_steps_only_recolour_and_m_steps_only_refit(animation, data, k):
    animation.set(data=data, k=k)
    X, theta = DATA[data], parameters(animation.model)
    for iteration in range(4):
        gamma = e_step(X, *theta)
        refitted = m_step(X, gamma)
        for half, expected in ((1, theta), (2, refitted)):
            animation["time"] = 2 * iteration + half
            assert colours(animation) == approx(blend(gamma, COMPONENTS))
            for got, want in zip(parameters(animation.model), expected, strict=True):
                assert got == approx(np.array(want))
        theta = refitted


def test_playing_climbs_to_the_known_fit_on_one_background(animation):
    version = animation._scene.version
    scores = [animation.readout["log L"] for _ in play(animation)]
    assert scores == sorted(scores)
    assert scores[-1] == -1130.26
    assert animation._scene.version == version
    assert "next to nothing" in animation.notes[0]


def test_a_plateau_is_not_called_converged(animation):
    animation.set(means=[(2.5, 83), (4.5, 58)], time=60)
    assert animation.readout["log L"] < -1280
    assert "still rising" in animation.notes[0]
    animation["length"] = 300
    assert animation["time"] == 60
    animation["time"] = 600
    assert animation.readout["log L"] == -1130.26


def test_a_drag_rewinds_and_runs_no_em(animation, monkeypatch):
    animation["time"] = 9
    animation.controls.clock.play()
    monkeypatch.delattr(animation_module, "fit_mixture")
    drag(animation, "means", (2, 60))
    assert animation["time"] == 0
    assert not animation.controls.clock.playing
    assert animation.model.means[0] == approx([2, 60])


def test_k_and_the_means_follow_each_other(animation):
    animation["means"] = [(2, 50), (3, 60), (4, 70)]
    assert animation["k"] == 3
    animation["k"] = 4
    assert animation["means"][:3].tolist() == [[2, 50], [3, 60], [4, 70]]
    with pytest.raises(ValueError, match="means must have k rows"):
        animation["means"] = [(2, 50)] * 6
    animation["time"] = 2
    assert animation.model.k == animation["k"] == 4


@pytest.mark.parametrize("steps", [{}, {"e_step": e_step, "m_step": m_step}])
def test_any_start_plays_to_the_end(steps):
    animation, rng = em.em_animation(**steps), np.random.default_rng(1)
    for data in DATA:
        animation["data"] = data
        low, high = animation.controls["means"].limits
        for k in (2, 5):
            animation["means"] = np.where(rng.random((k, 2)) < 0.5, low, high)
            for time in (0.5, 1.5, 8.5, 59.5, 60):
                animation["time"] = time
                assert np.isfinite(animation.readout["log L"])


def test_a_students_steps_give_the_same_run(animation):
    own = em.em_animation(e_step, m_step)
    for figure in (animation, own):
        figure["time"] = 11.5
    assert own.model.covs == approx(animation.model.covs)


def test_a_students_steps_are_really_used():
    def hard(*arguments):
        return np.eye(2)[e_step(*arguments).argmax(axis=1)]

    def even(X, gamma):
        return [0.5, 0.5], *m_step(X, gamma)[1:]

    with_hard, with_even = em.em_animation(e_step=hard), em.em_animation(m_step=even)
    with_hard["time"], with_even["time"] = 2, 60
    assert len(np.unique(colours(with_hard), axis=0)) == 2
    counts = with_hard.model.weights * len(FAITHFUL)
    assert counts == approx(counts.round())
    assert with_even.model.weights == approx([0.5, 0.5])
    with pytest.raises(ValueError, match="m_step must be a function"):
        em.em_animation(e_step, ...)


def waits_joint(mean):
    return np.log([0.36, 0.64]) + norm([mean, 80], 8).logpdf(FAITHFUL[:, 1:])


def test_the_bound_stays_below_the_likelihood():
    climb = em.lower_bound()
    curve, _, bound = climb.fig.axes[1].lines[:3]
    for state in every_state(climb):
        truth = logsumexp(waits_joint(climb.model.means[0, 0]), axis=1).sum()
        assert climb.readout["log L"] == approx(truth, abs=0.051), state
        assert climb.readout["Gap"] == approx(truth - climb.readout["Bound"], abs=0.11), state
        assert (bound.get_ydata() <= np.add(curve.get_ydata(), 1e-6)).all(), state


def test_the_bound_touches_and_is_climbed():
    climb, mean = em.lower_bound(), 92
    drag(climb, "start", (mean, RAIL))
    bound = climb.fig.axes[1].lines[2]
    for time in (0, 2, 4):
        climb["time"] = time
        q = softmax(waits_joint(mean), axis=1)
        heights = [(q * waits_joint(m) - xlogy(q, q)).sum() for m in bound.get_xdata()]
        assert bound.get_ydata() == approx(heights)
        assert climb.readout["Gap"] == 0
        climb["time"] = time + 1
        mean = np.average(FAITHFUL[:, 1], weights=q[:, 0])
        assert climb.readout["μ₁"] == approx(mean, abs=0.051)
        assert climb.readout["Gap"] > 0


def test_the_failures_show_their_own_numbers():
    failures = em.em_failures()
    for state in every_state(failures):
        X = PENGUINS if failures["failure"] == "Local optimum" else FAITHFUL
        assert failures.readout["log L"] == approx(score(X, failures.model), abs=0.006), state
        assert failures.readout["Nₖ = Nπₖ"] == approx(len(X) * failures.model.weights, abs=0.51)


def test_each_failure_is_what_it_is_called():
    failures = em.em_failures()
    stuck = failures.model
    assert m_step(PENGUINS, e_step(PENGUINS, *parameters(stuck)))[1] == approx(
        stuck.means, abs=0.02
    )
    assert score(PENGUINS, stuck) < -2260
    failures["failure"] = "Plateau"
    assert 0 < failures.readout["Last gain"] < 0.01
    failures["time"] = failures.controls.clock.max
    assert failures.readout["log L"] == -1130.26
    failures["failure"] = "Collapse"
    assert failures.readout["Nₖ = Nπₖ"][2] == 1
    assert failures.model.covs[2].max() < 1e-8


def test_fixed_variance_em_becomes_kmeans():
    limit = em.kmeans_limit()
    hard = KMeans(3, init=[(185, 38), (195, 50), (215, 48)], tol=0).fit(PENGUINS)
    for state in every_state(limit, mixtures=0):
        means, shown = limit.model.means, limit.readout
        squares = ((PENGUINS[:, None] - means) ** 2).sum(axis=2)
        gamma = softmax(-squares / (2 * limit["epsilon"]), axis=1)
        assert means == approx(np.array(m_step(PENGUINS, gamma)[1]), abs=0.01), state
        assert shown["Birds with all γ < 0.9"] == (gamma.max(axis=1) < 0.9).sum()
        assert shown["Labels unlike k-means"] == (gamma.argmax(axis=1) != hard.labels_).sum()
        distances = np.linalg.norm(means - hard.cluster_centers_, axis=1)
        assert shown["Means off by"] == approx(distances.max(), abs=0.006)
    limit.preset("Hard")
    assert limit.model.means == approx(hard.cluster_centers_, abs=0.005)


def test_selection_scores():
    choice, X = em.model_selection(), datasets.penguins().X
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    for state in every_state(choice):
        k, shown = choice["k"], choice.readout
        in_covs = {"full": 10 * k, "tied": 10, "diag": 4 * k, "spherical": k}
        p = k - 1 + 4 * k + in_covs[choice["covariance"]]
        assert shown["Parameters"] == p, state
        assert shown["BIC"] == approx(p * np.log(342) - 2 * score(Z, choice.model), abs=0.51)
    choice["k"] = 1
    training, held_out = np.split(np.random.default_rng(0).permutation(Z), 2)
    single = multivariate_normal(training.mean(axis=0), np.cov(training.T, bias=True))
    assert choice.readout["Training"] == approx(single.logpdf(training).mean(), abs=0.006)
    assert choice.readout["Held out"] == approx(single.logpdf(held_out).mean(), abs=0.006)
