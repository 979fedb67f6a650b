"""Minimum Bayes risk: the translation that is expected to share most n-grams with the right one.

The members' samples say which n-grams to expect. A beam search then joins their chunks, so that
each source word is translated once, and an n-gram earns nothing by coming more often than expected.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.random import Generator

from models.translation import overlap
from models.translation.overlap import KINDS, LETTERS, SLOTS, grams
from models.translation.pool import Pool
from models.translation.system import Pairs
from models.translation.text import is_word, some
from models.translation.tuning import Tuning, fit

_BEAM = 6
_SHORTENINGS = 6
FEATURES = {
    **{f"expected {n} characters": 0.15 for n in range(1, LETTERS + 1)},
    **{f"expected {n} words": 0.2 for n in range(1, KINDS - LETTERS + 1)},
    "proposed at all": 0.1,
    "common short": 0.1,
    "common long": 0.1,
    "common words": 0.1,
    "repeated": -0.1,
    "characters": -0.7,
    "words": 0.0,
    "wrong length": -0.5,
    "support": 0.2,
    "chunks": 0.0,
}
"""With the weights that tuning starts from. One for each member follows."""
_PROPOSED, _SHORT, _LONG, _COMMON_WORDS, _REPEATED = range(KINDS, KINDS + 5)
_CHARACTERS, _WORDS, _LENGTH, _SUPPORT, _CHUNKS, _MEMBERS = range(KINDS + 5, KINDS + 11)


class _Evidence(NamedTuple):
    expected: np.ndarray
    """For each slot, how often each member's translations have its n-gram."""
    common: np.ndarray
    used: np.ndarray
    """How often the path at hand has it so far."""


class _Lattice(NamedTuple):
    codes: np.ndarray
    starts: np.ndarray
    spans: np.ndarray
    log_support: np.ndarray
    lengths: np.ndarray
    """How many characters the first so many source words usually become."""


@njit(cache=True)
def _expect(
    expected: np.ndarray, codes: np.ndarray, starts: np.ndarray, of: np.ndarray, shares: np.ndarray
) -> np.ndarray:
    """Adds the n-grams of some texts, and lists their slots."""
    found, count = np.empty((KINDS * len(codes), 2), np.int32), 0
    for text in range(len(of)):
        own = grams(codes[starts[text] : starts[text + 1]], 0, found[count:])
        for gram in range(count, count + own):
            expected[found[gram, 0], of[text]] += shares[text]
        count += own
    return found[:count, 0]


@njit(cache=True, error_model="numpy")
def _extend(
    evidence: _Evidence,
    lattice: _Lattice,
    chunk: int,
    text: np.ndarray,
    size: int,
    found: np.ndarray,
    features: np.ndarray,
) -> tuple[int, int]:
    """Appends a chunk to `text[:size]`, and adds to `features`. Gives the size and the n-grams."""
    expected, common, used = evidence
    end, members = size, expected.shape[1]
    for place in range(lattice.starts[chunk], lattice.starts[chunk + 1]):
        text[end] = lattice.codes[place]
        end += 1
    count = grams(text[:end], size, found)
    for gram in range(count):
        slot, kind = found[gram, 0], found[gram, 1]
        uses, mean = used[slot], 0.0
        used[slot] += 1
        for member in range(members):
            mean += expected[slot, member] / members
        chance = min(max(mean - uses, 0.0), 1.0)
        features[kind] += chance
        usual = min(max(common[slot] * lattice.lengths[-1] - uses, 0.0), 1.0)
        features[_SHORT if kind < 3 else _LONG if kind < LETTERS else _COMMON_WORDS] += np.sqrt(
            usual
        )
        features[_CHARACTERS] += kind == 0
        features[_WORDS] += kind == LETTERS
        if 2 <= kind < LETTERS:
            features[_PROPOSED] += np.sqrt(chance)
            features[_REPEATED] += uses > 0
            if not uses:
                for member in range(members):
                    features[_MEMBERS + member] += min(expected[slot, member], 1.0) - chance
    usual = lattice.lengths[lattice.spans[chunk, 1]]
    features[_LENGTH] = (features[_CHARACTERS] - usual) ** 2 / (lattice.lengths[-1] + 10)
    features[_SUPPORT] += lattice.log_support[chunk]
    features[_CHUNKS] += 1
    return end, count


@njit(cache=True)
def _follow(
    evidence: _Evidence,
    lattice: _Lattice,
    path: np.ndarray,
    text: np.ndarray,
    found: np.ndarray,
    features: np.ndarray,
) -> tuple[int, int]:
    size, count = 0, 0
    features[:] = 0
    for chunk in path:
        if chunk >= 0:
            size, more = _extend(evidence, lattice, chunk, text, size, found[count:], features)
            count += more
    return size, count


@njit(cache=True)
def _forget(used: np.ndarray, found: np.ndarray) -> None:
    for gram in range(len(found)):
        used[found[gram, 0]] -= 1


@njit(cache=True)
def _features(evidence: _Evidence, lattice: _Lattice, paths: np.ndarray) -> np.ndarray:
    features = np.zeros((len(paths), _MEMBERS + evidence.expected.shape[1]))
    text, found = np.empty_like(lattice.codes), np.empty((KINDS * len(lattice.codes), 2), np.int32)
    for path in range(len(paths)):
        _, count = _follow(evidence, lattice, paths[path], text, found, features[path])
        _forget(evidence.used, found[:count])
    return features


@njit(cache=True)
def _search(
    evidence: _Evidence, lattice: _Lattice, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each number of source words, the best paths and their scores.

    A path has each of its chunks at the place of the chunk's last word, and -1 elsewhere.
    """
    length = len(lattice.lengths) - 1
    paths = np.full((length + 1, _BEAM, length), -1, np.int32)
    scores, keys = np.full((length + 1, _BEAM), -np.inf), np.zeros((length + 1, _BEAM))
    text, found = np.empty_like(lattice.codes), np.empty((KINDS * len(lattice.codes), 2), np.int32)
    before, after = np.zeros(len(weights)), np.zeros(len(weights))
    scores[0, 0], first = 0, 0
    for start in range(length):
        last = first
        while last < len(lattice.spans) and lattice.spans[last, 0] == start:
            last += 1
        for node in range(_BEAM):
            if scores[start, node] == -np.inf:
                continue
            size, count = _follow(evidence, lattice, paths[start, node], text, found, before)
            for chunk in range(first, last):
                for feature in range(len(weights)):
                    after[feature] = before[feature]
                _, more = _extend(evidence, lattice, chunk, text, size, found[count:], after)
                _forget(evidence.used, found[count : count + more])
                stop, score, into = lattice.spans[chunk, 1], 0.0, 0
                for feature in range(len(weights)):
                    score += weights[feature] * after[feature]
                # The same text, cut otherwise, has the same n-grams: only one such path is kept.
                key = after[2] + after[_LONG] + after[_CHARACTERS]
                for other in range(_BEAM):
                    if abs(keys[stop, other] - key) < 1e-9 and scores[stop, other] > -np.inf:
                        into = other
                        break
                    if scores[stop, other] < scores[stop, into]:
                        into = other
                if score > scores[stop, into]:
                    scores[stop, into], keys[stop, into] = score, key
                    for place in range(length):
                        paths[stop, into, place] = paths[start, node, place]
                    paths[stop, into, stop - 1] = chunk
            _forget(evidence.used, found[:count])
        first = last
    return paths, scores


def _texts(pool: Pool, paths: np.ndarray) -> list[str]:
    return ["".join([pool.chunks[c][2] for c in path if c >= 0]) for path in paths.tolist()]


def _lengths(texts: Sequence[str]) -> np.ndarray:
    """In characters and in words, with one more of each for the sake of an empty dev set."""
    tokens = "".join(texts).split()
    return np.array([sum(map(len, tokens)), sum(map(is_word, tokens))]) + 1


def _crossed(
    paths: np.ndarray, scores: np.ndarray, lattice: _Lattice, random: Generator
) -> np.ndarray:
    """Paths that take, at each word, the last chunk of any of the good paths that end there."""
    length = len(paths) - 1
    crossed, reached = np.full((16, length), -1, np.int32), np.full(16, length)
    while len(going := np.flatnonzero(reached)):
        stop = reached[going]
        node = (scores[stop] / 2 + random.gumbel(size=(len(going), _BEAM))).argmax(1)
        crossed[going, stop - 1] = chunks = paths[stop, node, stop - 1]
        reached[going] = lattice.spans[chunks, 0]
    return crossed


@dataclass(frozen=True)
class Consensus:
    weights: np.ndarray
    common: np.ndarray
    """How often the target language has each slot's n-grams, for each character of text."""
    rate: float
    """Target characters for each source character."""

    @cached_property
    def _evidence(self) -> _Evidence:
        expected = np.zeros((SLOTS, len(self.weights) - _MEMBERS), np.float32)
        return _Evidence(expected, self.common, np.zeros(SLOTS, np.int16))

    @contextmanager
    def _expecting(self, pool: Pool) -> Iterator[_Lattice]:
        slots = _expect(self._evidence.expected, pool.codes, pool.starts, pool.members, pool.shares)
        codes, starts = overlap.coded([text for _, _, text in pool.chunks])
        spans = np.array([chunk[:2] for chunk in pool.chunks])
        yield _Lattice(codes, starts, spans, np.log(pool.support), self.rate * pool.sizes)
        self._evidence.expected[slots] = 0

    def choose(self, pool: Pool) -> list[tuple[float, str]]:
        """The best few translations with their scores, best first."""
        with self._expecting(pool) as lattice:
            paths, scores = _search(self._evidence, lattice, self.weights)
        found = zip(scores[-1].tolist(), _texts(pool, paths[-1]), strict=True)
        return sorted((pair for pair in found if pair[0] > -np.inf), reverse=True)

    def tuned(
        self, pools: Sequence[Pool], references: Sequence[str], tuning: Tuning
    ) -> "Consensus":
        def sampler(n: int, weights: np.ndarray, random: Generator) -> tuple[list[str], np.ndarray]:
            with self._expecting(pools[n]) as lattice:
                paths, scores = _search(self._evidence, lattice, weights)
                crossed = _crossed(paths, scores, lattice, random)
                tried = np.concatenate([paths[-1, scores[-1] > -np.inf], crossed])
                return _texts(pools[n], tried), _features(self._evidence, lattice, tried)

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
            weights[[_CHARACTERS, _WORDS]] -= turn * (excess > 0) * (excess + 0.01) * (1.5, 10)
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
    _expect(common, codes, starts, np.zeros(len(ones), np.int64), ones)
    weights = np.array([*FEATURES.values(), *[0.0] * members])
    return Consensus(weights, np.maximum(common[:, 0] - 1, 0) / np.float32(len(codes)), rate)
