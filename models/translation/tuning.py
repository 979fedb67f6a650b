"""Minimum-risk training: the weights that give sampled translations the best expected score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from corpus.errors import InputError
from models.engine import Options
from models.translation import overlap
from models.translation.grid import offsets

Sampler = Callable[[int, np.ndarray, np.random.Generator], tuple[Sequence[str], np.ndarray]]
"""Given a sentence's number and weights, some translations of it and their features."""

_STEPS = 35
_JITTER = 0.35
# What straying from the first weights costs, in points for one dev sentence.
_CAUTION = 2.5


@dataclass(frozen=True)
class Tuning:
    seed: int = 1
    metric: str = "bleu"
    longest: float = 1.03
    """The most that the output may be, in characters and in tokens, against the references."""
    rounds: int = 6
    tuning_lines: int = 600
    """The most lines of dev that one system is tuned on."""

    @classmethod
    def of(cls, options: Options, seed: int) -> "Tuning":
        own = {field.name: options[field.name] for field in fields(cls) if field.name in options}
        return replace(cls(**own), seed=seed)

    def __post_init__(self) -> None:
        if self.metric not in ("bleu", "chrf"):
            raise InputError(f'The metric to tune on must be bleu or chrf, not "{self.metric}".')

    def goal(self, totals: np.ndarray) -> np.ndarray:
        """The other metric counts a little. Whole words do too, so chrF cannot buy fragments."""
        chrf, bleu = overlap.chrf(totals), overlap.bleu(totals)
        words = 0.3 * bleu + 0.4 * overlap.word_f(totals)
        score = chrf + words if self.metric == "chrf" else bleu + 0.2 * chrf
        excess = np.maximum(overlap.ratios(totals) - self.longest, 0)
        return score - (10 * excess + 100 * excess**2).sum(-1)

    def slope(self, totals: np.ndarray) -> np.ndarray:
        nudges = 0.01 * np.eye(totals.size).reshape(-1, *totals.shape)
        return (self.goal(totals + nudges) - self.goal(totals - nudges)) / 0.02


def _improved(
    weights: np.ndarray,
    first: np.ndarray,
    features: Sequence[np.ndarray],
    statistics: Sequence[np.ndarray],
    tuning: Tuning,
) -> np.ndarray:
    """`features` and `statistics` have an array for each sentence, with a row for each sample."""
    sizes = [len(rows) for rows in features]
    starts = offsets(sizes)[:-1]
    values = np.concatenate([rows - rows.mean(0) for rows in features]).astype(np.float32)
    counts = np.concatenate(statistics).reshape(len(values), -1)
    scale = values.std(0) + 0.3

    def each(reduce: np.ufunc, numbers: np.ndarray) -> np.ndarray:
        return np.repeat(reduce.reduceat(numbers, starts), sizes)

    mean, square = np.zeros(len(weights)), np.zeros(len(weights))
    for step in range(1, _STEPS + 1):
        scores = values @ weights.astype(np.float32)
        # The floor keeps clear of subnormal numbers, which are slow.
        chances = np.exp(np.maximum(scores - each(np.maximum, scores), -30))
        chances /= each(np.add, chances)
        totals = (chances @ counts).astype(float).reshape(3, -1)
        gains = counts @ tuning.slope(totals).astype(np.float32)
        slope = (chances * (gains - each(np.add, chances * gains))) @ values
        slope = slope / scale - _CAUTION / len(sizes) * (weights - first) * scale
        mean, square = 0.8 * mean + 0.2 * slope, 0.95 * square + 0.05 * slope**2
        pace = 0.12 * (1 - step / (_STEPS + 1)) / (np.sqrt(square / (1 - 0.95**step)) + 1e-6)
        weights = weights + pace * mean / scale
    return weights


def fit(
    first: np.ndarray, sampler: Sampler, references: Sequence[str], tuning: Tuning
) -> np.ndarray:
    """Each round samples translations of dev, and fits the weights to all the samples so far."""
    seen: list[set[str]] = [set() for _ in references]
    features = [np.zeros((0, len(first))) for _ in references]
    statistics = [np.zeros((0, 3, overlap.KINDS), np.float32) for _ in references]
    weights, random = first, np.random.default_rng(tuning.seed)
    for _ in range(tuning.rounds if references else 0):
        for n in range(len(references)):
            # Samples from nearby weights show what a step would lead to, which steadies the rounds.
            nearby = weights + _JITTER * (np.abs(first) + 0.1) * random.normal(size=len(first))
            texts, values = sampler(n, nearby, random)
            new = {text: row for row, text in enumerate(texts) if text not in seen[n]}
            seen[n].update(new)
            features[n] = np.concatenate([features[n], values[list(new.values())]])
            counted = overlap.statistics(references[n], list(new))
            statistics[n] = np.concatenate([statistics[n], counted])
        weights = _improved(weights, first, features, statistics, tuning)
    return weights
