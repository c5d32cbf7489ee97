"""A fit as seen in one or two of its columns, at any moment of EM."""

import math
from typing import Any, NamedTuple

import numpy as np

from ...models import Mixture
from .fitting import Fit


class Moment(NamedTuple):
    """`seen` is the marginal of `model` on the columns in view; `gamma` uses every column."""

    model: Any
    seen: Any
    gamma: np.ndarray | None
    log_likelihood: float


class Replay:
    """Works each iteration out when it is first shown, and glides between neighbours."""

    def __init__(self, fit: Fit, sample: np.ndarray, columns: list[int]) -> None:
        self.fit, self.sample, self.columns = fit, sample, columns
        self._moments: dict[int, Moment] = {}

    def at(self, time: float) -> Moment:
        whole = min(math.floor(time), self.fit.iterations)
        before, part = self._after(whole), time - whole
        if not part or whole == self.fit.iterations:
            return before
        after = self._after(whole + 1)

        def between(a: Any, b: Any) -> np.ndarray:
            return a + part * (b - a)

        a, b = before.seen, after.seen
        seen = Mixture(
            between(a.weights, b.weights), between(a.means, b.means), between(a.covs, b.covs)
        )
        return before._replace(seen=seen, gamma=between(before.gamma, after.gamma))

    def _after(self, iteration: int) -> Moment:
        if iteration not in self._moments:
            model, gamma, score = self.fit.model, None, self.fit.log_likelihood
            if self.fit.runs:
                step = self.fit.runs[0].trace[iteration]
                model, score = step.mixture, step.log_likelihood
                gamma = model.responsibilities(self.sample)
            self._moments[iteration] = Moment(model, model.marginal(self.columns), gamma, score)
        return self._moments[iteration]
