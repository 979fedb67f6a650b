"""The inner loops of training the log-linear model. `apply` does without: numba is slow to load."""

import numpy as np
from numba import njit

from models.best.inflection.walks import Ints
from models.best.ranker import Array

_RATE, _NOTABLE = np.float32(0.06), np.float32(0.01)


@njit(cache=True)
def scores(weights: Array, places: Ints, actions: int) -> Array:
    totals = np.zeros((len(places), actions), dtype=np.float32)
    for step in range(len(places)):
        for place in places[step]:
            if place:
                # An unsigned index cannot count from the end, which lets the loop be vectorised.
                for action in range(actions):
                    totals[step, action] += weights[np.uint64(place + action)]
    return totals


@njit(cache=True, error_model="numpy")
def update(weights: Array, squares: Array, places: Ints, errors: Array) -> None:
    """Only for the few actions of each step that are notably wrong."""
    wrong = np.argwhere(np.abs(errors) > _NOTABLE)
    for step, action in wrong:
        square = errors[step, action] ** 2
        for place in places[step]:
            if place:
                squares[np.uint64(place + action)] += square
    for step, action in wrong:
        change = _RATE * errors[step, action]
        for place in places[step]:
            if place:
                at = np.uint64(place + action)
                weights[at] -= change / np.sqrt(squares[at])
    weights[: errors.shape[1]] = 0
