"""Minimum Bayes risk: the translation that is expected to share most n-grams with the right one.

The members' samples say which n-grams to expect, and `joining` finds the text that has them.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.random import Generator

from models.translation import joining, overlap
from models.translation.overlap import SLOTS
from models.translation.pool import Pool
from models.translation.text import Pairs, is_word, some
from models.translation.tuning import Tuning, fit

_SHORTENINGS = 6


def _texts(pool: Pool, paths: np.ndarray) -> list[str]:
    return ["".join([pool.chunks[c][2] for c in path if c >= 0]) for path in paths.tolist()]


def _lengths(texts: Sequence[str]) -> np.ndarray:
    """In characters and in words, with one more of each for the sake of an empty dev set."""
    tokens = "".join(texts).split()
    return np.array([sum(map(len, tokens)), sum(map(is_word, tokens))]) + 1


@dataclass(frozen=True)
class Consensus:
    weights: np.ndarray
    common: np.ndarray
    """How often the target language has each slot's n-grams, for each character of text."""
    rate: float
    """Target characters for each source character."""

    @cached_property
    def _evidence(self) -> joining.Evidence:
        expected = np.zeros((SLOTS, len(self.weights) - joining.MEMBERS), np.float32)
        return joining.Evidence(expected, self.common, np.zeros(SLOTS, np.int16))

    @contextmanager
    def _expecting(self, pool: Pool) -> Iterator[joining.Lattice]:
        slots = joining.expect(
            self._evidence.expected, pool.codes, pool.starts, pool.members, pool.shares
        )
        codes, starts = overlap.coded([text for _, _, text in pool.chunks])
        spans = np.array([chunk[:2] for chunk in pool.chunks])
        yield joining.Lattice(codes, starts, spans, np.log(pool.support), self.rate * pool.sizes)
        self._evidence.expected[slots] = 0

    def choose(self, pool: Pool) -> list[tuple[float, str]]:
        """The best few translations with their scores, best first."""
        with self._expecting(pool) as lattice:
            paths, scores = joining.search(self._evidence, lattice, self.weights)
        found = zip(scores[-1].tolist(), _texts(pool, paths[-1]), strict=True)
        return sorted((pair for pair in found if pair[0] > -np.inf), reverse=True)

    def tuned(
        self, pools: Sequence[Pool], references: Sequence[str], tuning: Tuning
    ) -> "Consensus":
        def sampler(n: int, weights: np.ndarray, random: Generator) -> tuple[list[str], np.ndarray]:
            with self._expecting(pools[n]) as lattice:
                paths, scores = joining.search(self._evidence, lattice, weights)
                crossed = joining.crossings(paths, scores, lattice, random)
                tried = np.concatenate([paths[-1, scores[-1] > -np.inf], crossed])
                return _texts(pools[n], tried), joining.described(self._evidence, lattice, tried)

        weights = fit(self.weights, sampler, references, tuning)
        return replace(self, weights=weights)

    def shortened(
        self, pools: Sequence[Pool], references: Sequence[str], longest: float
    ) -> tuple["Consensus", list[str]]:
        """Makes characters and words dearer until dev is short enough, and translates dev."""
        chooser, allowed = self, longest * _lengths(references)
        for turn in range(1, _SHORTENINGS + 1):
            texts = [chooser.choose(pool)[0][1] for pool in pools]
            excess = _lengths(texts) / allowed - 1
            if excess.max() <= 0 or turn == _SHORTENINGS:
                break
            weights = chooser.weights.copy()
            weights[[joining.CHARACTERS, joining.WORDS]] -= (
                turn * (excess > 0) * (excess + 0.01) * (1.5, 10)
            )
            chooser = replace(chooser, weights=weights)
        return chooser, texts

    def save(self, folder: Path) -> None:
        path = folder / "consensus.npz"
        np.savez_compressed(path, weights=self.weights, common=self.common, rate=self.rate)


def load(folder: Path) -> Consensus:
    with np.load(folder / "consensus.npz") as saved:
        return Consensus(saved["weights"], saved["common"], float(saved["rate"]))


def rate(pairs: Pairs) -> float:
    source, target = (sum(len(word) for pair in pairs for word in pair[side]) for side in (0, 1))
    return target / source


def untuned(members: int, texts: Sequence[str], rate: float) -> Consensus:
    """`texts` show which n-grams are common in the target language."""
    codes, starts = overlap.coded(some(texts, 10_000))
    common, ones = np.zeros((SLOTS, 1), np.float32), np.ones(len(starts) - 1)
    joining.expect(common, codes, starts, np.zeros(len(ones), np.int64), ones)
    weights = np.array([*joining.FEATURES.values(), *[0.0] * members])
    return Consensus(weights, np.maximum(common[:, 0] - 1, 0) / np.float32(len(codes)), rate)
