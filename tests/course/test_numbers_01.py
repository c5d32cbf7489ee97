"""The numbers that notebook 01 states and no cell prints."""

import numpy as np
from pytest import approx
from scipy import integrate, optimize, special, stats

from tests.course.notebooks import FOLDER, read

WOLF = np.array([3246, 3449, 2897, 2841, 3635, 3932])
SHARES = np.array([0.5, 0.3, 0.2])
CELLS = read(FOLDER / "01_dice_mle.ipynb").cells
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")


def says(*phrases):
    assert [phrase for phrase in phrases if phrase not in PROSE] == []


def test_wolfs_die():
    N = WOLF.sum()
    error = stats.binom.std(N, 1 / 6) / N
    says(f"{N:,} times", f"{WOLF[5]:,} sixes", f"{WOLF[3]:,} fours", f"about {N / 6:,.0f} times")
    says(f"error of {error:.4f}", f"about {WOLF[5] / N:.3f}", f"about {WOLF[3] / N:.3f}")
    assert np.abs(WOLF[[3, 5]] / N - 1 / 6).min() / error > 9
    assert -N * stats.entropy(WOLF, base=10) < -15_000
    says("more than nine standard errors", "10^{-15000}")
    twice_the_gap = stats.power_divergence(WOLF, lambda_="log-likelihood").statistic
    says(
        f"His does so by {twice_the_gap / 2:.0f}.",
        f"about {stats.chi2.mean(5) / 2} in log-likelihood",
    )


def test_coins():
    says(*(f"{stats.bernoulli.pmf([1, 0, 1], p).prod():.3f}" for p in (0.5, 0.7, 0.9)))
    assert integrate.quad(lambda p: p * (1 - p), 0, 1)[0] == approx(1 / 6)
    says("is 1/6", f"about {2 * stats.norm.cdf(2) - 1:.0%} of runs")


def test_the_fair_die_on_the_simplex():
    def odds(N):
        best, fair = stats.multinomial.pmf(N * SHARES, N, [SHARES, np.full(3, 1 / 3)])
        return best / fair

    assert [odds(10), odds(200)] == approx([2, 1e6], rel=0.05)
    says("half as likely", "about a million times")


def test_step_sizes():
    def gaps(eta):
        scores, found = np.log([0.05, 0.15, 0.8]), []
        for _ in range(100):
            found.append(10 * stats.entropy(SHARES, special.softmax(scores)))
            scores = scores + eta * (SHARES - special.softmax(scores))
        return np.array(found)

    steady, brisk = (np.sum(gaps(eta) >= 1e-4) for eta in (1, 3))
    says(f"arrives in {steady} steps", f"$\\eta = 3$ in {brisk}.")
    assert gaps(6)[-2:].min() > 0.1
    curvature = np.linalg.eigvalsh(np.diag(SHARES) - np.outer(SHARES, SHARES)).max()
    says(f"passes about {2 / curvature:.1f}")


def test_solutions():
    says(f"= {np.log([0.5, 0.3, 0.5, 0.2, 0.3, 0.5]).sum():.2f}$")

    def loss(scores):
        return -WOLF @ special.log_softmax(scores[[0, 1, 2, 2, 3, 4]]) / WOLF.sum()

    scores = optimize.minimize(loss, np.zeros(5), tol=1e-10).x
    says(f"= {special.softmax(scores[[0, 1, 2, 2, 3, 4]])[2]:.5f}$")
