"""Weights that are never negative, fitted by Newton's method. A weight that would be is set to nothing."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_ROUNDS = 12
_RANK_PENALTY = 0.05


def chances(signals: Array, present: Array, weights: Array) -> Array:
    """For each question, each candidate's share of the softmax. `present` is 0 for padding."""
    scores = signals @ weights - 1e3 * (1 - present)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def rank_weights(signals: Array, present: Array, right: Array, counts: Array) -> Array:
    """Those that give the right candidates the greatest share. `counts` is what each question counts for."""

    def fit(kept: list[int]) -> Array:
        own, weights = signals[:, :, kept], np.full(len(kept), 0.5)
        flat = own.reshape(-1, len(kept))
        for step in range(_ROUNDS):
            shares = chances(own, present, weights)
            wanted = shares * right / ((shares * right).sum(axis=1, keepdims=True) + 1e-300)
            slope = ((shares - wanted) * counts[:, None]).ravel() @ flat + _RANK_PENALTY * weights
            means = (shares[:, None, :] @ own)[:, 0]
            curve = (flat * (shares * counts[:, None]).reshape(-1, 1)).T @ flat - (means.T * counts) @ means
            move = np.linalg.solve(curve + _RANK_PENALTY * np.eye(len(kept)), slope)
            weights = weights - move * (0.5 if step < 2 else 1)
        return weights

    return _never_negative(fit, signals.shape[2])


def _never_negative(fit: Callable[[list[int]], Array], count: int) -> Array:
    kept = list(range(count))
    while (weights := fit(kept)).min() < 0:
        kept.pop(int(weights.argmin()))
    full = np.zeros(count)
    full[kept] = weights
    return full
