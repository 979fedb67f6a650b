"""A compiled beam search that joins the chunks of several translations into one.

Each source word is translated once, and an n-gram earns nothing by coming more often than expected.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.random import Generator

from models.translation.overlap import KINDS, LETTERS, grams

_BEAM = 6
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
CHARACTERS, WORDS, _LENGTH, _SUPPORT, _CHUNKS, MEMBERS = range(KINDS + 5, KINDS + 11)


class Evidence(NamedTuple):
    expected: np.ndarray
    """For each slot, how often each member's translations have its n-gram."""
    common: np.ndarray
    used: np.ndarray
    """How often the path at hand has it so far."""


class Lattice(NamedTuple):
    codes: np.ndarray
    starts: np.ndarray
    spans: np.ndarray
    log_support: np.ndarray
    lengths: np.ndarray
    """How many characters the first so many source words usually become."""


@njit(cache=True)
def expect(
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
    evidence: Evidence,
    lattice: Lattice,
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
        features[CHARACTERS] += kind == 0
        features[WORDS] += kind == LETTERS
        if 2 <= kind < LETTERS:
            features[_PROPOSED] += np.sqrt(chance)
            features[_REPEATED] += uses > 0
            if not uses:
                for member in range(members):
                    features[MEMBERS + member] += min(expected[slot, member], 1.0) - chance
    usual = lattice.lengths[lattice.spans[chunk, 1]]
    features[_LENGTH] = (features[CHARACTERS] - usual) ** 2 / (lattice.lengths[-1] + 10)
    features[_SUPPORT] += lattice.log_support[chunk]
    features[_CHUNKS] += 1
    return end, count


@njit(cache=True)
def _follow(
    evidence: Evidence,
    lattice: Lattice,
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
def described(evidence: Evidence, lattice: Lattice, paths: np.ndarray) -> np.ndarray:
    features = np.zeros((len(paths), MEMBERS + evidence.expected.shape[1]))
    text, found = np.empty_like(lattice.codes), np.empty((KINDS * len(lattice.codes), 2), np.int32)
    for path in range(len(paths)):
        _, count = _follow(evidence, lattice, paths[path], text, found, features[path])
        _forget(evidence.used, found[:count])
    return features


@njit(cache=True)
def search(
    evidence: Evidence, lattice: Lattice, weights: np.ndarray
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
                key = after[2] + after[_LONG] + after[CHARACTERS]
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


def crossings(
    paths: np.ndarray, scores: np.ndarray, lattice: Lattice, random: Generator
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
