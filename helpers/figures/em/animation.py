"""Figure 8a: EM half a step at a time, from starting means that can be dragged."""

from collections.abc import Callable
from typing import Any

import numpy as np
from ipywidgets import Dropdown

from ...live import Clock, Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.em_fit import fit_mixture
from ...models.em_fit import m_step as fit_to_responsibilities
from ...models.em_result import MixtureFit
from ...models.em_variants import fit_with_steps
from ...models.gaussian import Gaussian
from ...models.mixture import Mixture
from ..style import COMPONENTS, slider
from ..views import BODY, FAITHFUL, PENGUINS
from .player import EStep, Player, library_e_step

MStep = Callable[[np.ndarray, np.ndarray], Any]

VIEWS = {"Old Faithful": FAITHFUL, "Penguins": PENGUINS, "Height and weight": BODY}
LENGTHS = (30, 90, 300)  # iterations
LARGEST_K = 5
REMARKS = {
    "start": "A first guess. Drag the means anywhere you like, then press Play.",
    "E": "Each point is shared among the Gaussians. They stay still, and so does log L.",
    "M": "Each Gaussian moves to fit its share of the points, and log L rises.",
    "converged": "The steps now change next to nothing. Drag a handle to start again.",
    "collapsed": "It has too few distinct points to fit. Drag a handle to start again.",
    "unfinished": "The run stops here, with log L still rising. Choose more iterations.",
}


def _library_m_step(X: np.ndarray, gamma: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    mixture = fit_to_responsibilities(X, gamma)
    return mixture.weights, mixture.means, mixture.covs


def em_animation(e_step: EStep | None = None, m_step: MStep | None = None) -> LiveFigure:
    """Controls: time (in half-steps), k, data, length, means. Its model is the Mixture on screen.

    To run it on your own steps, pass `e_step(X, weights, means, covs)`, which returns γ of shape
    (N, K), and `m_step(X, gamma)`, which returns (weights, means, covs).
    """
    for name, step in (("e_step", e_step), ("m_step", m_step)):
        if step is not None and not callable(step):
            raise ValueError(f"{name} must be a function, not {step!r}.")
    clock = Clock(2 * LENGTHS[0])
    player = Player(clock, e_step or library_e_step)
    handles = Handle(player.ax, FAITHFUL.means[:2], "Starting mean", colour=COMPONENTS, size=14)
    generator = np.random.default_rng(0)
    framed, accepted = ("", 0), handles.value
    fit: MixtureFit | None = None  # left until time moves, so that a drag runs no EM

    def run(X: np.ndarray, start: Mixture, length: int) -> MixtureFit:
        if e_step is None and m_step is None:
            return fit_mixture(X, start.k, start=start, max_iter=length, tol=0)
        steps = e_step or library_e_step, m_step or _library_m_step
        return fit_with_steps(X, start, *steps, max_iter=length, tol=0)

    def link(values: Values, changed: set[str]) -> Values:
        nonlocal accepted, fit
        if changed == {"time"}:
            return {}
        clock.max, fit = 2 * values["length"], None
        if changed and changed <= {"length", "time"}:
            return {}
        means, k = values["means"], values["k"]
        if "means" not in changed:
            kept = [] if "data" in changed else list(means[:k])
            means = np.array(kept + VIEWS[values["data"]].means[len(kept) : k])
        elif not 1 <= len(means) <= LARGEST_K or ("k" in changed and len(means) != k):
            handles.value, clock.value = accepted, 0
            raise ValueError(f"means must have k rows, from 1 to {LARGEST_K}, not {len(means)}.")
        accepted = means
        clock.pause()
        return {"means": means, "k": len(means), "time": values["time"] * ("time" in changed)}

    def random_start(values: Values) -> Values:
        X = VIEWS[values["data"]].X
        return {"means": generator.uniform(X.min(axis=0), X.max(axis=0), (values["k"], 2))}

    whose = "your own steps" if e_step or m_step else "EM"

    @live(
        player.fig,
        hint=f"Drag the starting means, then press Play or Step to run {whose}.",
        description="EM colours points and refits ellipses in turn, as the log-likelihood rises.",
        presets={"Random start": random_start},
        link=link,
        time=clock,
        k=slider("K", 2, 1, LARGEST_K, 1),
        data=Dropdown(options=list(VIEWS), description="Data"),
        length=Dropdown(options=[(f"{n} iterations", n) for n in LENGTHS], description="Run"),
        means=handles,
    )
    def animation(time: float, k: int, data: str, length: int, means: np.ndarray) -> Shown:
        nonlocal framed, fit
        view = VIEWS[data]
        if (data, length) != framed:
            single = float(Gaussian.fit(view.X).logpdf(view.X).sum())
            player.frame(view, view.scores, single, "K = 1")
            framed = data, length
        if time == 0:
            player.show_start(view.start(means))
        else:
            fit = fit or run(view.X, view.start(means), length)
            player.show(fit, time)
        phase = "unfinished" if time == clock.max and player.phase == "M" else player.phase
        return Shown(
            *player.rows(),
            Number("π (%)", 100 * player.mixture.weights, ".0f"),
            Note(REMARKS[phase], lines=3),
            model=player.mixture,
        )

    return animation
