"""A choice of columns and model: fitting it, writing it as code, and saying why it fails."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...datasets import Measurements
from ...models import Gaussian, Mixture, StudentT, fit_mixture, select_mixture
from ...models._checks import check_choice
from ...models.covariance_shapes import MIXTURE_SHAPES
from ...models.em_result import MixtureFit
from .sources import Source, call

MODELS = {"gaussian": "Gaussian", "t": "Student-t", "mixture": "Mixture"}
KS = range(1, 9)  # as many as there are colours
DOFS = (1, 2, 3, 5, 10, 30)
WIDEST_MIXTURE = 200  # columns: the replay keeps K covariance matrices for every iteration


@dataclass(frozen=True)
class Choice:
    """What to fit. `k=None` leaves K to BIC, and `dof=None` fits ν."""

    columns: tuple[str, ...] = ()
    skip_words: bool = False
    model: str = "mixture"
    k: int | None = 3
    covariance: str = "full"
    dof: int | None = None

    def __post_init__(self) -> None:
        check_choice(self.model, "model", MODELS)
        check_choice(self.covariance, "covariance", MIXTURE_SHAPES)
        if self.k not in (None, *KS):
            raise ValueError(f"k must be from 1 to {KS[-1]}, or None for BIC, not {self.k!r}.")
        if self.dof not in (None, *DOFS):
            raise ValueError(f"dof must be one of {DOFS}, or None to fit it, not {self.dof!r}.")

    @property
    def single_covariance(self) -> str:
        """One Gaussian has nothing to be tied to."""
        return "full" if self.covariance == "tied" else self.covariance


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted `model`. A mixture also has `runs`: one for each K tried, the chosen one first."""

    model: Any
    title: str
    log_likelihood: float
    bic: float
    runs: tuple[MixtureFit, ...] = ()

    @property
    def iterations(self) -> int:
        return self.runs[0].iterations if self.runs else 0

    @property
    def caution(self) -> str:
        if self.runs and self.runs[0].collapsed:
            return (
                "A component collapsed onto a few points or onto tied values, so the likelihood "
                "means little. Try a smaller K or a tied covariance, or leave out a coarse column."
            )
        if self.runs and not self.runs[0].converged:
            return f"EM was still climbing after {self.iterations:,} iterations. Try a smaller K."
        return ""

    def added_columns(self, X: np.ndarray) -> dict[str, np.ndarray]:
        """What the fit says about each row."""
        if isinstance(self.model, Mixture):
            gamma = self.model.responsibilities(X)
            shares = {f"responsibility {k}": share for k, share in enumerate(gamma.T, 1)}
            added = {"cluster": gamma.argmax(axis=1) + 1, **shares}
        else:
            added = {"Mahalanobis radius": self.model.mahalanobis(X)}
        return {**added, "log density": self.model.logpdf(X)}


def fit(data: Measurements, choice: Choice, progress: Callable[[int], object]) -> Fit:
    """The chosen model of every row, or a ValueError in the table's own terms."""
    N, d = data.X.shape
    if N < 2:
        raise ValueError("A fit needs at least two rows.")
    if choice.model == "mixture" and d > WIDEST_MIXTURE:
        raise ValueError(f"A mixture takes at most {WIDEST_MIXTURE} columns here, not {d:,}.")
    try:
        return _fit(data.X, choice, progress)
    except ValueError as error:
        raise ValueError(_explain(str(error), data)) from error


def _fit(X: np.ndarray, choice: Choice, progress: Callable[[int], object]) -> Fit:
    N, d = X.shape
    if choice.model == "mixture":
        if _is_flat(X):  # EM refuses dependent columns only at its end, so ask it briefly first
            fit_mixture(X, choice.k or 1, choice.covariance, max_iter=5, progress=progress)
        if choice.k is None:
            runs = select_mixture(X, KS, choice.covariance, progress=progress)
        else:
            runs = [fit_mixture(X, choice.k, choice.covariance, progress=progress)]
        best = runs[0]
        title = f"Mixture, K = {best.mixture.k}" + (" by BIC" if choice.k is None else "")
        return Fit(best.mixture, title, best.log_likelihood, best.bic, tuple(runs))
    model: Any
    if choice.model == "t":
        model = StudentT.fit(X, choice.dof, progress)
        title = "Student-t, ν " + (f"= {model.dof:.3g}" if model.dof < 999 else "≥ 999")
        parameters = Gaussian.count_parameters(d) + (choice.dof is None)
    else:
        model, title = Gaussian.fit(X, choice.single_covariance), "Gaussian"
        parameters = Gaussian.count_parameters(d, choice.single_covariance)
    log_likelihood = float(model.logpdf(X).sum())
    return Fit(model, title, log_likelihood, parameters * np.log(N) - 2 * log_likelihood)


def code_for(source: Source, choice: Choice) -> str:
    """The lines that repeat the fit, and leave it in `model`."""
    names, lines = source.code(choice.columns, choice.skip_words)
    shape = choice.covariance
    if choice.model == "gaussian":
        lines += ["model = " + call("Gaussian.fit", "X", covariance=choice.single_covariance)]
    elif choice.model == "t":
        lines += ["model = " + call("StudentT.fit", "X", dof=choice.dof)]
    elif choice.k is None:
        lines += ["fit = " + call("select_mixture", "X", ks=KS, covariance=shape) + "[0]"]
    else:
        lines += ["fit = " + call("fit_mixture", "X", k=choice.k, covariance=shape)]
    name = re.split(r"\W+", lines[-1])[1]
    if choice.model == "mixture":
        lines += ["model = fit.mixture", "gamma = model.responsibilities(X)"]
        lines += ["cluster = gamma.argmax(axis=1) + 1"]
    return "\n".join([f"from helpers import {', '.join(sorted([*names, name]))}", "", *lines])


def _explain(message: str, data: Measurements) -> str:
    """The models speak of X and of columns by number. Here they have names."""
    X, labels, _ = data
    N, d = X.shape
    if constant := re.match(r"Column (\d+) of X is constant", message):
        return f"“{labels[int(constant[1])]}” has the same value in every row. Leave it out."
    if "too few points" in message:
        return (
            f"There are only {N:,} rows, and a full covariance needs more rows than columns "
            f"({d:,}). Add rows, use fewer columns, or fit a Gaussian with a diag covariance."
        )
    if "singular" in message:
        first = bisect_left(range(d), True, key=lambda j: _is_flat(X[:, : j + 1]))
        culprit = f"“{labels[first]}”" if first < d else "A column"
        return (
            f"{culprit} repeats another column or is a sum of others, so the covariance is "
            "singular. Leave it out. (One extremely distant row can have the same effect.)"
        )
    return re.sub(r"^X\b", "The table", re.sub(r"(?<=.)\bX\b", "the table", message))


def _is_flat(X: np.ndarray) -> bool:
    try:
        Gaussian.fit(X)
    except ValueError:
        return True
    return False
