"""One bootstrap for every interval and every paired test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Formula = Callable[[Sequence[float]], float]

SAMPLES = 10_000
SEED = 12345
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Estimate:
    value: float
    samples: NDArray[np.float64]

    @property
    def interval(self) -> tuple[float, float]:
        """The central 95% of the samples that held anything to score."""
        defined = self.samples[~np.isnan(self.samples)]
        low, high = np.percentile(defined, [2.5, 97.5]) if defined.size else (np.nan, np.nan)
        return float(low), float(high)

    def p_value(self, other: Estimate) -> float:
        """Two-sided and paired: both must come from one call of `resample`."""
        difference = self.samples - other.samples
        difference = difference[~np.isnan(difference)]
        against = min(np.sum(difference <= 1e-9), np.sum(difference >= -1e-9))
        return min(1.0, 2 * (int(against) + 1) / (difference.size + 1))


def mean(estimates: Sequence[Estimate]) -> Estimate:
    values, samples = zip(*((e.value, e.samples) for e in estimates), strict=True)
    return Estimate(float(np.mean(values)), np.mean(samples, axis=0))


def _estimate(totals: NDArray[np.float64], formula: Formula | None) -> Estimate:
    """The first row of `totals` is the sample itself."""
    with np.errstate(invalid="ignore", divide="ignore"):
        values = np.array(list(map(formula, totals.tolist()))) if formula else np.divide(*totals.T)
    return Estimate(float(values[0]), values[1:])


def resample(
    series: Sequence[tuple[Sequence[str], ArrayLike]], formulas: Sequence[Formula | None] = ()
) -> list[Estimate]:
    """For each list of sentence keys and their counts, its formula of the sums, or their ratio.

    All series share each resample of the keys. That pairs systems, and counts a sentence that is
    in the test sets of several splits as the one sentence that it is.
    """
    rows = {key: n for n, key in enumerate(sorted({key for keys, _ in series for key in keys}))}
    tables = []
    for keys, values in series:
        own = np.reshape(values, (len(keys), -1))
        tables.append(np.zeros((len(rows), own.shape[1])))
        np.add.at(tables[-1], [rows[key] for key in keys], own)
    counts = np.hstack(tables)
    flat = counts.astype(np.float32)

    generator, size = np.random.default_rng(SEED), len(rows)
    step = max(1, _CELLS_AT_ONCE // size // 16)
    totals: list[NDArray[np.floating]] = [counts.sum(0, keepdims=True)]
    for start in range(0, SAMPLES, step):
        height = min(step, SAMPLES - start)
        picks = generator.integers(size, size=(height, size), dtype=np.int32)
        picks += np.arange(height, dtype=np.int32)[:, None] * size
        weights = np.bincount(picks.ravel(), minlength=height * size).reshape(height, size)
        totals.append(weights.astype(np.float32) @ flat)
    ends = np.cumsum([table.shape[1] for table in tables])
    each = np.hsplit(np.concatenate(totals), ends[:-1])
    return list(map(_estimate, each, formulas or [None] * len(series), strict=True))
