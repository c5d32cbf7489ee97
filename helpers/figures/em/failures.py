"""Figure 8c: three starts from which EM goes wrong."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from ipywidgets import ToggleButtons

from ...live import Clock, LiveFigure, Note, Number, Shown, Values, live
from ...models.em_fit import fit_mixture
from ...models.em_result import MixtureFit
from ...models.mixture import Mixture
from ..views import FAITHFUL, PENGUINS, Range, View
from .player import Player


@dataclass(frozen=True, eq=False)
class Failure:
    """A bad start, the iteration at which it is first shown, and a good start for comparison."""

    view: View
    start: Mixture
    iterations: int
    opens_at: int
    scores: Range
    good_means: list[Range]
    good_name: str
    remark: str


@cache
def _runs(case: Failure) -> tuple[MixtureFit, MixtureFit]:
    X, good = case.view.X, case.view.start(case.good_means)
    return (
        fit_mixture(X, case.start.k, start=case.start, max_iter=case.iterations, tol=0),
        fit_mixture(X, good.k, start=good),
    )


@cache
def _failures() -> dict[str, Failure]:
    clusters: list[Range] = [(2, 55), (4.3, 80)]
    trio = FAITHFUL.start([*clusters, (2.383, 71)])
    narrowing = np.reshape([0.6, 0.6, 0.04], (3, 1, 1))
    return {
        "Local optimum": Failure(
            PENGUINS,
            PENGUINS.start([(218, 49), (227, 54), (198, 48)]),
            iterations=30,
            opens_at=30,
            scores=(-2310, -2230),
            good_means=[(223, 41), (186, 38), (188, 50)],
            good_name="better start",
            remark="Two components end up in one cluster, and one covers the other two.",
        ),
        "Plateau": Failure(
            FAITHFUL,
            FAITHFUL.start([(2.5, 83.5), (4.5, 58)]),
            iterations=90,
            opens_at=30,
            scores=(-1320, -1100),
            good_means=clusters,
            good_name="summit",
            remark="From iteration 5 to 50 the curve looks flat. Is it done? Press Play.",
        ),
        "Collapse": Failure(
            FAITHFUL,
            Mixture([0.45, 0.45, 0.1], trio.means, trio.covs * narrowing),
            iterations=6,
            opens_at=6,
            scores=(-1145, -1100),
            good_means=clusters,
            good_name="K = 2",
            remark="A narrow third component shrinks onto one point, until a floor stops it.",
        ),
    }


def em_failures() -> LiveFigure:
    """Controls: failure, time (in half-steps). Its model is the Mixture on screen."""
    cases = _failures()
    clock = Clock(1)
    player = Player(clock)
    framed = ""

    def link(values: Values, changed: set[str]) -> Values:
        if changed == {"time"}:
            return {}
        case = cases[values["failure"]]
        clock.pause()
        clock.max = 2 * case.iterations
        return {} if "time" in changed else {"time": 2 * case.opens_at}

    @live(
        player.fig,
        hint="Choose a failure, then press Play or drag the time to see it happen.",
        description="Three runs of EM: a local optimum, a long plateau and a collapse.",
        link=link,
        failure=ToggleButtons(options=list(cases)),
        time=clock,
    )
    def failures(failure: str, time: float) -> Shown:
        nonlocal framed
        case = cases[failure]
        fit, good = _runs(case)
        if failure != framed:
            player.frame(case.view, case.scores, good.log_likelihood, case.good_name)
            framed = failure
        player.show(fit, time)
        return Shown(
            *player.rows(),
            Number("Last gain", player.gain, ".3f"),
            Number("Nₖ = Nπₖ", fit.n_points * player.mixture.weights, ".0f"),
            Note(case.remark, lines=3),
            model=player.mixture,
        )

    return failures
