"""Figure 2a: a bell curve fitted to real heights by hand, beside its log-likelihood."""

import numpy as np
from matplotlib.colors import to_rgba

from ... import datasets
from ...live import Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.gaussian import Gaussian
from ..marks import Area, label, line
from ..style import DATA, LIKELIHOOD, MEAN, MODEL, MUTED, figure, shades, slider

VIEW, MU_RANGE, SIGMA_RANGE = (138, 204), (155, 187), (5, 18)
SHORTFALLS = np.array([1000, 300, 100, 30, 10, 0])  # the map's levels, below the best log L


def _log_likelihoods(heights: np.ndarray, mus: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
    """A row for each σ. Heights repeat, so each distinct one is scored once."""
    distinct, counts = np.unique(heights, return_counts=True)
    return np.array([Gaussian(0, s**2).logpdf(distinct - mus[:, None]) @ counts for s in sigmas])


def fit_by_hand() -> LiveFigure:
    """Controls: mu, sigma, peak, place. Its model is the 1-D Gaussian on screen."""
    heights = datasets.body()["height"]
    best = Gaussian.fit(heights)
    best_score = best.logpdf(heights).sum()

    fig, (ax, atlas) = figure(1, 2, grid={"width_ratios": [1.65, 1]})
    ax.set(xlim=VIEW, ylim=(0, 0.086), xlabel="height (cm)", ylabel="density (per cm)")
    ax.set(title=f"{len(heights)} adults", yticks=np.arange(0, 0.09, 0.02))
    densities, edges = np.histogram(heights, np.arange(144, 201, 4), density=True)
    ax.stairs(densities, edges, fill=True, color=to_rgba(DATA, 0.35), linewidth=0)
    ax.vlines(edges[1:-1], 0, densities[1:], color="white", linewidth=1)
    bell = Area(ax, MODEL, tint=0.12, linewidth=2.8)
    centre_line = line(ax, MEAN, linewidth=1.2, linestyle=":")
    width_line = line(ax, MODEL, linewidth=1.6, marker="|", markersize=9)
    mu_name = label(ax, "μ", MEAN, size=15, weight="bold")
    sigma_name = label(ax, "σ", MODEL, size=15, weight="bold")
    grid = np.linspace(*VIEW, 200)

    atlas.set(xlim=MU_RANGE, ylim=SIGMA_RANGE, xlabel="μ (cm)", ylabel="σ (cm)")
    atlas.set_title("Log-likelihood", color=LIKELIHOOD)
    mus, sigmas = np.linspace(*MU_RANGE, 70), np.linspace(*SIGMA_RANGE, 60)
    tints = shades(LIKELIHOOD)(np.linspace(0.08, 0.75, len(SHORTFALLS) - 1))
    scores = _log_likelihoods(heights, mus, sigmas)
    atlas.contourf(mus, sigmas, scores, best_score - SHORTFALLS, colors=tints)
    atlas.text(0.5, 0.97, "darker is higher", ha="center", va="top", transform=atlas.transAxes)

    peak = Handle(ax, (0, 0), "Top of the curve", colour=MODEL, anywhere=True)
    place = Handle(atlas, (0, 0), "μ and σ on the map", colour=MODEL, anywhere=True)
    standard_peak = Gaussian(0, 1).pdf(0)

    def link(values: Values, changed: set[str]) -> Values:
        mu, sigma = values["mu"], values["sigma"]
        if "peak" in changed:
            mu, top = values["peak"]
            sigma = standard_peak / max(top, 1e-9)
        elif "place" in changed:
            mu, sigma = values["place"]
        mu, sigma = np.clip(mu, *MU_RANGE), np.clip(sigma, *SIGMA_RANGE)
        return {"mu": mu, "sigma": sigma, "peak": (mu, standard_peak / sigma), "place": (mu, sigma)}

    @live(
        fig,
        hint="Drag the top of the curve sideways, up and down, until log L is as high as it goes.",
        description="A bell curve over a histogram of heights, and a map of its log-likelihood.",
        presets={"Snap to the MLE": {"mu": best.mean[0], "sigma": best.std[0]}},
        link=link,
        mu=slider("μ", 161, *MU_RANGE, step=0.1),
        sigma=slider("σ", 6.5, *SIGMA_RANGE, step=0.1, colour=MODEL),
        peak=peak,
        place=place,
    )
    def fit(mu: float, sigma: float, peak: np.ndarray, place: np.ndarray) -> Shown:
        g = Gaussian(mu, sigma**2)
        top, shoulder = peak[1], g.pdf(mu + sigma)
        bell.show(grid, g.pdf(grid))
        centre_line.set_data([mu, mu], [0, top])
        width_line.set_data([mu, mu + sigma], [shoulder, shoulder])
        mu_name.set_position((mu - 2, 0.003))
        sigma_name.set_position((mu + sigma / 2, shoulder - 0.003))
        score = g.logpdf(heights).sum()
        shortfall = best_score - score
        return Shown(
            Number("Peak", top, ".4f", "per cm", colour=MODEL),
            Number("log L", score, ".1f", colour=LIKELIHOOD),
            Number("Short of the best", shortfall, ".1f"),
            Note("No bell curve does better." if shortfall < 1e-6 else "", MUTED, lines=1),
            model=g,
        )

    return fit
