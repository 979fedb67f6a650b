"""Learns to pick the right candidate from a list, by a softmax over the list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Weights = dict[str, Array]
Example = tuple[Array, Sequence[bool]]
"""A row of features for each candidate, and which candidates are right."""

_LISTS_IN_A_BATCH, _UNITS = 128, 48
_LINEAR_DECAY, _MOST_DECAY = 8, 20
# The hidden layer's decay is this over the number of words, so with a few hundred it stays unused.
_SCARCITY = 4000


class Schedule(NamedTuple):
    rate: float
    least_decay: float


CAUTIOUS = Schedule(0.05, _MOST_DECAY)
SUPPLE = Schedule(0.008, 3)
"""For running text, where what a feature is worth depends on the word and on what is given."""


class Lists:
    """Where each list starts, among the rows of many lists put end to end. None is empty."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.sizes = np.asarray(sizes, dtype=np.intp)
        self.starts = np.cumsum(self.sizes) - self.sizes

    def each(self, reduction: np.ufunc, values: Array) -> Array:
        """For each row, the maximum or sum over its list."""
        return np.repeat(reduction.reduceat(values, self.starts), self.sizes, axis=0)

    def log_softmax(self, scores: Array) -> Array:
        scores = scores - self.each(np.maximum, scores)
        return scores - np.log(self.each(np.add, np.exp(scores)))

    def gradient(self, scores: Array, right: NDArray[np.bool_]) -> Array:
        """Of minus the log-probability that each list gives its right candidates together."""
        wanted = self.log_softmax(np.where(right, scores, np.float32(-1e9)))
        return np.exp(self.log_softmax(scores)) - np.exp(wanted)

    def split(self, values: Array) -> list[Array]:
        return [values[a:b] for a, b in zip(self.starts, self.starts + self.sizes, strict=True)]


def _joined(examples: Sequence[Example]) -> tuple[Lists, Array, NDArray[np.bool_]]:
    rows, right = (np.concatenate(column) for column in zip(*examples, strict=True))
    return Lists([len(rows) for rows, _ in examples]), rows, right


def _teaching(examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if any(example[1]) and not all(example[1])]


def _descend(weights: Weights, gradients: Callable[[], Weights], updates: int, rate: float) -> None:
    """Adam, with a rate that falls to nothing."""
    first, second = ({name: np.zeros_like(w) for name, w in weights.items()} for _ in range(2))
    for update in range(1, updates + 1):
        step = rate * (1 - update / updates) * (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
        for name, gradient in gradients().items():
            first[name] += 0.1 * (gradient - first[name])
            second[name] += 0.01 * (gradient**2 - second[name])
            weights[name] -= step * first[name] / (np.sqrt(second[name]) + 1e-8)


@dataclass(frozen=True)
class Ranker:
    """A linear score, and a hidden layer that also sees how a candidate trails the list's top."""

    weights: Weights

    def _inputs(self, lists: Lists, rows: Array) -> Array:
        rows = (rows - self.weights["mean"]) / self.weights["scale"]
        return np.hstack([rows, rows - lists.each(np.maximum, rows)])

    def _forward(self, inputs: Array) -> tuple[Array, Array]:
        hidden = np.maximum(inputs @ self.weights["hidden"] + self.weights["bias"], 0)
        return inputs @ self.weights["linear"] + hidden @ self.weights["out"], hidden

    def log_probabilities(self, candidates: Sequence[Array]) -> list[Array]:
        if not candidates:
            return []
        lists = Lists(list(map(len, candidates)))
        scores, _ = self._forward(self._inputs(lists, np.concatenate(candidates)))
        return lists.split(lists.log_softmax(scores))

    @classmethod
    def fit(
        cls, examples: Sequence[Example], seed: int, repeats: int = 1, schedule: Schedule = CAUTIOUS
    ) -> "Ranker":
        """With nothing to learn from, it goes by the first feature, the proposer's own score.

        `repeats` says how many of the examples are views of one word.
        """
        width, random = examples[0][0].shape[1], np.random.default_rng(seed)
        _, sample, _ = _joined(examples[:: 1 + len(examples) // 5000])
        start = {
            "mean": sample.mean(0),
            "scale": sample.std(0) + 0.05,
            "linear": np.eye(2 * width)[0],
            "hidden": random.normal(0, 0.5 / width**0.5, (2 * width, _UNITS)),
            "bias": np.zeros(_UNITS),
            "out": np.zeros(_UNITS),
        }
        ranker = cls({name: values.astype(np.float32) for name, values in start.items()})
        if examples := _teaching(examples):
            shuffled = [examples[n] for n in random.permutation(len(examples))]
            ranker._train(shuffled, repeats, schedule)
        return ranker

    @classmethod
    def mean(cls, rankers: Sequence["Ranker"]) -> "Ranker":
        """One wider ranker, whose scores are the mean of those that learned from one data set."""
        each = {name: [r.weights[name] for r in rankers] for name in rankers[0].weights}
        joined = {name: np.concatenate(each[name], -1) for name in ("hidden", "bias", "out")}
        joined["out"] /= len(rankers)
        return cls(rankers[0].weights | joined | {"linear": np.mean(each["linear"], 0)})

    def _train(self, examples: Sequence[Example], repeats: int, schedule: Schedule) -> None:
        held = min(max(_SCARCITY * repeats / len(examples), schedule.least_decay), _MOST_DECAY)
        decay = {"linear": _LINEAR_DECAY, "hidden": held, "out": held, "bias": 0}
        starts = range(0, len(examples), _LISTS_IN_A_BATCH)
        updates, weights = max(400, 6 * len(starts)), self.weights
        batches = islice(cycle(starts), updates)

        def gradients() -> Weights:
            start = next(batches)
            lists, rows, right = _joined(examples[start : start + _LISTS_IN_A_BATCH])
            inputs = self._inputs(lists, rows)
            scores, hidden = self._forward(inputs)
            outer = lists.gradient(scores, right) / min(_LISTS_IN_A_BATCH, len(examples))
            inner = np.outer(outer, weights["out"]) * (hidden > 0)
            found: dict[str, Any] = {"linear": outer @ inputs, "out": outer @ hidden}
            found |= {"hidden": inputs.T @ inner, "bias": inner.sum(0)}
            return {
                n: g + decay[n] * repeats / len(examples) * weights[n] for n, g in found.items()
            }

        _descend(weights, gradients, updates, schedule.rate)


def fit_weights(examples: Sequence[Example], prior: Sequence[float], firmness: float) -> Array:
    """A weight for each feature, drawn toward `prior`, so that a small dev set cannot mislead."""
    weights = {"linear": np.array(prior, dtype=np.float32)}
    if examples := _teaching(examples):
        lists, rows, right = _joined(examples)

        def gradients() -> Weights:
            now = weights["linear"]
            return {"linear": lists.gradient(rows @ now, right) @ rows + firmness * (now - prior)}

        _descend(weights, gradients, 150, 0.05)
    return weights["linear"]


def yes_or_no(features: Sequence[float] | NDArray[np.floating]) -> Array:
    """A question as a list of two, yes and then no, which makes a ranker a logistic regression."""
    return np.array([[*features, 1], [0] * (len(features) + 1)], dtype=np.float32)
