"""The exercises of notebook 01."""

from math import factorial, log

import numpy as np

from ..datasets import wolf_die
from ..models._logspace import softmax
from ..models.multinomial import dice_log_likelihood, dice_mle
from .checking import Exercise, Mistake


def _three_faces() -> float:
    return float(dice_log_likelihood([0.5, 0.2, 0.3], [3, 1, 2]))


def _tally(rolls: np.ndarray, K: int) -> np.ndarray:
    return np.bincount(rolls - 1, minlength=K)


def _pair_share() -> float:
    return dice_mle(wolf_die())[[2, 3]].sum()


def _slope(s: np.ndarray, n: np.ndarray) -> np.ndarray:
    return dice_mle(n) - softmax(s)


EXERCISES = {
    "1.1": Exercise(
        _three_faces,
        "Count each face, then add up count × log(probability).",
        [
            Mistake("the likelihood itself", "Take its logarithm.", lambda: np.exp(_three_faces())),
            Mistake("the loss", "The log of a probability is negative.", lambda: -_three_faces()),
            Mistake("a base-10 logarithm", "Use natural logs.", lambda: _three_faces() / log(10)),
            Mistake(
                "each face taken once",
                "A face that came up three times contributes three terms.",
                lambda: log(0.5 * 0.2 * 0.3),
            ),
            Mistake(
                "the probability of the counts",
                "The order of the rolls is given, so there is no multinomial coefficient.",
                lambda: _three_faces() + log(factorial(6) / (factorial(3) * factorial(2))),
            ),
        ],
    ),
    "1.2": Exercise(
        lambda rolls, K: dice_mle(_tally(rolls, K)),
        "Count how often each of the faces 1 to K came up. What share of the rolls is that?",
        [
            Mistake("the counts themselves", "Probabilities sum to 1.", _tally),
            Mistake(
                "N − 1 for N",
                "Does your θ sum to 1?",
                lambda rolls, K: _tally(rolls, K) / (len(rolls) - 1),
            ),
            Mistake(
                "dividing by the number of faces",
                "Does your θ sum to 1?",
                lambda rolls, K: _tally(rolls, K) / K,
            ),
            Mistake(
                "leaving out unseen faces",
                "A face that never came up still needs an entry.",
                lambda rolls, K: dice_mle(np.unique(rolls, return_counts=True)[1]),
            ),
            Mistake(
                "counting faces from 0",
                "The faces are 1 to K, but numpy's positions start at 0.",
                lambda rolls, K: dice_mle(np.bincount(rolls, minlength=K)),
            ),
        ],
        cases=[
            (np.array([6, 2, 6, 5, 1, 6, 3, 2, 6, 4]), 6),
            (np.array([1, 3, 1, 1, 1]), 3),
            (np.array([2, 1, 2, 3, 2, 2, 1]), 4),
        ],
    ),
    "1.3": Exercise(
        lambda: _pair_share() / 2,
        "Write log L and the constraint with the shared probability, then differentiate J.",
        [
            Mistake(
                "the probability of the pair",
                "The shared probability appears twice in the constraint.",
                _pair_share,
            ),
            Mistake(
                "the estimate for one face alone",
                "The rolls of both faces bear on the shared probability.",
                lambda: dice_mle(wolf_die())[2],
            ),
            Mistake("a fair die", "Only two of the faces are tied together.", lambda: 1 / 6),
        ],
    ),
    "1.4": Exercise(
        dice_log_likelihood,
        "Sum count × log(probability) over the faces that came up.",
        [
            Mistake(
                "0 × log 0",
                "To numpy that is NaN. What does an unseen face contribute to the product?",
                lambda theta, n: np.sum(n * np.log(theta)),
            ),
            Mistake(
                "skipping the faces of probability 0",
                "If such a face did come up, how probable are the rolls?",
                lambda theta, n: np.sum(n[theta > 0] * np.log(theta[theta > 0])),
            ),
        ],
        cases=[
            (np.array([0.1, 0.2, 0.3, 0.4]), np.array([2, 7, 1, 5])),
            (np.array([0.8, 0, 0.2]), np.array([4, 0, 1])),
            (np.array([0.8, 0, 0.2]), np.array([4, 1, 1])),
        ],
    ),
    "1.5": Exercise(
        lambda s, n, eta: s + eta * _slope(s, n),
        "Turn the scores into θ, compare θ with n / N, and move the scores by η times that.",
        [
            Mistake(
                "a step downhill",
                "A face that came up more often than θ predicts should gain.",
                lambda s, n, eta: s - eta * _slope(s, n),
            ),
            Mistake(
                "the gradient of the total",
                "Climb (log L) / N, the log-likelihood per roll.",
                lambda s, n, eta: s + eta * n.sum() * _slope(s, n),
            ),
            Mistake(
                "scores used as probabilities",
                "Pass them through the softmax first.",
                lambda s, n, eta: s + eta * (dice_mle(n) - s),
            ),
        ],
        cases=[
            (np.array([0.5, -1.0, 2.0]), np.array([5, 3, 2]), 0.7),
            (np.array([0.0, 1.0, -0.3, 0.2]), np.array([4, 0, 1, 9]), 2.0),
        ],
    ),
}
