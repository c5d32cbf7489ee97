"""What a mixture fit returns."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ._checks import frozen
from ._units import Units
from .em import Run
from .mixture import Mixture


@dataclass(frozen=True, eq=False)
class EMStep:
    """The `mixture` after some iterations, built when first asked for, and its `log_likelihood`."""

    log_likelihood: float
    _parameters: tuple[np.ndarray, np.ndarray, np.ndarray] = field(repr=False)
    _units: Units = field(repr=False)
    _order: np.ndarray | slice = field(repr=False)

    @cached_property
    def mixture(self) -> Mixture:
        weights, means, covs = (p[self._order] if len(p) > 1 else p for p in self._parameters)
        return self._units.restore(weights, means, covs)


@dataclass(frozen=True, eq=False, repr=False)
class MixtureFit:
    """A fitted `mixture` and how it was reached. `trace[i]` follows iteration i; 0 is the start."""

    trace: tuple[EMStep, ...]
    converged: bool
    collapsed: bool
    covariance: str
    n_parameters: int
    n_points: int

    @classmethod
    def of(
        cls, run: Run, units: Units, covariance: str, n_parameters: int, sort: bool = False
    ) -> "MixtureFit":
        """The run in the data's own units. `sort` numbers the components by their means."""
        N = run.points.shape[1]
        order = np.lexsort(run.theta.means.round(9).T[::-1]) if sort else slice(None)
        shift = N * units.log_volume
        steps = zip(run.log_likelihoods, run.history, strict=True)
        trace = tuple(EMStep(value - shift, theta, units, order) for value, theta in steps)
        return cls(trace, run.converged, run.collapsed, covariance, n_parameters, N)

    @property
    def mixture(self) -> Mixture:
        return self.trace[-1].mixture

    @property
    def log_likelihood(self) -> float:
        return self.trace[-1].log_likelihood

    @cached_property
    def log_likelihoods(self) -> np.ndarray:
        """The whole curve, one value per step of the trace."""
        return frozen([step.log_likelihood for step in self.trace])

    @property
    def iterations(self) -> int:
        return len(self.trace) - 1

    @property
    def bic(self) -> float:
        """p ln N − 2 log L. Lower is better."""
        return self.n_parameters * float(np.log(self.n_points)) - 2 * self.log_likelihood

    def __repr__(self) -> str:
        ending = "converged" if self.converged else "stopped"
        text = (
            f"K = {self.mixture.k}, {self.covariance} covariance: log-likelihood "
            f"{self.log_likelihood:.3f}, BIC {self.bic:.3f}, {ending} at iteration "
            f"{self.iterations}."
        )
        if self.collapsed:
            text += (
                "\nA component collapsed: it holds no points, a handful, or points with no spread "
                "in some direction. Do not compare this likelihood with others."
            )
        return text
